package adopt

import (
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/lazy"
	"adrbot/render/internal/layout"
)

const titleSign = `(\]?\s*(?:[:：.)|—–·-]|\\\.)\s*|\]?\s+)`

var (
	numberedTitle = lazy.Regexp(`^([^\d{}]{0,40}?)(\d{1,8})` + titleSign + `\S`)
	openingSign   = lazy.Regexp(`^` + titleSign)
	datedTitle    = lazy.Regexp(`^([^\d{}]{0,10}?)\d{4}-\d\d-\d\d` + titleSign + `\S`)
	// promptedTitle matches the ways in which templates ask for a number.
	promptedTitle = lazy.Regexp(`^([^\d{}\[<]{0,40}?)(?:[{\[<]+[^{}\[\]<>]*(?i:num|id\b|nr\b|nnn|xxx|000)[^{}\[\]<>]*[}\]>]+|` +
		`NUMBER|(?i:n{3,5}|x{3,5})|\bN|0{3,4}[01]?|#{3,4})` + titleSign + `\S`)
	labelledTitle = lazy.Regexp(`^[^{}:：]{1,60}[:：] *`)
	lastDigits    = lazy.Regexp(`\d*$`)
)

// titleForm is what stands before a title.
type titleForm struct {
	prefix string // with a placeholder for any number
	digits int    // the number's width, where it is not the label's
}

func (f titleForm) numbered() bool { return strings.Contains(f.prefix, "{{") }

// formOf reads the form of a record's title.
func formOf(title string, r adr.Record) titleForm {
	if m := datedTitle().FindStringSubmatch(title); m != nil {
		return titleForm{prefix: m[1] + "{{date}}" + m[2]}
	}
	if number := record.TwoPartNumber(r.Label); r.Numbered && number != "" {
		words, rest, _ := strings.Cut(title, number)
		if sign := openingSign().FindString(rest); sign != "" {
			return titleForm{prefix: words + "{{number}}" + sign}
		}
	}
	m := numberedTitle().FindStringSubmatch(title)
	if m == nil || !r.Numbered || !isNumberOf(r, m[1], m[2]) {
		// Words such as "ADR: " are a form if the record's title is without them.
		if label := labelledTitle().FindString(title); !strings.HasPrefix(r.Title, label) && !strings.ContainsAny(label, "0123456789") {
			return titleForm{prefix: label}
		}
		return titleForm{}
	}
	words, digits, sign := m[1], m[2], m[3]
	switch inLabel := lastDigits().FindString(r.Label); {
	case words != "" && words+digits == r.Label:
		return titleForm{prefix: "{{label}}" + sign}
	case digits == inLabel:
		return titleForm{prefix: words + "{{number}}" + sign}
	case digits[0] == '0':
		return titleForm{words + "{{number}}" + sign, len(digits)}
	}
	return titleForm{prefix: words + "{{ordinal}}" + sign}
}

// isNumberOf tells a record's number from a figure that its title opens with.
// One that was copied from another record is not part of the title either.
func isNumberOf(r adr.Record, words, digits string) bool {
	number, err := strconv.Atoi(digits)
	return err == nil && number == r.Number || !strings.HasPrefix(r.Title, words+digits)
}

// titleForm reads the form of a record's title from its heading, or from
// wherever a record with no heading keeps it.
func (p *page) titleForm() titleForm {
	if p.title.level > 0 {
		return formOf(p.title.text, p.record)
	}
	for _, text := range append([]string{p.written(layout.Title)}, strings.Split(strings.Join(p.head, "|"), "|")...) {
		text = strings.TrimSpace(text)
		if strings.HasSuffix(text, p.record.Title) {
			return formOf(text, p.record)
		}
	}
	return titleForm{}
}

// promptedForm reads the form that a template's title asks for.
func promptedForm(title string) titleForm {
	m := promptedTitle().FindStringSubmatch(title)
	switch {
	case m == nil:
		return titleForm{}
	case m[1] == "" && (strings.HasPrefix(title, "NUMBER") || strings.HasPrefix(title, "N.")):
		return titleForm{prefix: "{{ordinal}}" + m[2]}
	}
	return titleForm{prefix: m[1] + "{{number}}" + m[2]}
}

// titleForm chooses the form of new titles. Where the template and the records ask
// for the same but for the number's width, the records know better.
func (a *adoption) titleForm() titleForm {
	var forms []titleForm
	for _, p := range a.samples {
		forms = append(forms, p.titleForm())
	}
	usual := commonest(forms)
	if a.template == nil {
		return usual
	}
	asked := promptedForm(a.template.title.text)
	if a.template.title.level == 0 {
		asked = promptedForm(a.template.written(layout.Title))
	}
	if !asked.numbered() || strings.Replace(usual.prefix, "{{ordinal}}", "{{number}}", 1) == asked.prefix {
		return usual
	}
	return asked
}

// commonest returns the value that occurs most, and the first of those that tie.
func commonest[T comparable](values []T) (best T) {
	count := map[T]int{}
	for _, v := range values {
		count[v]++
	}
	most := 0
	for _, v := range values {
		if count[v] > most {
			best, most = v, count[v]
		}
	}
	return best
}
