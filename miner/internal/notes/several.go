package notes

import (
	"slices"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/passage"
)

// nextChoice matches where a second choice may begin within a sentence.
var nextChoice = lazy.Regexp(`(;\s+(?:and\s+|also\s+)?)|(,?\s+and\s+)(?:we\s+)?(?:use|used|chose|picked|prefer|keep|replace|switch)\w*\s`)

// parts splits an item that makes one choice and argues for it, and then makes
// another. Each part keeps the sentences that follow it, and so its own reason.
func (it item) parts(text string) []item {
	plain := !slices.ContainsFunc(it.sentences, func(s passage.Sentence) bool { return s.Section != passage.Unlabelled })
	if !plain || !it.name.Empty() || len(it.sentences) > 2*maxRuleSentences {
		return []item{it}
	}
	var parts []item
	var last choice.Choice
	for _, s := range it.sentences {
		for _, piece := range pieces(text, s) {
			c := statedChoice(piece.Text)
			another := last.TwoSided() && c.TwoSided() && words.Shared(optionParts(last), optionParts(c)) == 0
			if len(parts) == 0 || another {
				part := it
				part.sentences, last = nil, c
				parts = append(parts, part)
			}
			parts[len(parts)-1].add(text, piece, s)
		}
	}
	if len(parts) < 2 {
		return []item{it}
	}
	return parts
}

// add appends a piece of a sentence, and joins it to an earlier piece of the same one.
func (it *item) add(text string, piece, sentence passage.Sentence) {
	n := len(it.sentences)
	if n == 0 || !sentence.Span.Contains(it.sentences[n-1].Span) {
		it.sentences = append(it.sentences, piece)
		return
	}
	last := &it.sentences[n-1]
	last.Span.End = piece.Span.End
	last.Text = words.Clean(last.Span.Of(text))
}

// pieces cuts a sentence wherever another choice may begin.
func pieces(text string, s passage.Sentence) []passage.Sentence {
	var all []passage.Sentence
	cut := func(start, end int) {
		piece := s
		piece.Span = prose.Span{Start: s.Span.Start + start, End: s.Span.Start + end}
		piece.Text = words.Clean(piece.Span.Of(text))
		all = append(all, piece)
	}
	outline, start := words.Outline(s.Span.Of(text)), 0
	for _, at := range nextChoice().FindAllStringSubmatchIndex(outline, maxRuleSentences) {
		head := outline[start:at[0]]
		// Choices that are only joined by "and" share whatever reason follows them.
		if isSemicolon := at[2] >= 0; isSemicolon || choice.Bare(head) != head {
			cut(start, at[0])
			start = max(at[3], at[5])
		}
	}
	cut(start, len(outline))
	return all
}

// statedChoice reads words that choose outright, and not those that only contrast.
func statedChoice(statement string) choice.Choice {
	c := choice.Read(statement)
	if !choice.Prefers(choice.Bare(statement)) && !c.Form.Is(choice.FormReplace, choice.FormFromTo) && rivals(item{choice: c}) == "" {
		return choice.Choice{}
	}
	return c
}

func optionParts(c choice.Choice) []string { return words.Parts(c.Chosen + " " + c.Losers()) }
