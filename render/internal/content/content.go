// Package content words a draft: it gives each placeholder of a template its
// text, as safe Markdown. A source's words stand in block quotes, a person's
// answers as they were typed, and adrbot's own are few.
package content

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/render/internal/layout"
)

// Setting is where a record will stand.
type Setting struct {
	Ref      adr.Ref
	Numbered bool
	Repo     string
	// Records are the others in the log.
	Records []adr.Record
	// Source returns a file's text, or "". It may be nil.
	Source func(path string) string
	// Exists reports whether the repository has a file. It may be nil.
	Exists func(path string) bool
}

// Content is a draft, arranged for one template.
type Content struct {
	draft  adr.Draft
	layout *layout.Layout
	at     Setting
	links  adr.Links
	// amongLabels says that people's text will stand where labels are read.
	amongLabels bool

	// passages are the quotes of each section, by its key, without repeats.
	passages map[string][]adr.Quote
	reasons  []adr.Reason
	// facts are what the diff showed, where they serve only as evidence.
	facts []adr.Quote
	// openingLine is adrbot's own sentence for the choice, if it needs one.
	openingLine string
}

// The keys of the sections that a candidate fills.
const (
	contextKey      = string(layout.Context)
	decisionKey     = string(layout.Decision)
	reasonsKey      = string(layout.Reasons)
	alternativesKey = string(layout.Alternatives)
	consequencesKey = string(layout.Consequences)
)

// New arranges a draft.
func New(d adr.Draft, l *layout.Layout, at Setting) *Content {
	c := &Content{
		draft: d, layout: l, at: at, amongLabels: l.AmongLabels(),
		links:   adr.Links{Repo: at.Repo, From: path.Dir(at.Ref.Path)},
		reasons: slices.Clone(d.Candidate.Reasons),
		passages: map[string][]adr.Quote{
			contextKey:      slices.Clone(d.Candidate.Context),
			decisionKey:     slices.Clone(d.Candidate.Detail),
			consequencesKey: slices.Clone(d.Candidate.Costs),
		},
	}
	for _, name := range slices.Sorted(maps.Keys(d.Sections)) {
		if key := c.keyOf(name); key == reasonsKey {
			c.reasons = append(c.reasons, adr.Reason{Quote: d.Sections[name]})
		} else {
			c.passages[key] = append(c.passages[key], d.Sections[name])
		}
	}
	c.dropRepeats()
	return c
}

// keyOf finds the section that a person meant, who may name it by its heading.
func (c *Content) keyOf(name string) string {
	name = layout.Key(name)
	for slot := range c.layout.Slots() {
		if slot.Heading == name && slot.Key() != "" {
			return slot.Key()
		}
	}
	return name
}

// Keys lists the sections that have something to say.
func (c *Content) Keys() []string {
	var keys []string
	for _, key := range slices.Sorted(maps.Keys(c.passages)) {
		if len(c.passages[key]) > 0 || key == contextKey && c.whyNow() != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// direct reports whether the decision is being logged as it is made.
func (c *Content) direct() bool { return c.draft.Candidate.Primary.Origin.Place == adr.InAnswer }

// Value implements layout.Values.
func (c *Content) Value(slot layout.Slot) string {
	switch slot.Field {
	case layout.Title:
		return c.inline(c.draft.Candidate.Title, c.draft.Candidate.Primary.Origin)
	case layout.Label, layout.Number, layout.Ordinal:
		return c.number(slot.Field)
	case layout.Status:
		return c.layout.Conventions.Status(c.Status(), slot.Case)
	case layout.Slug:
		return prose.Literal(c.slug())
	case layout.Replaced:
		return c.layout.Conventions.RefForm.Write(c.draft.Supersedes(), c.at.Ref.Path)
	case layout.Date:
		return c.date()
	case layout.Author:
		return prose.Literal(c.draft.By.Login)
	case layout.Supersedes:
		return c.supersedes()
	case layout.Paths:
		return c.paths()
	case layout.Value:
		return c.value(slot.Key())
	case layout.Context:
		return paragraphs(c.section(contextKey), c.whyNow())
	case layout.Decision:
		return c.decision()
	case layout.Reasons:
		return c.why()
	case layout.Alternatives, layout.Options:
		return c.options(slot.Field == layout.Options)
	case layout.Evidence:
		return c.evidence()
	case layout.Related:
		return c.related()
	case layout.FollowUp:
		return adr.NoFollowUp
	default:
		return c.section(slot.Key())
	}
}

var lastDigits = lazy.Regexp(`(\d+)\D*$`)

func (c *Content) number(field layout.Field) string {
	ref := c.at.Ref
	digits := fmt.Sprintf("%04d", ref.Number)
	if m := lastDigits().FindStringSubmatch(ref.Label); m != nil {
		digits = cmp.Or(record.TwoPartNumber(ref.Label), m[1])
	}
	switch {
	case !c.at.Numbered:
		return ""
	case field == layout.Ordinal:
		return strconv.Itoa(ref.Number)
	case field == layout.Label && ref.Label != "":
		return prose.Inline(ref.Label)
	case c.layout.Conventions.Digits > 0:
		return fmt.Sprintf("%0*d", c.layout.Conventions.Digits, ref.Number)
	}
	return digits
}

// Status is the draft's, and accepted if it has none.
func (c *Content) Status() adr.Status { return cmp.Or(c.draft.Status, adr.Accepted) }

func (c *Content) date() string {
	candidate := c.draft.Candidate
	date := candidate.Date
	if c.direct() {
		date = cmp.Or(date, candidate.Primary.Origin.Date)
	}
	day, err := time.Parse(time.DateOnly, string(date))
	if err != nil {
		return ""
	}
	text := day.Format(cmp.Or(c.layout.Conventions.DateFormat, time.DateOnly))
	if candidate.Approximate {
		text += " " + adr.Approx
	}
	return text
}

func (c *Content) supersedes() string {
	var links []string
	for _, ref := range c.draft.Supersedes() {
		ref.Label = cmp.Or(ref.Label, prose.Plain(ref.Title), path.Base(ref.Path))
		links = append(links, c.link(ref))
	}
	return strings.Join(links, ", ")
}

// slug is the words of the record's file name, without any number or date.
func (c *Content) slug() string {
	name := record.ReadName(c.at.Ref.Path)
	inner, found := name.Inner()
	if found && (inner.Stamp != "" || name.Label() != c.at.Ref.Label) {
		return inner.Slug
	}
	return name.Slug
}

// link points at another record. Entries of one file only name each other.
func (c *Content) link(ref adr.Ref) string {
	if ref.Path == c.at.Ref.Path {
		return prose.Literal(ref.Label)
	}
	return c.links.Record(ref)
}

// value is what people gave for a label, on one line.
func (c *Content) value(key string) string {
	var texts []string
	for _, q := range c.passages[key] {
		texts = append(texts, c.inline(q.Text(), q.Origin()))
	}
	return guard(strings.Join(texts, " "), true)
}

// paragraphs joins the blocks that are not empty.
func paragraphs(blocks ...string) string { return joinFilled(blocks, "\n\n") }

func joinFilled(texts []string, between string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" }), between)
}

// list joins phrases as a sentence does: "a, b and c".
func list(phrases []string) string {
	last := len(phrases) - 1
	if last < 1 {
		return strings.Join(phrases, "")
	}
	return strings.Join(phrases[:last], ", ") + " and " + phrases[last]
}
