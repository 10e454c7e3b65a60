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

// Shelf holds the standing records, and finds those nearest to a text.
type Shelf struct {
	records []adr.Record
	// postings lists, for each stem, the records that have it.
	postings map[string][]posting
}

type posting struct {
	record int
	weight float64
}

// NewShelf indexes the records that stand and can be read.
func NewShelf(records []adr.Record) *Shelf {
	const inTitle, maxRead = 3, 1500
	s := &Shelf{postings: map[string][]posting{}}
	for _, r := range records {
		if !r.Stands() || r.Unreadable != "" {
			continue
		}
		title := stems(r.Title)
		for stem := range stems(r.Title + " " + clip(r.Decision, maxRead) + " " + clip(r.Context, maxRead) + " " + clip(r.Consequences, maxRead)) {
			p := posting{len(s.records), 1}
			if title[stem] {
				p.weight = inTitle
			}
			s.postings[stem] = append(s.postings[stem], p)
		}
		s.records = append(s.records, r)
	}
	return s
}

var citation = lazy.Regexp(`(?i)(?:\badr[- #]?|\b(?:decisions|adrs?)/(?:adr-)?)(\d{1,6})\b`)

// Cites reports whether a text names one of the records by its number.
func (s *Shelf) Cites(text string) bool { return len(s.cited(text)) > 0 }

func (s *Shelf) cited(text string) []int {
	if s == nil || len(s.records) == 0 {
		return nil
	}
	var found []int
	for _, m := range citation().FindAllStringSubmatch(text, maxRecords) {
		number, _ := strconv.Atoi(m[1]) // six digits always fit
		if i := slices.IndexFunc(s.records, func(r adr.Record) bool { return r.Numbered && r.Number == number }); i >= 0 {
			found = append(found, i)
		}
	}
	return found
}

// nearest returns the records that share the rarest words with any of some texts.
// One that a text cites comes first.
func (s *Shelf) nearest(texts []string) []adr.Record {
	if s == nil {
		return nil
	}
	best := map[int]int{} // in thousandths, so that the order of adding cannot matter
	for _, text := range texts {
		scores := map[int]int{}
		for stem := range stems(text) {
			rarity := math.Log(1 + float64(len(s.records))/float64(max(len(s.postings[stem]), 1)))
			for _, p := range s.postings[stem] {
				scores[p.record] += int(1000 * p.weight * rarity)
			}
		}
		for _, i := range s.cited(text) {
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
		near = append(near, s.records[i])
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
