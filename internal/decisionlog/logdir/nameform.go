package logdir

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
)

// nameForm is a way of naming records by two things at once, such as a date and a number.
type nameForm int

const (
	simple         nameForm = iota
	dateThenNumber          // 2026-03-02_007-use-pgx
	numberThenDate          // 007-2026-03-02-use-pgx
	yearThenNumber          // 2026-007-use-pgx, whose number is 2026007
	twoPartNumber           // 412-02-use-pgx, the second record of number 412
)

// nameFormOf says what a name would be if its slug's opening figures counted.
func nameFormOf(n record.Name) (nameForm, record.Name) {
	inner, found := n.Inner()
	switch {
	case !found || n.Letter != "":
	case n.Stamp != "" && inner.Numbered():
		return dateThenNumber, inner
	case n.Numbered() && inner.Stamp != "":
		return numberThenDate, inner
	case !n.Numbered() || len(inner.Digits) > 4:
	case len(n.Digits) == 4 && n.Number/100 == 20 && len(inner.Digits) > 1:
		return yearThenNumber, inner
	default:
		return twoPartNumber, inner
	}
	return simple, inner
}

// naming is the compound form that most of a log's names have.
type naming struct {
	form nameForm
	// outer and inner are the two halves of the newest such name.
	outer, inner record.Name
}

// namingOf learns from the names of a log's records, the oldest first.
func namingOf(records []adr.Record) naming {
	var labelled int
	inners, newest := map[nameForm][]record.Name{}, map[nameForm]record.Name{}
	for i := range records {
		if records[i].Label == "" {
			continue
		}
		labelled++
		if !opensWithDigit(records[i].Slug) {
			continue
		}
		n := record.ReadName(records[i].Path)
		if form, inner := nameFormOf(n); form != simple {
			inners[form], newest[form] = append(inners[form], inner), n
		}
	}
	for form, found := range inners {
		last := found[len(found)-1]
		common := 2*len(found) > labelled
		deliberate := len(found) > 2 || isPadded(last) || last.Stamp != ""
		if common && deliberate && (form != dateThenNumber || isSequence(found)) {
			return naming{form, newest[form], last}
		}
	}
	return naming{}
}

// opensWithDigit reports whether a slug may hold the second half of a compound name.
func opensWithDigit(slug string) bool { return slug != "" && '0' <= slug[0] && slug[0] <= '9' }

// isSequence tells record numbers from times of day, and from a count that
// starts again each day.
func isSequence(names []record.Name) bool {
	var numbers []int
	for _, n := range names {
		numbers = append(numbers, n.Number)
	}
	slices.Sort(numbers)
	distinct := len(slices.Compact(slices.Clone(numbers)))
	highest := numbers[len(numbers)-1]
	return 4*distinct >= 3*len(numbers) && highest <= 2*len(numbers)+plausibleGap
}

// read takes a file's name apart as this log means it.
func (g naming) read(file string) record.Name {
	n := record.ReadName(file)
	form, inner := nameFormOf(n)
	// Even among simple names, "0007.1" and "0007-01" are not record 7.
	plainlyTwoPart := form == twoPartNumber && (isPadded(inner) || n.Separator == ".")
	if form == simple || form != g.form && !plainlyTwoPart {
		return n
	}
	switch form {
	case dateThenNumber:
		n.Prefix, n.Stamp, n.Digits, n.Number = "", "", inner.Digits, inner.Number
	case numberThenDate:
		n.Date = inner.Date
	case yearThenNumber:
		n.Part, n.Number = n.Separator+inner.Digits, n.Number*g.perYear()+inner.Number
	default:
		n.Part = n.Separator + inner.Digits
	}
	n.Separator, n.Slug = inner.Separator, inner.Slug
	return n
}

// perYear is how many numbers a year has room for.
func (g naming) perYear() int { return int(math.Pow10(len(g.inner.Digits))) }

// rename gives the records what their names say in this log.
func (g naming) rename(records []adr.Record) {
	changed := false
	for i := range records {
		r := &records[i]
		if !opensWithDigit(r.Slug) {
			continue
		}
		name := g.read(r.Path)
		r.Number, r.Numbered, r.Label, r.Slug = name.Number, name.Numbered(), name.Label(), name.Slug
		r.Date, changed = cmp.Or(r.Date, name.Date), true
	}
	if changed {
		slices.SortStableFunc(records, func(a, b adr.Record) int { return compareRecords(&a, &b) })
	}
}

// paddedNumber writes a number, padded to a width, with the second part that a new
// record starts from.
func (g naming) paddedNumber(number, width int) string {
	second := len(g.inner.Digits)
	switch g.form {
	case yearThenNumber:
		return fmt.Sprintf("%d%s%0*d", number/g.perYear(), g.outer.Separator, second, number%g.perYear())
	case twoPartNumber:
		return fmt.Sprintf("%0*d%s%0*d", width, number, g.outer.Separator, second, 1)
	default:
		return fmt.Sprintf("%0*d", width, number)
	}
}

// inYear moves a number up to the first of a date's year, where numbers count by year.
func (g naming) inYear(number int, date adr.Date) int {
	day, err := time.Parse(time.DateOnly, string(date))
	if g.form != yearThenNumber || err != nil {
		return number
	}
	return max(number, day.Year()*g.perYear()+1)
}

// opening is what stands before the slug in the name of a new record.
func (g naming) opening(label string, date adr.Date) string {
	switch g.form {
	case dateThenNumber:
		return g.outer.Prefix + stampLike(g.outer.Stamp, date) + g.outer.Separator + label
	case numberThenDate:
		return label + g.outer.Separator + stampLike(g.inner.Stamp, date)
	default:
		return label
	}
}

// stampLike writes a date with the separators of another.
func stampLike(model string, date adr.Date) string {
	separator := strings.Trim(model[4:5], "0123456789")
	return strings.ReplaceAll(string(cmp.Or(date, "1970-01-01")), "-", separator)
}
