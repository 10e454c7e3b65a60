package adopt

import (
	"maps"
	"slices"

	"adrbot/render/internal/layout"
)

// HasOwnRecords reports whether adrbot may have written any of the records.
func (l *Log) HasOwnRecords() bool {
	return slices.ContainsFunc(l.samples, func(p *page) bool { return len(p.record.Evidence) > 0 })
}

// Recognise names the template in which most of the records were written, or
// returns "". One record in another layout does not change a log's habit.
func (l *Log) Recognise(templates map[string]*layout.Layout) string {
	names := slices.Sorted(maps.Keys(templates))
	minimal := map[string]*page{}
	for _, name := range names {
		minimal[name] = l.minimalRecord(templates[name])
	}
	var votes []string
	for _, p := range slices.Backward(l.samples) { // the oldest wins a tie
		i := slices.IndexFunc(names, func(name string) bool {
			return minimal[name] != nil && p.follows(minimal[name], templates[name].Headings())
		})
		if i >= 0 {
			votes = append(votes, names[i])
		}
	}
	if 2*len(votes) <= len(l.samples) {
		return ""
	}
	return commonest(votes)
}

// minimalRecord is the outline of the barest record that a template can write.
func (l *Log) minimalRecord(template *layout.Layout) *page {
	text, err := template.Fill(func(slot layout.Slot) string {
		switch {
		case slot.Optional:
			return ""
		case slot.Field == layout.Label || slot.Field == layout.Number || slot.Field == layout.Ordinal:
			return l.minimalRecordNumber(slot.Field)
		}
		return "text"
	})
	if err != nil {
		return nil
	}
	s, err := scan(template.File, text, l.markup)
	if err != nil {
		return nil
	}
	return l.topics.outline(s)
}

func (l *Log) minimalRecordNumber(field layout.Field) string {
	switch r := l.samples[0].record; {
	case !r.Numbered:
		return ""
	case field == layout.Label:
		return r.Label
	}
	return "1"
}

// follows reports whether a record has all that a minimal one has, in the same
// form, and no section that its template lacks.
func (p *page) follows(minimal *page, headings []string) bool {
	if len(p.record.Evidence) == 0 || p.statusForm() != minimal.statusForm() || p.titleWords() != minimal.titleWords() {
		return false
	}
	// Any record may have been given these, whatever its template.
	headings = append(headings, string(layout.Context), string(layout.Consequences), string(layout.FollowUp))
	foreign := func(key string) bool { return !slices.Contains(headings, key) }
	foreignKey := func(e entry) bool {
		return (e.role == "" || e.role == layout.SupersededBy) && !slices.ContainsFunc(minimal.entries(), func(o entry) bool { return o.key == e.key })
	}
	missing := func(key string) bool { return !slices.Contains(p.keys, key) }
	return !slices.ContainsFunc(p.keys, foreign) && !slices.ContainsFunc(minimal.keys, missing) && !slices.ContainsFunc(p.entries(), foreignKey)
}

// titleWords is what stands around the number of a title, if it has one.
func (p *page) titleWords() string {
	if p.record.Path != "" && !p.titleForm().numbered() {
		return ""
	}
	if m := numberedTitle().FindStringSubmatch(p.title.text); m != nil {
		return m[1] + "1" + m[3]
	}
	return ""
}
