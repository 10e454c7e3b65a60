package miner

import (
	"regexp"
	"slices"
	"strings"

	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/fork"
)

// SeveralError reports a text that tells of more than one decision.
type SeveralError struct{ Parts []string }

func (e *SeveralError) Error() string {
	return "this holds several decisions: " + strings.Join(e.Parts, "; ")
}

// toldPart is a part of a Telling.
type toldPart int

const (
	toldTitlePart toldPart = iota + 1
	toldContext
	toldOptions
	toldDecision
	toldWhy
	toldCost
	toldStatus
)

// toldLabels holds each label, without a final "s".
var toldLabels = map[string]toldPart{
	"title": toldTitlePart, "context": toldContext, "background": toldContext, "problem": toldContext,
	"option": toldOptions, "alternative": toldOptions, "options considered": toldOptions, "alternatives considered": toldOptions,
	"considered": toldOptions, "rejected": toldOptions, "over": toldOptions, "instead of": toldOptions,
	"decision": toldDecision, "why": toldWhy, "reason": toldWhy, "rationale": toldWhy, "because": toldWhy,
	"consequence": toldCost, "cost": toldCost, "trade-off": toldCost, "tradeoff": toldCost, "downside": toldCost, "statu": toldStatus,
}

// toldLabel matches what may be a label: a heading, or words before a colon at
// the start of a line or a sentence.
var toldLabel = regexp.MustCompile(`(?m)^#+ +([A-Za-z -]+?):?[ \t]*$|(?:^([ \t]*(?:[-*] )?)|[.;] +)[*_]{0,2}([A-Za-z][A-Za-z -]{1,24}?)[*_]{0,2} ?[:：](?:\*\*|__|\* )?`)

type labelled struct {
	part toldPart
	text string
}

// cutAtLabels returns the text before the first label, and that of each label.
func cutAtLabels(text string) (lead string, parts []labelled) {
	masked, listed := prose.Mask(text), ""
	lead, start := text, 0
	for _, at := range toldLabel.FindAllStringSubmatchIndex(text, -1) {
		group := func(n int) string { return text[max(at[2*n], 0):max(at[2*n+1], 0)] }
		name, from := group(1)+group(3), at[0]
		part := toldLabels[strings.TrimSuffix(words.Lower(name), "s")]
		inCode := !strings.Contains(masked[at[0]:at[1]], name)
		// A bullet under a label belongs to it, unless the labels are bullets too.
		nested := len(parts) > 0 && strings.TrimSpace(group(2)) != "" && group(2) != listed
		if part == 0 || inCode || nested {
			continue
		}
		if text[from] == '.' {
			from++
		}
		if len(parts) == 0 {
			lead, listed = text[:from], group(2)
		} else {
			parts[len(parts)-1].text = strings.TrimSpace(text[start:from])
		}
		parts, start = append(parts, labelled{part, strings.TrimSpace(text[at[1]:])}), at[1]
	}
	return strings.TrimSpace(lead), slices.DeleteFunc(parts, func(l labelled) bool { return l.text == "" })
}

// ReadTelling takes apart what follows `/adr new`: sentences, labelled lines,
// or the one and then the other. Its error is a *[SeveralError].
func ReadTelling(text string) (Telling, error) {
	lead, parts := cutAtLabels(strings.ReplaceAll(text, "\r\n", "\n"))
	var t Telling
	var titles, decisions []string
	for _, p := range parts {
		line, rest, _ := strings.Cut(p.text, "\n")
		switch p.part {
		case toldTitlePart:
			t.Title, lead = strings.TrimRight(line, ". "), paragraphs(lead, rest)
			titles = append(titles, t.Title)
		case toldStatus:
			t.Status, lead = strings.TrimSpace(t.Status+" "+strings.ToLower(strings.Trim(line, ".*_` "))), paragraphs(lead, rest)
		case toldContext:
			t.Context = paragraphs(t.Context, p.text)
		case toldOptions:
			t.Options = append(t.Options, p.text)
		case toldDecision:
			t.Decision, decisions = p.text, append(decisions, choicesIn(firstSentence(words.Clean(p.text)))...)
		case toldWhy:
			t.Why = paragraphs(t.Why, p.text)
		case toldCost:
			t.Consequences = append(t.Consequences, p.text)
		}
	}
	switch {
	case t.Decision == "":
		decisions = t.readSentences(lead)
	case t.Title == "" && isHeadline(lead):
		t.Title = strings.TrimLeft(lead, "# ")
	default:
		t.Context = paragraphs(lead, t.Context)
	}
	for _, several := range [][]string{decisions, titles} {
		if len(several) > 1 {
			return Telling{}, &SeveralError{several}
		}
	}
	return t, nil
}

func paragraphs(first, second string) string {
	return strings.TrimSpace(strings.TrimSpace(first) + "\n\n" + strings.TrimSpace(second))
}

func isHeadline(text string) bool {
	return len(toldSentences(text)) == 1 && !strings.HasSuffix(text, ".") && words.Count(text) <= 12
}

// readSentences finds the sentence that states the decision. What comes before
// it is context, and what follows stays with it. It returns each separate choice.
func (t *Telling) readSentences(text string) (choices []string) {
	sentences := toldSentences(text)
	if len(sentences) == 0 {
		return nil
	}
	forks := make([]fork.Fork, len(sentences))
	for i, s := range sentences {
		if statement := statementOf(s.Of(text)); i == 0 || !elaborates[words.First(statement)] {
			forks[i] = fork.Read(statement)
		}
	}
	main := slices.IndexFunc(forks, fork.Fork.TwoSided)
	if main < 0 {
		main = slices.IndexFunc(forks, func(f fork.Fork) bool { return f.Form != "" })
	}
	if main < 0 && t.Title != "" { // the title says what was decided
		t.Context = paragraphs(text, t.Context)
		return nil
	}
	main = max(main, 0)
	before := text[:sentences[main].Start]
	if at := listMarker.FindAllStringIndex(before, -1); len(at) > 0 && at[len(at)-1][1] == len(before) {
		before = before[:at[len(at)-1][0]]
	}
	t.Context, t.Decision = paragraphs(before, t.Context), text[sentences[main].Start:]
	for i, s := range sentences {
		if clean := words.Clean(s.Of(text)); i == main || forks[i].TwoSided() && !names(clean, forks[main].Chosen) {
			choices = append(choices, choicesIn(clean)...)
		}
	}
	return choices
}

// elaborates holds the openings of a sentence that goes on about the last one.
var elaborates = words.NewSet("it it's its this that that's they they're their because since as")

// choicesIn splits a sentence that joins separate choices. A contrast inside a
// reason is not one.
func choicesIn(sentence string) []string {
	parts := fork.Several(sentence)
	explained := func(part string) bool { return fork.Bare(part) != strings.TrimRight(part, ". ") }
	if explained(parts[0]) && !explained(parts[len(parts)-1]) {
		return []string{sentence}
	}
	return parts
}

var listMarker = regexp.MustCompile(`(?m)^[ \t]*(?:[-*+•]|\d+[.)])[ \t]+`)

// toldSentences cuts text into sentences, which end with their paragraph or bullet.
func toldSentences(text string) []prose.Span {
	var sentences []prose.Span
	start := 0
	for _, at := range append(blockBreak.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		sentences, start = append(sentences, prose.Sentences(text, prose.Span{Start: start, End: at[0]})...), at[1]
	}
	return sentences
}

var blockBreak = regexp.MustCompile(listMarker.String() + `|\n[ \t]*\n`)
