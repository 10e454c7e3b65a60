package direct

import (
	"regexp"
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
)

// SeveralError reports a text that tells of more than one decision.
type SeveralError struct{ Parts []string }

func (e *SeveralError) Error() string {
	return "this holds several decisions: " + strings.Join(e.Parts, "; ")
}

// field is a part of an Input.
type field int

const (
	titleField field = iota + 1
	contextField
	optionsField
	decisionField
	whyField
	costField
	statusField
)

// fieldOfLabel holds each label, without a final "s".
var fieldOfLabel = map[string]field{
	"title": titleField, "context": contextField, "background": contextField, "problem": contextField,
	"option": optionsField, "alternative": optionsField, "options considered": optionsField, "alternatives considered": optionsField,
	"considered": optionsField, "rejected": optionsField, "over": optionsField, "instead of": optionsField,
	"decision": decisionField, "why": whyField, "reason": whyField, "rationale": whyField, "because": whyField,
	"consequence": costField, "cost": costField, "trade-off": costField, "tradeoff": costField, "downside": costField, "statu": statusField,
}

// labelPattern matches what may be a label: a heading, or words before a colon at
// the start of a line or a sentence.
var labelPattern = lazy.Regexp(`(?m)^#+ +([A-Za-z -]+?):?[ \t]*$|(?:^([ \t]*(?:[-*] )?)|[.;] +)[*_]{0,2}([A-Za-z][A-Za-z -]{1,24}?)[*_]{0,2} ?[:：](?:\*\*|__|\* )?`)

type labelled struct {
	part field
	text string
}

// cutAtLabels returns the text before the first label, and that of each label.
func cutAtLabels(text string) (lead string, parts []labelled) {
	masked, listed := prose.Mask(text), ""
	lead, start := text, 0
	for _, at := range labelPattern().FindAllStringSubmatchIndex(text, -1) {
		group := func(n int) string { return text[max(at[2*n], 0):max(at[2*n+1], 0)] }
		name, from := group(1)+group(3), at[0]
		part := fieldOfLabel[strings.TrimSuffix(words.Lower(name), "s")]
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

// Parse takes apart what follows `/adr new`: sentences, labelled lines,
// or the one and then the other. Its error is a *[SeveralError].
func Parse(text string) (Input, error) {
	lead, parts := cutAtLabels(strings.ReplaceAll(text, "\r\n", "\n"))
	var in Input
	var titles, decisions []string
	for _, p := range parts {
		line, rest, _ := strings.Cut(p.text, "\n")
		switch p.part {
		case titleField:
			in.Title, lead = strings.TrimRight(line, ". "), joinParagraphs(lead, rest)
			titles = append(titles, in.Title)
		case statusField:
			in.Status, lead = strings.TrimSpace(in.Status+" "+strings.ToLower(strings.Trim(line, ".*_` "))), joinParagraphs(lead, rest)
		case contextField:
			in.Context = joinParagraphs(in.Context, p.text)
		case optionsField:
			in.Options = append(in.Options, p.text)
		case decisionField:
			in.Decision, decisions = p.text, append(decisions, choicesIn(prose.FirstSentence(words.Clean(p.text)))...)
		case whyField:
			in.Why = joinParagraphs(in.Why, p.text)
		case costField:
			in.Consequences = append(in.Consequences, p.text)
		}
	}
	switch {
	case in.Decision == "":
		decisions = in.readSentences(lead)
	case in.Title == "" && isHeadline(lead):
		in.Title = strings.TrimLeft(lead, "# ")
	default:
		in.Context = joinParagraphs(lead, in.Context)
	}
	for _, several := range [][]string{decisions, titles} {
		if len(several) > 1 {
			return Input{}, &SeveralError{several}
		}
	}
	return in, nil
}

func joinParagraphs(first, second string) string {
	return strings.TrimSpace(strings.TrimSpace(first) + "\n\n" + strings.TrimSpace(second))
}

func isHeadline(text string) bool {
	return len(splitSentences(text)) == 1 && !strings.HasSuffix(text, ".") && words.Count(text) <= 12
}

// readSentences finds the sentence that states the decision. What comes before
// it is context, and what follows stays with it. It returns each separate choice.
func (in *Input) readSentences(text string) (choices []string) {
	sentences := splitSentences(text)
	if len(sentences) == 0 {
		return nil
	}
	read := make([]choice.Choice, len(sentences))
	for i, s := range sentences {
		if statement := statementOf(s.Of(text)); i == 0 || !continuationWords[words.First(statement)] {
			read[i] = choice.Read(statement)
		}
	}
	main := slices.IndexFunc(read, choice.Choice.TwoSided)
	if main < 0 {
		main = slices.IndexFunc(read, func(f choice.Choice) bool { return f.Form != "" })
	}
	if main < 0 && in.Title != "" { // the title says what was decided
		in.Context = joinParagraphs(text, in.Context)
		return nil
	}
	main = max(main, 0)
	before := text[:sentences[main].Start]
	if at := listMarker.FindAllStringIndex(before, -1); len(at) > 0 && at[len(at)-1][1] == len(before) {
		before = before[:at[len(at)-1][0]]
	}
	in.Context, in.Decision = joinParagraphs(before, in.Context), text[sentences[main].Start:]
	for i, s := range sentences {
		if clean := words.Clean(s.Of(text)); i == main || read[i].TwoSided() && !mentions(clean, read[main].Chosen) {
			choices = append(choices, choicesIn(clean)...)
		}
	}
	return choices
}

// continuationWords holds the openings of a sentence that goes on about the last one.
var continuationWords = words.NewSet("it it's its this that that's they they're their because since as")

// choicesIn splits a sentence that joins separate choices. A contrast inside a
// reason is not one.
func choicesIn(sentence string) []string {
	parts := choice.Several(sentence)
	explained := func(part string) bool { return choice.Bare(part) != strings.TrimRight(part, ". ") }
	if explained(parts[0]) && !explained(parts[len(parts)-1]) {
		return []string{sentence}
	}
	return parts
}

var listMarker = regexp.MustCompile(`(?m)^[ \t]*(?:[-*+•]|\d+[.)])[ \t]+`)

// splitSentences cuts text into sentences, which end with their paragraph or bullet.
func splitSentences(text string) []prose.Span {
	var sentences []prose.Span
	start := 0
	for _, at := range append(blockBreak().FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		sentences, start = append(sentences, prose.Sentences(text, prose.Span{Start: start, End: at[0]})...), at[1]
	}
	return sentences
}

var blockBreak = lazy.Regexp(listMarker.String() + `|\n[ \t]*\n`)
