package adopt

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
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
	numberValue = lazy.Regexp(`^(?:(?i:adr|decision) |[\pL_-]*)\d+(?:[-.]\d+)?$`)
	idKey       = lazy.Regexp(`(?i)(?:id|number|num|nr|adr|slug|sequence)$`)
	figures     = lazy.Regexp(`\d+`)
)

// otherValue fills a key that adrbot does not know by its name, from what the
// records keep under it.
func (a *adoption) otherValue(e entry, uses []use) string {
	constant := a.inEveryRecord(uses) && all(uses, func(u use) bool { return u.value == uses[0].value && !strings.Contains(u.value, "{") })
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
	if a.inEveryRecord(uses) && all(uses, func(u use) bool { return strings.HasPrefix(u.value, "{") }) {
		return "" // a person's words cannot fill keys below this one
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
	// One "version: 1" on record 1 is chance.
	byChance := matches == 1 && pattern == "{{ordinal}}" && !idKey().MatchString(uses[0].key)
	if 2*matches <= len(uses) || byChance {
		return ""
	}
	return pattern
}

func patternOf(value string, r adr.Record) string {
	if numberValue().MatchString(value) {
		form := formOf(value+" x", r)
		isOwn := slices.ContainsFunc(figures().FindAllString(value, 1), func(digits string) bool { return isSameNumber(digits, r) })
		if form.numbered() && (isOwn || record.TwoPartNumber(r.Label) != "") {
			return strings.TrimSpace(form.prefix)
		}
		return ""
	}
	if strings.ContainsAny(value, " {") || r.Slug == "" {
		return ""
	}
	pattern := figures().ReplaceAllStringFunc(strings.Replace(value, r.Slug, "{{slug}}", 1), func(digits string) string {
		switch {
		case !isSameNumber(digits, r):
			return digits
		case digits[0] == '0':
			return "{{number}}"
		}
		return "{{ordinal}}"
	})
	if !strings.Contains(pattern, "{{") || figures().MatchString(pattern) {
		return ""
	}
	return pattern
}

func isSameNumber(digits string, r adr.Record) bool {
	number, err := strconv.Atoi(digits)
	return err == nil && r.Numbered && number == r.Number
}
