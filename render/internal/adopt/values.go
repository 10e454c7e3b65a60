package adopt

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/lazy"
	"adrbot/render/internal/layout"
)

var (
	word = lazy.Regexp(`\pL+`)
	// statusValue cuts a status into its emphasis and its first word.
	statusValue = lazy.Regexp("^(\\*{1,2}|_{1,2}|`|)(\\pL+)")
	// claimsMore matches words that are read as a status, and say more than it.
	claimsMore = lazy.Regexp(`(?i)^(?:implemented|done|completed|final|umgesetzt|review|rfc|pending|draft)$`)
)

// statusWords gives the log's word for each status: the one that its records
// use, or else that its template offers, or else that goes with the others.
func (a *adoption) statusWords() map[adr.Status]string {
	used := map[adr.Status][]string{}
	note := func(text string) {
		if status := record.StatusOf(text); slices.Contains(addedStatuses, status) && !claimsMore().MatchString(text) {
			used[status] = append(used[status], strings.ToLower(text))
		}
	}
	for _, p := range a.samples {
		note(word().FindString(p.written(layout.Status)))
	}
	if a.template != nil {
		for _, offered := range word().FindAllString(a.template.written(layout.Status), 12) {
			note(offered)
		}
	}
	// A log in one language often keeps its statuses in English.
	tongue := a.language
	if known := commonest(slices.Concat(used[adr.Accepted], used[adr.Proposed])); slices.Contains(english, known) {
		tongue = english
	}
	words := map[adr.Status]string{}
	for _, status := range addedStatuses {
		words[status] = cmp.Or(commonest(used[status]), tongue.status(status))
	}
	return words
}

// statusSlot is the status's placeholder in the body, in the case and the
// emphasis that the log gives it.
func (a *adoption) statusSlot() string {
	var forms []string
	for _, p := range a.pages() {
		emphasis, slot := a.statusFormOf(p, p.written(layout.Status))
		if slot != "" {
			forms = append(forms, emphasis+slot+emphasis)
		}
	}
	return cmp.Or(commonest(forms), "{{Status}}")
}

// statusFormOf reads how a page writes a status. The slot is "" if the text is none.
func (a *adoption) statusFormOf(p *page, text string) (emphasis, slot string) {
	if p == a.template {
		text = strings.TrimLeft(text, `{[<"'(`)
	}
	m := statusValue().FindStringSubmatch(text)
	if m == nil || !slices.Contains(addedStatuses, record.StatusOf(m[2])) {
		return "", ""
	}
	letterCase := layout.CaseOf(m[2])
	// Capitals in a template's prompt, or in "RFC", are no habit.
	if letterCase == layout.Upper && (p == a.template || len(m[2]) <= len("RFC")) {
		letterCase = layout.Capital
	}
	return m[1], "{{" + letterCase.Of("status") + "}}"
}

// dateFormats leave out the month-first figures that would be misread.
var dateFormats = []string{
	time.DateOnly, "2006/01/02", "2006.01.02", "02.01.2006", "02/01/2006", "02-01-2006",
	"January 2, 2006", "Jan 2, 2006", "2 January 2006", "2 Jan 2006", "2-January-2006", "2006年1月2日",
}

// dateFormat is the one that most of the dated records use.
func (a *adoption) dateFormat() string {
	var formats []string
	for _, p := range a.samples {
		day, err := time.Parse(time.DateOnly, string(p.record.Date))
		if err != nil {
			continue
		}
		text := p.written(layout.Date)
		i := slices.IndexFunc(dateFormats, func(format string) bool { return strings.Contains(text, day.Format(format)) })
		formats = append(formats, dateFormats[max(i, 0)])
	}
	return commonest(formats)
}
