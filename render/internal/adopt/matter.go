package adopt

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/lazy"
	"adrbot/internal/prose"
	"adrbot/internal/record"
	"adrbot/render/internal/layout"
	"adrbot/render/internal/topic"
)

var (
	// siteKey matches the keys by which a site files a page. Others that are
	// the same in every record, such as an owner, could be untrue of a new one.
	siteKey = lazy.Regexp(`(?i)^(?:parent|grand_parent|layout|type|kind|template|section|toc)$`)
	// listKey matches the keys whose value a site needs to be a list.
	listKey     = lazy.Regexp(`(?i)^(?:tags|categories|keywords|aliases|authors)$`)
	groupKey    = lazy.Regexp(`(?i)^(?:tags|categories)$`)
	orderKey    = lazy.Regexp(`(?i)^(?:nav_order|sidebar_position|weight|order)$`)
	nameKey     = lazy.Regexp(`(?i)^(?:name|(?:link|nav|menu|sidebar|short)[-_]?(?:title|label))$`)
	changedKey  = lazy.Regexp(`(?i)updated|modified|lastmod`)
	numberValue = lazy.Regexp(`^[\pL_ -]*\d+(?:[-.]\d+)?$`)
	figures     = regexp.MustCompile(`\d+`)
)

// matter writes the front matter, if the log has any.
func (a *adoption) matter() []string {
	fence, sign := "---", ": "
	if slices.ContainsFunc(a.pages(), func(p *page) bool { return p.toml }) && (a.model.toml || a.model.matter == nil) {
		fence, sign = layout.TOMLFence, " = "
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
		if fence == layout.TOMLFence {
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
			if !known && (a.isHabit(a.keyUses(e.key)) || e.role == layout.Supersedes && len(keys) > 0) {
				keys = append(keys, e)
			}
		}
	}
	return keys
}

// emptyValue is how records that all keep a key write it when it holds nothing.
func (a *adoption) emptyValue(uses []use) (value string, kept bool) {
	if !a.isHabit(uses) {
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
	needsQuotes := model.isQuoted() && strings.Contains(value, "{{") && value != "{{replaced?}}"
	if needsQuotes && !strings.HasPrefix(value, `"`) && (len(uses) > 0 || !strings.ContainsAny(model.value, "{[<")) {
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
			if e.role == topic.SupersededBy {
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

// otherValue fills a key that adrbot does not know by its name, from what the
// records keep under it.
func (a *adoption) otherValue(e entry, uses []use) string {
	constant := a.isHabit(uses) && all(uses, func(u use) bool { return u.value == uses[0].value && !strings.Contains(u.value, "{") })
	pattern := commonPattern(uses)
	switch {
	case orderKey().MatchString(e.key):
		return "{{ordinal}}"
	case siteKey().MatchString(e.key) && !strings.ContainsAny(e.value, "{[<"):
		return e.value
	case all(uses, holdsStatus):
		return a.matterStatus(e, uses)
	case constant && (groupKey().MatchString(e.key) || e.value == "true" || e.value == "false"):
		return uses[0].value
	case listKey().MatchString(e.key):
		return ""
	case all(uses, holdsDate):
		return "{{date?}}"
	case pattern != "":
		return pattern
	case all(uses, holdsTitle):
		return a.matterTitle(uses)
	}
	if len(uses) > 0 && strings.ContainsAny(uses[0].value[:min(len(uses[0].value), 1)], "[{") && a.isHabit(uses) {
		return "" // a person's words are no list
	}
	return a.valueSlot(e.key)
}

func holdsStatus(u use) bool {
	word := strings.Trim(u.value, `[]"'`)
	return groupKey().MatchString(u.key) && !strings.ContainsAny(word, " ,") && slices.Contains(addedStatuses, record.StatusOf(word))
}

func holdsDate(u use) bool {
	own := string(u.page.record.Date)
	if own != "" && strings.HasPrefix(u.unquoted(), own) {
		return true
	}
	_, err := time.Parse(time.DateOnly, u.unquoted()[:min(len(u.unquoted()), len(time.DateOnly))])
	return err == nil && changedKey().MatchString(u.key)
}

func holdsTitle(u use) bool {
	title := prose.Plain(u.page.record.Title)
	return nameKey().MatchString(u.key) || title != "" && strings.HasSuffix(u.unquoted(), title)
}

// commonPattern finds a value that every record makes from its number and its
// slug in the same way, such as "ADR-0007" or "/adr/use-pgx/".
func commonPattern(uses []use) string {
	var patterns []string
	for _, u := range uses {
		patterns = append(patterns, patternOf(u.unquoted(), u.page.record))
	}
	pattern := commonest(patterns)
	matches := len(slices.DeleteFunc(patterns, func(p string) bool { return p != pattern }))
	if 2*matches <= len(uses) {
		return ""
	}
	return pattern
}

func patternOf(value string, r adr.Record) string {
	if numberValue().MatchString(value) {
		form := formOf(value+" x", r)
		isOwn := slices.ContainsFunc(figures.FindAllString(value, 1), func(digits string) bool { return isSameNumber(digits, r) })
		if form.numbered() && (isOwn || record.TwoPartNumber(r.Label) != "") {
			return strings.TrimSpace(form.prefix)
		}
		return ""
	}
	if strings.ContainsAny(value, " {") || r.Slug == "" {
		return ""
	}
	pattern := figures.ReplaceAllStringFunc(strings.Replace(value, r.Slug, "{{slug}}", 1), func(digits string) string {
		switch {
		case !isSameNumber(digits, r):
			return digits
		case digits[0] == '0':
			return "{{number}}"
		}
		return "{{ordinal}}"
	})
	if !strings.Contains(pattern, "{{") || figures.MatchString(pattern) {
		return ""
	}
	return pattern
}

func isSameNumber(digits string, r adr.Record) bool {
	number, err := strconv.Atoi(digits)
	return err == nil && r.Numbered && number == r.Number
}
