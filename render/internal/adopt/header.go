package adopt

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/lazy"
	"adrbot/render/internal/layout"
	"adrbot/render/internal/topic"
)

var (
	// siteKey matches the keys by which a site files a page. Others that are
	// the same in every record, such as an owner, could be untrue of a new one.
	siteKey = lazy.Regexp(`(?i)^(?:parent|grand_parent|layout|type|kind|template|section|toc)$`)
	// listKey matches the keys whose value a site needs to be a list.
	listKey     = lazy.Regexp(`(?i)^(?:tags|categories|keywords|aliases|authors)$`)
	orderKey    = lazy.Regexp(`(?i)^(?:nav_order|sidebar_position|weight|order)$`)
	authorLabel = lazy.Regexp(`(?i)^(?:auth?ors?|auth?or(?:in|es)|auteurs?|autore)$`)
	numberValue = lazy.Regexp(`^["']?([\pL_ -]*)(\d+)["']?$`)
)

// matter writes the front matter, if the model has any.
func (a *adoption) matter() []string {
	var lines []string
	for _, e := range a.model.entries() {
		if value := a.matterValue(e); value != "" {
			lines = append(lines, e.key+": "+value)
		}
	}
	if len(lines) == 0 {
		return nil
	}
	if !a.placed[layout.Status] && a.model.field(layout.Status) == nil && a.model.section(layout.Status) == nil {
		lines = append(lines, "status: "+a.matterValue(entry{role: layout.Status}))
	}
	return slices.Concat([]string{"---"}, lines, []string{"---", ""})
}

func (a *adoption) matterValue(e entry) string {
	if e.role != "" && e.role != layout.Supersedes { // which needs a link that can be followed
		if a.placed[e.role] {
			return ""
		}
		a.placed[e.role] = true
	}
	switch {
	case e.role == layout.Status:
		return a.statusSlot(true)
	case e.role == layout.Date:
		return "{{date?}}"
	case e.role == layout.Title:
		return a.matterTitle(e.key)
	case e.role != "" || listKey().MatchString(e.key):
		return ""
	case orderKey().MatchString(e.key):
		return "{{ordinal}}"
	case siteKey().MatchString(e.key) && !strings.ContainsAny(e.value, "{[<"):
		return e.value
	}
	if p, value := a.sampled(e.key); p != nil && numberValue().MatchString(value) {
		if form := formOf(strings.Trim(value, `"'`)+" x", p.record); form.numbered() {
			return strings.TrimSpace(form.prefix)
		}
	}
	return a.valueSlot(e.key)
}

// matterTitle is the title in the form that the records' front matter gives it.
func (a *adoption) matterTitle(key string) string {
	if p, value := a.sampled(key); p != nil {
		return `"` + formOf(strings.Trim(value, `"'`), p.record).prefix + `{{title}}"`
	}
	if a.model.title.level > 0 && len(a.samples) >= enoughSamples {
		return "" // it is the template's own title, which records delete
	}
	return `"` + a.title.prefix + `{{title}}"`
}

// sampled finds the newest record that has a key, and its value there.
func (a *adoption) sampled(key string) (*page, string) {
	for _, p := range a.samples {
		for _, e := range p.entries() {
			if e.key == key {
				return p, e.value
			}
		}
	}
	return nil, ""
}

// valueSlot is the placeholder of a label that only a person can fill.
func (a *adoption) valueSlot(label string) string {
	switch {
	case authorLabel().MatchString(label):
		return "{{author?}}"
	case a.claim(layout.Key(label)):
		return "{{value?}}"
	}
	return ""
}

// header writes the labelled lines under the title, with those added that
// every record needs.
func (a *adoption) header() []string {
	fields := slices.DeleteFunc(slices.Clone(a.model.fields), func(f field) bool { return f.trailing })
	if len(fields) > 0 && fields[0].column {
		return a.columns(fields[0], fields[1])
	}
	fields = append(fields, a.missingFields(fields)...)
	var lines []string
	var last field
	done := map[layout.Field]bool{}
	for _, f := range fields {
		value := a.fieldValue(f)
		if value == "" || f.role != "" && done[f.role] {
			continue
		}
		done[f.role] = true
		if f.cell != last.cell || !f.cell && f.apart {
			lines = slices.Concat(lines, last.closing, []string{""}, f.opening)
		}
		lines, last = append(lines, f.with(value)), f
	}
	if a.markup == adr.AsciiDoc && len(fields) > 0 && fields[0].before == ":" {
		lines = filled(lines) // attributes belong to the title's block
	} else {
		lines = append([]string{""}, lines...)
	}
	return append(lines, last.closing...)
}

func (a *adoption) columns(first, second field) []string {
	lines := []string{
		"", "| " + first.label + " | " + second.label + " |", "| --- | --- |", "| " + a.fieldValue(first) + " | " + a.fieldValue(second) + " |",
	}
	if a.model.section(layout.Status) == nil {
		lines = append(lines, "", a.language.word(layout.Supersedes)+": {{supersedes?}}")
	}
	return lines
}

func (a *adoption) fieldValue(f field) string {
	switch f.role {
	case layout.Status:
		return a.statusSlot(false)
	case layout.Date:
		return "{{date}}"
	case layout.Supersedes:
		return "{{supersedes?}}"
	case layout.Title, topic.SupersededBy:
		return ""
	default:
		return a.valueSlot(f.label)
	}
}

// missingFields are those that the model has no place for, in the form of one
// that it has.
func (a *adoption) missingFields(fields []field) []field {
	form := field{label: "Label", after: ": ", apart: true}
	switch i := slices.IndexFunc(fields, func(f field) bool { return f.role == layout.Status || f.role == layout.Date }); {
	case i >= 0:
		form = fields[i]
		form.apart = !form.listed() && !slices.ContainsFunc(fields[1:], func(f field) bool { return !f.apart })
	case a.markup == adr.Markdown && !a.has(layout.Status):
		form = field{before: "- **", label: "Label", after: ":** "}
	}
	var missing []field
	for _, role := range []layout.Field{layout.Status, layout.Date, layout.Supersedes} {
		if !a.has(role) && (role != layout.Supersedes || a.model.section(layout.Status) == nil) {
			missing = append(missing, form.as(a.language.word(role), role))
		}
	}
	// An unrelated line, such as a ticket's, may stand between.
	if len(missing) > 0 && len(fields) > 0 && fields[len(fields)-1].before != form.before {
		missing[0].apart = true
	}
	return missing
}

func (a *adoption) has(role layout.Field) bool {
	return a.placed[role] || a.model.field(role) != nil || a.model.section(role) != nil
}

// trailer writes the date of a log that ends its records with one.
func (a *adoption) trailer() []string {
	if f := a.model.field(layout.Date); f != nil && f.trailing {
		return []string{"", "---", "", f.with("{{date}}")}
	}
	return nil
}
