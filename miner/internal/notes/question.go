package notes

import (
	"slices"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/passage"
)

var whyQuestion = lazy.Regexp(`^[*_]*why (?:(?:do|did) we )?([^?]+)\?[*_]*$`)

// readAsAnswer takes an item such as "Why SQLite instead of PostgreSQL?" for the
// choice that it asks about, and the words below it for the reason.
func (it *item) readAsAnswer(text string) {
	question, answer := it.name, it.sentences
	if question.Empty() && len(answer) > 0 {
		question, answer = answer[0].Span, answer[1:]
	}
	at := whyQuestion().FindStringSubmatchIndex(words.Lower(question.Of(text)))
	if at == nil || len(answer) == 0 {
		return
	}
	asked := prose.Span{Start: question.Start + at[2], End: question.Start + at[3]}
	if c := choice.Read(clean(text, asked)); !c.TwoSided() && c.Dropped == "" {
		return
	}
	it.name, it.sentences = asked, slices.Clone(answer)
	for i, s := range it.sentences {
		if s.Section == passage.Unlabelled && (s.Paragraph == answer[0].Paragraph || s.Listed) {
			it.sentences[i].Section = passage.Why
		}
	}
}
