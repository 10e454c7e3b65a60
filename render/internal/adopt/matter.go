package adopt

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/prose"
	"adrbot/render/internal/layout"
)

// matter writes the front matter, if the log has any.
func (a *adoption) matter() []string {
	fence, sign := prose.YAMLFence, ": "
	if slices.ContainsFunc(a.pages(), func(p *page) bool { return p.toml }) && (a.model.toml || a.model.matter == nil) {
		fence, sign = prose.TOMLFence, " = "
	}
	a.emptyKeys = map[string]string{}
	var lines []string
	for _, e := range a.matterKeys() {
		uses := a.keyUses(e.key)
		value := a.matterValue(e, uses)
		if empty, kept := a.emptyValue(uses); kept {
			a.emptyKeys[e.key] = strings.TrimSpace(e.key + sign + empty)
		}
		switch {
		case value != "":
			lines = append(lines, e.key+sign+quotedLike(value, e, uses))
		case a.emptyKeys[e.key] != "":
			lines = append(lines, a.emptyKeys[e.key])
		}
	}
	if len(lines) == 0 {
		return nil
	}
	if !a.has(layout.Status) {
		status := "{{status}}"
		if fence == prose.TOMLFence {
			status = `"{{status}}"`
		}
		lines, a.placed[layout.Status] = append(lines, "status"+sign+status), true
	}
	return slices.Concat([]string{fence}, lines, []string{fence, ""})
}

// matterKeys are the model's, then those that every record has, and the one
// under which any record says what it supersedes.
func (a *adoption) matterKeys() []entry {
	keys := a.model.entries()
	for _, p := range a.samples {
		for _, e := range p.entries() {
			known := slices.ContainsFunc(keys, func(k entry) bool { return k.key == e.key || e.role == layout.Supersedes && k.role == e.role })
			if !known && (a.inEveryRecord(a.keyUses(e.key)) || e.role == layout.Supersedes && len(keys) > 0) {
				keys = append(keys, e)
			}
		}
	}
	return keys
}

// emptyValue is how records that all keep a key write it when it holds nothing.
func (a *adoption) emptyValue(uses []use) (value string, kept bool) {
	if !a.inEveryRecord(uses) {
		return "", false
	}
	if i := slices.IndexFunc(uses, func(u use) bool { return record.IsEmptyValue(u.value) }); i >= 0 {
		return uses[i].value, true
	}
	return "[]", all(uses, func(u use) bool { return strings.HasPrefix(u.value, "[") })
}

// quotedLike puts a value that holds a placeholder in quotes, if the log does.
func quotedLike(value string, model entry, uses []use) string {
	if len(uses) > 0 {
		model = uses[0].entry
	}
	isPrompt := len(uses) == 0 && strings.ContainsAny(model.value, "{[<") // quoted only to be valid
	hasOwnQuotes := value == "{{replaced?}}" || strings.HasPrefix(value, `"`)
	if model.isQuoted() && strings.Contains(value, "{{") && !isPrompt && !hasOwnQuotes {
		return `"` + value + `"`
	}
	return value
}

// matterValue is what a new record has under a key, or "" for nothing.
func (a *adoption) matterValue(e entry, uses []use) string {
	switch e.role {
	case layout.Status:
		return a.once(e.role, a.matterStatus(e, uses))
	case layout.Date:
		if len(uses) == 0 {
			return a.once(e.role, "{{date?}}")
		}
		a.placed[e.role] = true
		return "{{date?}}"
	case layout.Title:
		return a.once(e.role, a.matterTitle(uses))
	case layout.Supersedes:
		return a.matterSupersedes(uses)
	case "":
		return a.otherValue(e, uses)
	default:
		return ""
	}
}

// once gives a field its place in the front matter, unless it has one.
func (a *adoption) once(role layout.Field, value string) string {
	if a.placed[role] {
		return ""
	}
	a.placed[role] = true
	return value
}

func (a *adoption) matterStatus(model entry, uses []use) string {
	var slots []string
	for _, u := range append(slices.Clone(uses), use{model, a.template}) {
		if _, slot := a.statusFormOf(u.page, strings.TrimLeft(u.value, `["'`)); slot != "" {
			slots = append(slots, slot)
		}
	}
	slot := cmp.Or(commonest(slots), "{{status}}")
	switch {
	case all(uses, func(u use) bool { return strings.HasPrefix(u.value, `["`) }):
		return `["` + slot + `"]`
	case all(uses, func(u use) bool { return strings.HasPrefix(u.value, "[") }):
		return "[" + slot + "]"
	}
	return slot
}

// matterTitle is the title in the form that the records' front matter gives it.
func (a *adoption) matterTitle(uses []use) string {
	if len(uses) > 0 {
		var forms []titleForm
		for _, u := range uses {
			forms = append(forms, formOf(u.unquoted(), u.page.record))
		}
		form := commonest(forms)
		a.title.digits = cmp.Or(a.title.digits, form.digits)
		return `"` + form.prefix + `{{title}}"`
	}
	if a.model.title.level > 0 && len(a.samples) >= enoughSamples {
		return "" // it is the template's own title, which records delete
	}
	return `"` + a.title.prefix + `{{title}}"`
}

// matterSupersedes learns the form from any record that names another, on
// either side of a supersession.
func (a *adoption) matterSupersedes(uses []use) string {
	examples := slices.Clone(uses)
	for _, p := range a.samples {
		for _, e := range p.entries() {
			if e.role == layout.SupersededBy {
				examples = append(examples, use{e, p})
			}
		}
	}
	example := ""
	if i := slices.IndexFunc(examples, func(u use) bool { return !record.IsEmptyValue(u.value) }); i >= 0 {
		example = examples[i].value
	} else if a.model.toml {
		example = `""`
	}
	isList := all(uses, func(u use) bool { return strings.HasPrefix(u.value, "[") })
	if isList && !strings.HasPrefix(example, "[") {
		example = "[" + example + "]"
	}
	a.refForm = record.ReadRefForm(example)
	return "{{replaced?}}"
}
