package adopt

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/render/internal/layout"
)

var authorLabel = lazy.Regexp(`(?i)^(?:auth?ors?|auth?or(?:in|es)|auteurs?|autore)$`)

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
		return a.statusSlot()
	case layout.Date:
		return "{{date}}"
	case layout.Supersedes:
		return "{{supersedes?}}"
	case layout.Title, layout.SupersededBy:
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
