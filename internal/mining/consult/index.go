package consult

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// maxRecords is how many records one call is shown.
const maxRecords = 3

// RecordIndex holds the standing records, and finds those nearest to a text.
type RecordIndex struct {
	records []adr.Record
	// postings lists, for each stem, the records that have it.
	postings map[string][]posting
}

type posting struct {
	record int
	weight float64
}

// NewRecordIndex indexes the records that stand and can be read.
func NewRecordIndex(records []adr.Record) *RecordIndex {
	const inTitle, maxRead = 3, 1500
	x := &RecordIndex{postings: map[string][]posting{}}
	for _, r := range records {
		if !r.Stands() || r.Unreadable != "" {
			continue
		}
		title := stems(r.Title)
		for stem := range stems(r.Title + " " + clip(r.Decision, maxRead) + " " + clip(r.Context, maxRead) + " " + clip(r.Consequences, maxRead)) {
			p := posting{len(x.records), 1}
			if title[stem] {
				p.weight = inTitle
			}
			x.postings[stem] = append(x.postings[stem], p)
		}
		x.records = append(x.records, r)
	}
	return x
}

var citation = lazy.Regexp(`(?i)(?:\badr[- #]?|\b(?:decisions|adrs?)/(?:adr-)?)(\d{1,6})\b`)

// Cites reports whether a text names one of the records by its number.
func (x *RecordIndex) Cites(text string) bool { return len(x.cited(text)) > 0 }

func (x *RecordIndex) cited(text string) []int {
	if x == nil || len(x.records) == 0 {
		return nil
	}
	var found []int
	for _, m := range citation().FindAllStringSubmatch(text, maxRecords) {
		number, _ := strconv.Atoi(m[1]) // six digits always fit
		if i := slices.IndexFunc(x.records, func(r adr.Record) bool { return r.Numbered && r.Number == number }); i >= 0 {
			found = append(found, i)
		}
	}
	return found
}

// nearest returns the records that share the rarest words with any of some texts.
// One that a text cites comes first.
func (x *RecordIndex) nearest(texts []string) []adr.Record {
	if x == nil {
		return nil
	}
	best := map[int]int{} // in thousandths, so that the order of adding cannot matter
	for _, text := range texts {
		scores := map[int]int{}
		for stem := range stems(text) {
			rarity := math.Log(1 + float64(len(x.records))/float64(max(len(x.postings[stem]), 1)))
			for _, p := range x.postings[stem] {
				scores[p.record] += int(1000 * p.weight * rarity)
			}
		}
		for _, i := range x.cited(text) {
			scores[i] = math.MaxInt
		}
		for i, score := range scores {
			best[i] = max(best[i], score)
		}
	}
	var order []int
	for i := range best {
		order = append(order, i)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(best[b], best[a]), cmp.Compare(b, a)) })
	var near []adr.Record
	for _, i := range order[:min(len(order), maxRecords)] {
		near = append(near, x.records[i])
	}
	return near
}

// wordsOf returns a text's runs of letters and digits, in lower case.
func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) })
}

func stems(markdown string) map[string]bool {
	set := map[string]bool{}
	for _, word := range wordsOf(prose.Plain(markdown)) {
		if !english.IsStopWord(word) && !joining[word] {
			set[english.Stem(word, true)] = true
		}
	}
	return set
}
