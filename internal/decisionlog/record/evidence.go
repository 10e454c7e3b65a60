package record

import (
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/prose"
)

// evidence reads the citations under Evidence, each with the quote below it.
func (l *layout) evidence(file string) []adr.Evidence {
	var found []adr.Evidence
	for _, s := range l.sections {
		if s.topic != OnEvidence {
			continue
		}
		for _, b := range l.blocks(s.line+1, l.sectionEnd(s)) {
			e, primary := l.citation(b, path.Dir(file))
			switch {
			case e.Markdown == "":
			case primary:
				found = slices.Insert(found, 0, e)
			default:
				found = append(found, e)
			}
		}
	}
	return found
}

func (l *layout) citation(b block, dir string) (e adr.Evidence, primary bool) {
	if !b.item {
		return e, false
	}
	var cited, excerpt []string
	for i := b.first; i <= b.last; i++ {
		switch s := l.At(i); {
		case i == b.first:
			cited = append(cited, l.item(i).Of(l.Text))
		case l.Is(i, markup.QuotedLine) || len(excerpt) > 0 || l.Is(i-1, markup.BlankLine):
			excerpt = append(excerpt, strings.TrimPrefix(strings.TrimPrefix(s, ">"), " "))
		case l.Is(i, markup.TextLine) && s != "+": // AsciiDoc's sign that the item goes on
			cited = append(cited, s)
		}
	}
	text := prose.Flatten(strings.Join(cited, " "))
	label, width := readLabel(text)
	label = fold(label)
	switch label {
	case "primary", "corroborating":
		text = strings.TrimSpace(text[width:])
	case "rationale":
		return e, false
	}
	e = adr.Evidence{Markdown: markup.ToMarkdown(text, l.Markup), Excerpt: markup.ToMarkdown(strings.TrimSpace(strings.Join(excerpt, "\n")), l.Markup)}
	e.Anchor = adr.ReadAnchor(e.Markdown, dir)
	if label != "primary" && label != "corroborating" && e.Anchor == (adr.Anchor{}) {
		return adr.Evidence{}, false
	}
	return e, label == "primary"
}

// lacksReason reports whether the record says, in its own words, that its
// reason was not stated.
func (l *layout) lacksReason() bool {
	gap := strings.Trim(adr.ReasonGap, "*")
	if l.first == l.end || !strings.Contains(l.Text[l.Lines[l.first].Start:l.Lines[l.end-1].End], gap) {
		return false
	}
	for i := l.first; i < l.end; i++ {
		if s := l.At(i); l.Is(i, markup.TextLine) && (strings.Contains(s, adr.ReasonGap) || strings.Contains(s, "_"+gap+"_")) {
			return true
		}
	}
	return false
}
