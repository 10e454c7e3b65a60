package record

import (
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
)

const spelledOut = `(?i:(?:architectur(?:e|al)|any) decision(?: record)?|decision record|adr)`

var (
	// numberInTitle matches the number that opens a title: its prefix, its
	// digits, and the sign that parts it from the rest.
	numberInTitle = lazy.Regexp(`^\[?((?:` + spelledOut + `|(?i:decision|record))[ _:#-]*|(?:[A-Z][A-Za-z]*[_-]){1,4}|[A-Z]{1,5} ?|#)?` +
		`(\d{1,8}(?:-\d\d-\d\d)?)[a-zA-Z]?\b(?:\.\d+\b)?(\]?\s*(?:[:：|)\]—–·]|\\?\.|-+\s)|\])?\s*`)
	labelInTitle = lazy.Regexp(`^\[?(?:` + spelledOut + `(?:[ -]?(?:[NX]{3,4}|[nx]{3,4}|\(ADR\)))?|(?i:decision|title))\]?\s*(?:[:：—–]|-\s)\s*`)
	// secondPart matches the rest of a number such as "412-02", and the sign after it.
	secondPart = lazy.Regexp(`^-(?:\d{1,4}\]?\s*(?:[:：|)—–·]|\.\s|-\s|$)|0\d{1,3}\]?\s)\s*`)
	// unseenEnd matches the ids and comments that close a heading.
	unseenEnd = lazy.Regexp(`(?:\s*(?:\{#[^}]*\}|<!--[^>]*-->|\{/\*[^}]*\*/\}))+$`)
)

// spaces may stand between a number and its title. Some keyboards type a no-break one.
const spaces = " \t\u00a0"

// titleText is the record's title as written, without its number or label.
func (l *layout) titleText(name Name) string {
	field := l.valueOf(OnTitle)
	// Below a title field, a lesser heading opens a section.
	underField := l.title >= 0 && !field.Empty() && field.Start <= l.Lines[l.title].Start
	opensSection := underField && l.Lines[l.title].Level != 1 && !numberInTitle().MatchString(l.At(l.title))
	if l.title >= 0 && !opensSection {
		if title := bareTitle(l.At(l.title), name); title != "" {
			return title
		}
	}
	if !field.Empty() {
		return bareTitle(field.Of(l.Text), name)
	}
	// "# ADR 7" may have its words in the next heading.
	if l.title >= 0 && len(l.sections) > 0 && l.sections[0].topic == unknown && l.content(l.title+1, l.sections[0].line).Empty() {
		return l.At(l.sections[0].line)
	}
	return ""
}

func bareTitle(title string, name Name) string {
	title = strings.Trim(title, spaces)
	if strings.HasSuffix(title, "}") || strings.HasSuffix(title, "-->") {
		title = unseenEnd().ReplaceAllString(title, "")
	}
	if inner, bold := strings.CutPrefix(title, "**"); bold && strings.Index(inner, "**") == len(inner)-2 {
		title = strings.TrimSuffix(inner, "**")
	}
	if rest, dated := strings.CutPrefix(strings.TrimPrefix(title, "["), string(name.Date)); dated && name.Date != "" {
		return strings.TrimLeft(rest, "]:—–-·|. ")
	}
	bare := strings.TrimLeftFunc(title, isEmoji)
	// Most titles are like "7. Use pgx", which needs no pattern.
	digits := leading(bare, decimal)
	if rest, plain := strings.CutPrefix(bare[len(digits):], ". "); plain && digits != "" && len(digits) <= maxDigits {
		return strings.TrimLeft(rest, "-\r"+spaces)
	}
	if m := numberInTitle().FindStringSubmatch(bare); m != nil && isOwnNumber(m[1], m[2], m[3], name) {
		rest := bare[len(m[0]):]
		if m[3] == "" && strings.HasSuffix(m[0], m[2]) {
			rest = rest[len(secondPart().FindString(rest)):]
		}
		return strings.TrimLeft(rest, "-"+spaces)
	}
	if label := labelInTitle().FindString(bare); label != "" {
		return bare[len(label):]
	}
	return title
}

// isOwnNumber tells "7. Use pgx" and "ADR 7 Use pgx" from "3 tiers are enough"
// and "S3: one bucket".
func isOwnNumber(prefix, digits, sign string, name Name) bool {
	number, err := strconv.Atoi(digits)
	padded := len(digits) > 1 && digits[0] == '0'
	word := fold(prefix)
	switch {
	case recordWords[word[strings.LastIndexByte(word, ' ')+1:]] && (len(word) > 1 || sign != "" || len(prefix) > 1), padded:
		return true
	case word == "":
		return sign != "" || digits == name.Label() && len(digits) > 2
	}
	return err == nil && name.Numbered() && number == name.Number && word == fold(name.Prefix)
}

// titleFromSlug stands in for a title that the record does not give.
func titleFromSlug(r adr.Record) string {
	return strings.Join(strings.FieldsFunc(r.Slug, func(r rune) bool { return r == '-' || r == '_' }), " ")
}
