package layout

import (
	"slices"
	"strings"
)

// deepestHeading is the last level that Markdown has.
const deepestHeading = 6

// Entry is how a single-file log heads each of its records.
type Entry struct {
	Level int
	// Prefix stands before the title, and holds the placeholder of its number.
	Prefix string
}

// AsEntry returns the layout with its headings moved to an entry's level, and
// the title in the form by which the log's entries are found.
func (l *Layout) AsEntry(e Entry) (*Layout, error) {
	parts, err := split(e.Prefix + "{{title}}")
	if err != nil {
		return nil, l.Fault(Title, "%v", err)
	}
	out := l.WithoutMatter()
	title := out.titleLine()
	if title < 0 {
		out.lines, title = slices.Insert(out.lines, 0, line{number: 1, level: 1}, line{}), 0
	}
	shift := e.Level - out.lines[title].level
	for i := range out.lines {
		if ln := &out.lines[i]; ln.level > 0 {
			ln.level = min(max(ln.level+shift, e.Level+1), deepestHeading)
		}
	}
	out.lines[title].level, out.lines[title].parts = e.Level, parts
	out.lines = out.lines[title:]
	return out, nil
}

func (l *Layout) titleLine() int {
	return slices.IndexFunc(l.lines, func(ln line) bool { return ln.level > 0 && ln.has(Title) })
}

// WithoutMatter returns the layout with the fields of its front matter as a
// list under the title, for a place that cannot have any.
func (l *Layout) WithoutMatter() *Layout {
	out := *l
	out.lines = nil
	fields := []line{{}}
	for _, ln := range l.lines {
		switch {
		case !ln.matter:
			out.lines = append(out.lines, ln)
		case ln.hasSlot() && !ln.has(Title) && !ln.has(Replaced) && !ln.has(Slug):
			key := ln.key()
			slot := ln.parts[slices.IndexFunc(ln.parts, func(p part) bool { return p.slot.Field != "" })]
			fields = append(fields, line{number: ln.number, parts: []part{{text: "- " + capitalise(key) + ": "}, slot}})
		}
	}
	out.lines = slices.Insert(out.lines, out.titleLine()+1, append(fields, line{})...)
	return &out
}

// Holding returns the layout with a place for the supersession and for each of
// the sections, so that nothing is lost to a template that has none.
func (l *Layout) Holding(keys []string) *Layout {
	out := *l
	out.lines = slices.Clone(l.lines)
	for slot := range l.Slots() {
		keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return key == slot.Key() })
	}
	for _, key := range keys {
		slot, before := Slot{Field: Section, Heading: key}, Evidence
		if key == string(Context) {
			slot.Field, before = Context, Decision
		}
		at, level := out.headingAbove(out.find(before))
		heading := line{level: level, parts: []part{{text: capitalise(strings.ReplaceAll(key, "-", " "))}}}
		out.lines = slices.Insert(out.lines, at, line{}, heading, line{}, line{parts: []part{{slot: slot}}}, line{})
	}
	if !l.Has(Supersedes) {
		at := out.titleLine() + 1
		for at < len(out.lines) && out.lines[at].matter {
			at++
		}
		field := line{parts: []part{{text: "Supersedes: "}, {slot: Slot{Field: Supersedes, Optional: true}}}}
		out.lines = slices.Insert(out.lines, at, line{}, field, line{})
	}
	return &out
}

// headingAbove finds where the section that holds a line starts, and its level.
func (l *Layout) headingAbove(i int) (at, level int) {
	for at = i; at >= 0; at-- {
		switch ln := l.lines[at]; {
		case ln.level > 0 && ln.has(Title):
			return i, min(ln.level+1, deepestHeading)
		case ln.level > 0:
			return at, ln.level
		}
	}
	return i, 2
}

// AmongLabels reports whether people's paragraphs stand where a reader still
// looks for the record's own fields: after a label, or above the first heading
// of its argument.
func (l *Layout) AmongLabels() bool {
	for _, ln := range l.lines {
		switch {
		case ln.has(Section):
			return true
		case ln.has(Context), ln.has(Decision):
			return len(ln.parts) > 1
		}
	}
	return false
}

// Headings lists the Key of each heading but the title.
func (l *Layout) Headings() []string {
	var keys []string
	for _, ln := range l.lines {
		if ln.level > 0 && !ln.has(Title) {
			keys = append(keys, Key(ln.literal()))
		}
	}
	return keys
}
