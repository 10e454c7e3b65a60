package record

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

var (
	// lead matches what may stand before a status word: a struck-out earlier
	// status, an emoji's name, a tag or a date.
	lead   = lazy.Regexp(`^(?:~~[^~]*~~|<(?:s|del)>.*?</(?:s|del)>|:[a-z_]+:|</?[a-z][^>]*>|\[\.[a-z-]+\]|[^\pL])*`)
	partly = lazy.Regexp(`(?i)\b(?:partially|partly|in[\s-]+part|(?:for|in)\s[^.;]*\sonly|teilweise|parcial(?:mente)?|partiellement)\b|` +
		`\bpartial\s*(?:$|[^\pL\s-]|super)`)
	saysStatus = lazy.Regexp(`(?i)^\W*(?:this|the) (?:adr|decision|record|proposal|document) (?:is|was|has been) (?:now |currently |still )?`)
	choices    = lazy.Regexp(`\s*(?:\\?\||/|,| or )\s*`)
)

// longestValue bounds the work spent on one status, date or list of records.
const longestValue = 2048

func clip(value string) string { return value[:min(len(value), longestValue)] }

// leadingStatus reads the status word that opens s, and says where it stands.
func leadingStatus(s string) (adr.Status, prose.Span) {
	s, start := clip(s), 0
	if s != "" && !isLetter(s[0]) {
		start = len(lead().FindString(s))
	}
	var status adr.Status
	at := prose.Span{Start: start, End: start}
	for end, n := start, 0; n < 4 && end < len(s); n++ {
		word := strings.IndexFunc(s[end:], func(r rune) bool { return !unicode.IsLetter(r) })
		if word < 0 {
			word = len(s) - end
		}
		end += word
		if word == 0 {
			break
		}
		if known := lookUp(statuses, s[start:end]); known != "" {
			status, at.End = known, end
		}
		end += len(leading(s[end:], " -_\t"))
	}
	return status, at
}

// classify reads a status value. A blank and a template's unfilled list of
// choices are no status.
func classify(value string) adr.Status {
	value = clip(value)
	status, at := leadingStatus(value)
	if status == "" {
		value = value[len(saysStatus().FindString(value)):]
		status, at = leadingStatus(value)
	}
	rest := value[at.End:]
	switch {
	case status == "" && (fold(rest) == "" || strings.HasPrefix(value, "<!--")), isUnfilled(value):
		return adr.NoStatus
	case status == "", status == adr.Superseded && isPartial(rest):
		return adr.OtherStatus
	}
	return status
}

// isPartial reports whether the words after "Superseded" limit it to a part of
// the record, in the same clause or in brackets straight after it.
func isPartial(rest string) bool {
	if !mayBePartial(rest) {
		return false
	}
	rest = withoutNames(rest)
	clause := firstClause(rest)
	return partly().MatchString(clause) || onlyPartly().MatchString(rest[len(clause):])
}

// mayBePartial spares nearly every record the patterns, which are slow.
func mayBePartial(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "par") || strings.Contains(text, "only") || strings.Contains(text, "teil")
}

var onlyPartly = lazy.Regexp(`(?i)^\s*[(,]\s*(?:partial(?:ly)?|partly|in part)\s*(?:[).,]|$)`)

func isUnfilled(value string) bool {
	signs := strings.Count(value, "|") + strings.Count(value, "/") + strings.Count(value, ",")
	mayListThree := signs > 1 || signs == 1 && strings.Contains(value, " or ")
	if !mayListThree || findDate(value) != "" {
		return false
	}
	seen := map[adr.Status]bool{}
	for _, choice := range choices().Split(value, 8) {
		if status, _ := leadingStatus(choice); status != "" {
			seen[status] = true
		}
	}
	return len(seen) >= 3
}

const linkPattern = "\\[[^\\]]*\\](?:\\([^)]*\\)|\\[[^\\]]*\\])?|(?::\\w+:)?`[^`]*`_{0,2}|(?:link|xref):[^\\s\\[]*\\[[^\\]]*\\]|<<[^>]*>>"

var (
	anyLink   = lazy.Regexp("^(?:" + linkPattern + ")")
	clauseEnd = lazy.Regexp(`^(?:\s*(?:[(（,，、。;:|<\\*~{}"]|[.!_](?:\s|$)|[—–→·])|\s+(?:-+|\+)(?:\s|$))`)
)

// firstClause cuts s at its first mark of punctuation outside a link.
func firstClause(s string) string {
	for i := 0; i < len(s); {
		if link := anyLink().FindString(s[i:]); link != "" {
			i += len(link)
			continue
		}
		if clauseEnd().MatchString(s[i:]) {
			return s[:i]
		}
		_, width := utf8.DecodeRuneInString(s[i:])
		i += width
	}
	return s
}

// longestPhrase is the most words that a home-made status has. More is prose,
// which is not adrbot's to replace.
const longestPhrase = 3

// phrase finds the part of a value that an edit replaces: the status itself
// with its emphasis and emoji, and the link of a "Superseded by". A date or a
// remark beside it stays. The span is empty when the value is prose.
func phrase(value string) prose.Span {
	value = clip(value)
	status, at := leadingStatus(value)
	rest := value[at.End:]
	switch status {
	case adr.Superseded:
		closers := leading(rest, "*_`:")
		if by := rest[len(closers):]; strings.HasPrefix(strings.ToLower(by), " by") {
			gap := len(" by") + len(leading(by[len(" by"):], "*_: "))
			at.End += len(closers) + gap + len(undated(firstClause(by[gap:])))
		}
	case "", adr.OtherStatus:
		clause := undated(firstClause(rest))
		if len(strings.Fields(clause)) > longestPhrase || strings.ContainsAny(clause, "[]`") {
			return withEmphasis(value, at)
		}
		at.End += len(clause)
	default:
	}
	return withEmphasis(value, at)
}

// previously joins a new status to an old one that is kept.
const previously = "; previously "

// isQualified reports whether a status has a date beside it, runs on into more
// words, as in "Rejected in favour of ADR 7", or is inside markup that cannot
// hold a link, such as a badge.
func isQualified(value string, status prose.Span) bool {
	rest := value[status.End:]
	if strings.HasPrefix(rest, previously) {
		return false
	}
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " "))
	return unicode.IsLetter(next) || strings.ContainsAny(value[:status.Start], "`[*") || dateBeside(value[:status.Start]+" "+rest) != ""
}

func undated(s string) string {
	if date, at := locateDate(s); date != "" && !strings.ContainsAny(s[at.End:], ")]>`") {
		s = strings.TrimSuffix(s[:at.Start], " on ")
	}
	return strings.TrimRight(s, " ")
}

// withEmphasis widens a span to the emphasis that wraps it, and to an emoji
// before or after it. Emphasis that opens or closes inside is taken in whole.
func withEmphasis(value string, at prose.Span) prose.Span {
	if at.Empty() {
		return at
	}
	for at.Start > 0 {
		open := value[at.Start-1]
		n := strings.IndexByte("*_`{[", open)
		switch {
		case n >= 0 && at.End < len(value) && value[at.End] == "*_`}]"[n] && !strings.HasPrefix(value[at.End:], "]("):
			at.Start, at.End = at.Start-1, at.End+1
		case open == '*' && strings.Count(at.Of(value), "*") > strings.Count(value[at.Start:], "*")-strings.Count(value[:at.Start], "*"):
			at.Start--
		default:
			return withEmoji(value, at)
		}
	}
	return withEmoji(value, at)
}

func withEmoji(value string, at prose.Span) prose.Span {
	before, after := strings.TrimRightFunc(value[:at.Start], isEmoji), strings.TrimLeftFunc(value[at.End:], isEmoji)
	return prose.Span{Start: len(before), End: len(value) - len(after)}.Trim(value)
}

// isEmoji also matches the spaces beside one.
func isEmoji(r rune) bool {
	return r == ' ' || r == '\ufe0f' || r > unicode.MaxASCII && unicode.Is(unicode.So, r)
}
