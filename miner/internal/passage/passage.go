// Package passage reads a document into the sentences that its author really
// said, each with the section that it stands in. Whatever is tier X, or was
// written by a tool, never comes out.
package passage

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

// Sentence is one sentence of a source.
type Sentence struct {
	Span      prose.Span
	Text      string // cleaned; see words.Clean
	Section   Section
	Heading   string // the nearest one above, cleaned
	Paragraph int    // the same for neighbours that can be quoted as one
	Listed    bool   // it stands in a list
	Nested    bool   // its heading stands under the one that names its section
}

// Reader reads one document.
type Reader struct {
	Doc     *prose.Document
	Skip    []prose.Span // regions of a lower tier
	Prompts Prompts
}

// These bound the work done on one text. A longer run of words is data, not a sentence.
const maxSentences, maxSentence = 400, 2000

// Read returns the sentences of some of the document's blocks.
func (r Reader) Read(blocks []*prose.Block) []Sentence {
	w := walk{Reader: r}
	w.blocks(blocks, Unlabelled, false)
	return w.found
}

// ReadSpan returns the sentences of one span, such as a table's cell.
func (r Reader) ReadSpan(span prose.Span, section Section) []Sentence {
	w := walk{Reader: r}
	w.text(span, section, false)
	return w.found
}

// Skips reports whether any of a span lies in a region of a lower tier.
func (r Reader) Skips(span prose.Span) bool { return slices.ContainsFunc(r.Skip, span.Overlaps) }

type walk struct {
	Reader
	found     []Sentence
	heading   string
	nested    bool
	paragraph int
}

func (w *walk) blocks(blocks []*prose.Block, inherited Section, listed bool) {
	// A heading governs down to the next of its level, a label on a line of its
	// own down to the next label, and a lead-in only the list that follows it.
	section, level, next := inherited, 0, Unlabelled
	for _, b := range blocks {
		current := section
		if next != Unlabelled && b.Kind == prose.List {
			current = next
		}
		next = Unlabelled
		switch text := b.Span.Of(w.Doc.Text); b.Kind {
		case prose.Heading:
			w.heading = words.Clean(text)
			if s := SectionOf(text); level == 0 || b.Level <= level || s != Unlabelled && section != Aside {
				section, level = s, b.Level
			}
			if section == Unlabelled {
				section, level = inherited, 0
			}
			w.nested = level != 0 && b.Level > level
		case prose.Paragraph:
			if s, ok := standsAlone(text); ok && !listed {
				section, w.heading, w.nested = s, words.Clean(text), false
				continue
			}
			next = w.paragraphAt(b, current, listed)
			if !listed && opensFooter(text, section) {
				section = Costs
			}
		case prose.List:
			w.list(b, current)
		default:
		}
	}
}

// paragraphAt is [walk.text] for a paragraph that may be code.
func (w *walk) paragraphAt(b *prose.Block, section Section, listed bool) Section {
	if !listed && isIndentedCode(b.Lines.Of(w.Doc.Text)) {
		return Unlabelled
	}
	return w.text(b.Span, section, listed)
}

var breakingChange = lazy.Regexp(`^BREAKING[ -]CHANGES?:`)

// opensFooter reports whether a paragraph opens the footer of a conventional commit, which runs to the message's end.
func opensFooter(text string, section Section) bool {
	return section != Aside && breakingChange().MatchString(text)
}

func (w *walk) list(list *prose.Block, section Section) {
	for _, item := range list.Children {
		if !isTask(item.Span.Of(w.Doc.Text)) {
			w.blocks(item.Children, section, true)
		}
	}
}

// bareLabel matches a heading that has lost its marks, as git's clean-up of a message
// makes it, or that has a few dashes in their place.
var bareLabel = lazy.Regexp(`^[A-Z][a-z]+(?: [A-Za-z][a-z]+)?(?: \([a-z ]+\))?$`)

// standsAlone reads a paragraph that is only a label: in bold, or the bare name of a section.
func standsAlone(text string) (Section, bool) {
	if bareLabel().MatchString(strings.Trim(text, "-= ")) {
		section := SectionOf(text)
		return section, section != Unlabelled
	}
	inner, bold := strings.CutPrefix(strings.TrimSuffix(text, ":"), "**")
	if !bold || strings.Index(inner, "**") != len(inner)-2 {
		return Unlabelled, false
	}
	section := SectionOf(text)
	return section, section != Unlabelled || words.Count(text) <= 3
}

func isTask(text string) bool {
	return len(text) > 3 && text[0] == '[' && text[2] == ']' && text[3] == ' '
}

// text adds the sentences of a paragraph, and returns the section that it
// announces for a list after it.
func (w *walk) text(span prose.Span, section Section, listed bool) Section {
	last := ""
	for _, run := range w.proseRuns(span) {
		w.paragraph++
		for _, s := range prose.Sentences(w.Doc.Text, run) {
			if labelled, n := cutLabel(s.Of(w.Doc.Text)); n > 0 && section != Aside {
				section, s.Start = labelled, s.Start+n
				w.paragraph++
			}
			s = withoutCopies(w.Doc.Text, s)
			last = s.Of(w.Doc.Text)
			if section == Aside || len(w.found) == maxSentences || !w.isAuthors(s) {
				w.paragraph++
				continue
			}
			w.found = append(w.found, Sentence{s, words.Clean(last), section, w.heading, w.paragraph, listed, w.nested})
		}
	}
	if section != Aside && purposeAhead().MatchString(words.Lower(last)) {
		return Why
	}
	if section != Aside && effectsAhead().MatchString(words.Lower(last)) {
		return Costs
	}
	if last != "" && !strings.HasSuffix(last, ":") {
		return Unlabelled
	}
	if announced := announces(last); announced != Unlabelled && section != Aside {
		return announced
	}
	return section
}

var copies = lazy.Regexp(`(?i),\s+cc:?(?:,?\s+(?:and\s+)?@[\w/-]+)+\.?$`)

// withoutCopies takes ", cc @ada" off the end of a sentence.
func withoutCopies(text string, s prose.Span) prose.Span {
	if sentence := s.Of(text); strings.Contains(sentence, "@") {
		s.End -= len(copies().FindString(sentence))
	}
	return s
}

var (
	reasonsAhead = words.NewSet("because reason benefit advantage problem issue why motivation")
	// purposeAhead matches a sentence that a list of purposes goes on to finish.
	purposeAhead = lazy.Regexp(`^(?:\w+ing [^.:]+ will|the (?:goal|aim)s? [^.:]*(?:is|are)(?: to)?):?$`)
	// effectsAhead matches the end of a sentence that introduces what users will notice.
	effectsAhead = lazy.Regexp(`\b(?:user[- ](?:facing|visible)|breaking) changes(?: are)?[.:]$`)
	costsAhead   = words.NewSet("downside disadvantage drawback caveat trade-off tradeoff limitation")
)

func announces(leadIn string) Section {
	list := words.Split(leadIn)
	switch tail := strings.Join(list[max(len(list)-5, 0):], " "); {
	case SectionOf(leadIn) == Changes:
		return Changes
	case costsAhead.Find(tail) != "":
		return Costs
	case reasonsAhead.Find(tail) != "":
		return Why
	}
	return Unlabelled
}

// isAuthors reports whether a span is a sentence that the author wrote, and not
// hidden text, data, or a line of a template.
func (w *walk) isAuthors(s prose.Span) bool {
	text := s.Of(w.Doc.Text)
	if s.Empty() || len(text) > maxSentence {
		return false
	}
	if w.Doc.Hides(s) || w.Skips(s) {
		return false
	}
	isTemplate := Unfilled(text) || w.Prompts.holds(w.Doc.Text, s)
	return !isTemplate && len(words.Tokens(text)) > 0
}

// proseRuns returns the runs of a paragraph's lines that are addressed to people,
// without a comment that closes them.
func (w *walk) proseRuns(span prose.Span) []prose.Span {
	var runs []prose.Span
	start, at := span.Start, span.Start
	cut := func(end, next int) {
		run := prose.Span{Start: start, End: end}.Trim(w.Doc.Text)
		text := run.Of(w.Doc.Text)
		if i := strings.LastIndex(text, "<!--"); i >= 0 && strings.HasSuffix(text, "-->") {
			run.End = run.Start + i
		}
		if !run.Empty() {
			runs = append(runs, run)
		}
		start = next
	}
	ended := true
	for line := range strings.Lines(span.Of(w.Doc.Text)) {
		// In the middle of a wrapped sentence, a line is part of it whatever it looks like.
		trimmed := strings.TrimSpace(line)
		isBookkeeping := (ended || words.Capitalised(trimmed)) && bookkeeping().MatchString(words.Lower(trimmed))
		if isBookkeeping || isRowOfColumns(trimmed) || strings.HasPrefix(trimmed, shellPrompt) {
			cut(at, at+len(line))
			ended = true
		} else {
			ended = strings.HasSuffix(trimmed, ".")
		}
		at += len(line)
	}
	cut(at, at)
	return runs
}
