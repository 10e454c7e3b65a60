package record

import (
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
)

// step is one status in a record's history, such as either half of
// "Proposed → Accepted".
type step struct {
	status adr.Status
	date   adr.Date
	start  int // in the value that holds it
	// final marks a status that names the one before it, as adrbot's edits do.
	final bool
}

// stages order the statuses as a record passes through them.
var stages = map[adr.Status]int{adr.Proposed: 1, adr.OtherStatus: 2, adr.Accepted: 2, adr.Rejected: 3, adr.Deprecated: 3, adr.Superseded: 4}

// follows reports whether a step came after another: by their dates, since a
// history may run newest first, or else by the order of a record's life.
func (s step) follows(earlier step) bool {
	switch {
	case s.final != earlier.final:
		return s.final
	case s.date != "" && earlier.date != "" && s.date != earlier.date:
		return s.date > earlier.date
	}
	return stages[s.status] > stages[earlier.status]
}

var (
	// stepBreak matches what parts two steps: an arrow, or else a mark of
	// punctuation or a word of time.
	stepBreak = lazy.Regexp(`(?i)(\s*(?:→|⇒|➜|-+>|=>|-&gt;)\s*)|(?:\s*[,;(/|—–]\s*|[.!]\s+|\s-\s)?\s*\b(?:(?:and|but)\s+)?(now|then|later|since)\s+|` +
		`(?:\s*[,;(/|—–]\s*|[.!]\s+|\s-\s)(?:(?:and|but)\s+)?|\s(?:and|but)\s+`)
	looksBack = lazy.Regexp(`(?i)\b(?:previously|formerly|originally)\b`)
	// afterStatus matches what follows a status word that is not a verb or an
	// adjective in a sentence about something else.
	afterStatus = lazy.Regexp("(?i)^[*_`]*(?:\\s*$|\\s*[^\\pL\\s]|\\s+(?:by|on|in|as|at|since|with|durch|von|am|par|le|por|el|em)\\b)")
	byWhom      = lazy.Regexp(`(?i)^[^\pL]*(?:on[^\pL]+)?by\b`)
)

// statesStatus tells "Replaced by ADR 7" from "Replaced the cron job".
func statesStatus(text string) bool {
	status, at := leadingStatus(text)
	if status == "" {
		return false
	}
	nextWord, _, _ := strings.Cut(fold(text[at.End:]), " ")
	return afterStatus().MatchString(text[at.End:]) || months[nextWord] != ""
}

// readSteps reads a status value that may be a history. It returns the step
// that holds now, and the one in which the record was accepted, if any.
func readSteps(value string) (current, accepted step) {
	current = step{status: classify(value), final: strings.Contains(value, previously)}
	oneWord := !strings.ContainsAny(value, " >→")
	// Only a later date or an arrow can lead on from the last stage.
	ended := current.status == adr.Superseded && !strings.ContainsAny(value, ">→⇒➜") && findDate(value) == ""
	if current.status == adr.NoStatus || oneWord || ended {
		return current, accepted
	}
	plain := withoutNames(value)
	if at := looksBack().FindStringIndex(plain); at != nil && at[0] > 0 {
		plain = plain[:at[0]]
	}
	breaks := stepBreak().FindAllStringSubmatchIndex(plain, mostRefs)
	current.date = dateBeside(value[:endOfStep(plain, breaks)])
	for n, m := range breaks {
		if current.status == adr.Accepted {
			accepted = current
		}
		text := value[m[1]:max(endOfStep(plain, breaks[n+1:]), m[1])]
		if !statesStatus(text) {
			continue
		}
		next := step{status: classify(value[m[1]:]), date: dateBeside(text), start: m[1], final: current.final}
		if isNextStep(current, next, text, m[2] >= 0, m[4] >= 0) {
			current = next
		}
	}
	return current, accepted
}

// endOfStep finds the first break that does not merely set off a step's date.
func endOfStep(plain string, breaks [][]int) int {
	for _, m := range breaks {
		rest := plain[m[1]:]
		date, at := locateDate(rest)
		status, _ := leadingStatus(rest)
		opensWithDate := date != "" && at.Start == 0
		isYear := len(leading(rest, decimal)) == len("2006") && !opensWithDate
		nextHasDate := opensWithDate && status != "" && findDate(plain[:m[0]]) != ""
		if nextHasDate || !opensWithDate && !isYear {
			return m[0]
		}
	}
	return len(plain)
}

// isNextStep tells a later status on the same line from a remark, such as
// "review on 2027-01-01".
func isNextStep(current, next step, text string, afterArrow, afterTimeWord bool) bool {
	_, word := leadingStatus(text)
	namesSuccessor := next.status == adr.Superseded && byWhom().MatchString(text[word.End:])
	switch {
	case afterArrow:
		return true
	case next.status == adr.OtherStatus && afterTimeWord:
		return !partly().MatchString(text) && stages[current.status] <= stages[adr.Accepted]
	case next.status == adr.Proposed || next.status == adr.OtherStatus || next.status == adr.NoStatus:
		return false
	}
	endsDatedHistory := current.date != "" && fold(text[word.End:]) == ""
	dated := next.date != "" || endsDatedHistory
	isLaterStep := afterTimeWord || namesSuccessor || dated || next.final
	return isLaterStep && next.follows(current)
}
