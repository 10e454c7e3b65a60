package adr

import (
	"errors"
	"fmt"
	"slices"

	"adrbot/internal/text/prose"
)

// Source is a parsed text and where it came from.
type Source struct {
	origin Origin
	doc    *prose.Document
	// undecided are its sections of open questions.
	undecided []prose.Span
}

// NewSource parses a text. The only error is a *prose.LimitError.
func NewSource(origin Origin, text string) (*Source, error) {
	doc, err := prose.Parse(origin.Name(), text)
	if err != nil {
		return nil, err
	}
	doc.SplitPastedLists()
	return &Source{origin, doc, openQuestions(doc)}, nil
}

// Origin says where the source stands.
func (s *Source) Origin() Origin { return s.origin }

// Doc returns the source's structure.
func (s *Source) Doc() *prose.Document { return s.doc }

// AsRules returns the same text at tier D, for the marker blocks inside a file
// of a higher tier. It can be cited, and never quoted.
func (s *Source) AsRules() *Source {
	rules := *s
	rules.origin.Tier = TierD
	return &rules
}

// Quote takes a span for use as reasoning. It is the only way from a source's
// text to a [Quote], and holds every guard. It refuses a tier that may not supply
// reasoning, hidden text, open questions, and part of a sentence that is no
// whole clause or that leaves a negation or a condition behind.
func (s *Source) Quote(span prose.Span) (Quote, error) {
	text := s.doc.Text
	if span.Start < 0 || span.End > len(text) || span.Empty() {
		return Quote{}, fmt.Errorf("%s: %w", s.origin.Name(), errOutside)
	}
	if err := s.permits(span); err != nil {
		return Quote{}, fmt.Errorf("%s:%d: %w", s.origin.Name(), s.doc.Line(span.Start), err)
	}
	around := span.WholeLines(text)
	return excerpt{Origin: s.origin, Passage: around.Of(text), Offset: around.Start, Span: span}.quote()
}

// Undecided reports whether any of a span stands among open questions.
func (s *Source) Undecided(span prose.Span) bool {
	return slices.ContainsFunc(s.undecided, span.Overlaps)
}

// permits makes the checks that need the whole source. A stored quote keeps only
// its own lines, so these are not made again when it is loaded.
func (s *Source) permits(span prose.Span) error {
	if s.doc.Hides(span) {
		return errors.New("code, comments, quoted and struck-through text cannot be quoted")
	}
	if s.Undecided(span) {
		return errors.New("an open question cannot be quoted")
	}
	return standsAlone(s.doc, span)
}

// Cite points at an item of the source, and keeps a short part of it in case
// the link rots. The part may be empty; it is left out if any of it is hidden.
func (s *Source) Cite(heading string, item, part prose.Span) Citation {
	c := Citation{Origin: s.origin, Heading: heading}
	if !item.Empty() {
		c.Lines = [2]int{s.doc.Line(item.Start), s.doc.Line(item.End - 1)}
	}
	if !part.Empty() && s.origin.Tier != TierX && !s.doc.Hides(part) {
		c.Excerpt = part.Of(s.doc.Text)
	}
	return c
}

// Citation is a piece of evidence. Its excerpt identifies the item and is
// never used as reasoning.
type Citation struct {
	Origin  Origin `json:"origin"`
	Heading string `json:"heading,omitempty"` // the heading that the item stands under
	Lines   [2]int `json:"lines"`             // first and last, from 1; zero for a whole source
	Excerpt string `json:"excerpt,omitempty"`
	// OnlyTitle says that the source is a pull request with no description.
	OnlyTitle bool `json:"only_title,omitempty"`
}

// Anchor is the part of a citation that survives being written to the log and
// read back.
func (c Citation) Anchor() Anchor {
	a := Anchor{Commit: ShortHash(c.Origin.Commit), Number: c.Origin.Number}
	if c.Origin.Place == InFile {
		a.Path, a.Heading = c.Origin.Path, prose.Plain(c.Heading)
	}
	return a
}
