package lookup

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"adrbot/internal/decisionlog/record"
)

// Search is the answer to a question.
type Search struct {
	// Hits are the best records, the best first, and More counts the others that match.
	Hits []Hit
	More int
	// Unmatched are the question's words that no record has.
	Unmatched []string
	// OnlyCommon says that records have some of its other words, but that those
	// are too common to be what it asks about.
	OnlyCommon bool
}

// Hit is a record that a search found.
type Hit struct {
	*Record
	// Passage is the one that answers best, as inline Markdown. It may be empty.
	// Under is its heading, unless that is one that every record has.
	Passage, Under string

	score float64
	// inText and inTitle count each of the question's terms.
	inText, inTitle []tally
}

const (
	maxHits = 10
	// maxRead is how many of the best records are read passage by passage.
	maxRead = 15

	// These are BM25's k1 and b.
	saturation, lengthPenalty = 1.2, 0.6
	// A term adds this much of its rarity if it is in the title, in the best
	// passage, or where the record says what it is about.
	titleWeight, passageWeight, subjectWeight = 1.5, 0.5, 0.8
	// Two terms that stand together, as they did in the question, add this much of their rarity as a pair.
	pairWeight = 0.5
	// An everyday word may be rare in a small log by chance, so it counts for less.
	commonWeight = 0.7
	// retiredWeight puts a record that no longer stands behind its successor.
	retiredWeight = 0.7
	// A record with less than this share of the best score is not listed.
	minShare = 0.4
)

// search is one question being put to the records.
type search struct {
	*matcher
	// rarity is each term's inverse document frequency, and 0 if no record has it.
	rarity []float64
	// particular says of each term that it names something, and that few records have it.
	particular []bool
	missing    []term
}

// Find ranks the records by how well they answer a question, with BM25. A
// question that is a record's number or label finds that record.
func (c *Catalog) Find(question string) Search {
	var found Search
	for _, r := range c.Named(question) {
		found.Hits = append(found.Hits, Hit{Record: r})
	}
	terms := readQuery(question)
	if len(found.Hits) > 0 || len(terms) == 0 {
		return found
	}
	s := &search{matcher: newMatcher(terms)}
	hits := s.score(c.Records)
	for _, t := range s.missing {
		found.Unmatched = append(found.Unmatched, t.typed)
	}
	if !slices.ContainsFunc(hits, s.isOnSubject) {
		found.OnlyCommon = len(hits) > 0
		return found
	}
	if slices.ContainsFunc(s.missing, term.isProperName) {
		hits = slices.DeleteFunc(hits, func(h Hit) bool { return !s.isOnSubject(h) })
	}
	best := func(a, b Hit) int { return cmp.Compare(b.score, a.score) }
	slices.SortStableFunc(hits, best)
	least := minShare * hits[0].score
	hits = slices.DeleteFunc(hits, func(h Hit) bool { return h.score < least })
	read := hits[:min(len(hits), maxRead)]
	for i := range read {
		passage, held := s.answer(read[i].Record)
		read[i].Passage = passage.Text
		if record.HeadingTopic(passage.under) == record.HeadingTopic("") && !strings.Contains(passage.under, read[i].Title) {
			read[i].Under = passage.under
		}
		read[i].score += (passageWeight*held + subjectWeight*s.held(read[i].subject(), "")) * standingWeight(read[i].Record)
	}
	slices.SortStableFunc(read, best)
	found.Hits = hits[:min(len(hits), maxHits)]
	found.More = len(hits) - len(found.Hits)
	return found
}

// score returns the records that have any term, the newest first.
func (s *search) score(records []*Record) []Hit {
	hits := make([]Hit, 0, len(records))
	// For each term, holders counts the records that have it.
	holders, length := make([]tally, len(s.terms)), 0
	for _, h := range slices.Backward(countAll(s.terms, records)) {
		hasAny := false
		for i, t := range h.inText {
			holders[i].same += min(t.same+h.inTitle[i].same, 1)
			holders[i].akin += min(t.akin+t.part+h.inTitle[i].akin, 1)
			holders[i].paired += min(t.paired, 1)
			hasAny = hasAny || h.has(i)
		}
		length += len(h.Text)
		if hasAny && h.Unreadable == "" {
			hits = append(hits, h)
		}
	}
	s.weighTerms(holders, len(records))
	for n := range hits {
		h := &hits[n]
		damping := saturation * (1 - lengthPenalty + lengthPenalty*float64(len(h.Text)*len(records))/float64(length))
		saturated := func(frequency float64) float64 { return frequency * (saturation + 1) / (frequency + damping) }
		for i, t := range h.inText {
			h.score += s.rarity[i] * (saturated(t.frequency()) + titleWeight*h.inTitle[i].presence())
			h.score += pairWeight * rarity(holders[i].paired, len(records)) * saturated(float64(t.paired))
		}
		h.score *= standingWeight(h.Record)
	}
	return hits
}

// countAll counts some terms in each record, on every core.
func countAll(terms []term, records []*Record) []Hit {
	counted := make([]Hit, len(records))
	var wg sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for first := range workers {
		wg.Go(func() {
			m := newMatcher(terms)
			for i := first; i < len(records); i += workers {
				r := records[i]
				counted[i] = Hit{Record: r, inText: m.count(r.Text), inTitle: m.count(r.Title + " " + r.Slug)}
			}
		})
	}
	wg.Wait()
	return counted
}

func (h Hit) has(term int) bool { return h.inText[term].presence()+h.inTitle[term].presence() > 0 }

// rarity is BM25's inverse document frequency.
func rarity(holders, records int) float64 {
	return math.Log(1 + (float64(records-holders)+0.5)/(float64(holders)+0.5))
}

func standingWeight(r *Record) float64 {
	if r.Stands() {
		return 1
	}
	return retiredWeight
}

// weighTerms goes by how many of the records have each term.
func (s *search) weighTerms(holders []tally, records int) {
	s.rarity, s.particular = make([]float64, len(s.terms)), make([]bool, len(s.terms))
	found := map[string]bool{}
	for i, t := range s.terms {
		// A word is less rare than it seems if many records say the same in other words.
		count := cmp.Or(max(holders[i].same, holders[i].akin/2), holders[i].akin)
		if count == 0 {
			continue
		}
		found[t.typed], s.rarity[i] = true, rarity(count, records)
		if t.unspaced { // a long word has many pairs, and is still one word
			s.rarity[i] *= min(2/float64(utf8.RuneCountInString(t.typed)-1), 1)
		} else if isCommon(t.word) && t.typed == t.word {
			s.rarity[i] *= commonWeight
		}
		s.particular[i] = t.technology != "" || (t.isProperName() || isName(t.word)) && cmp.Or(holders[i].same, count) <= max(records/3, 2)
	}
	for _, t := range s.terms {
		if !found[t.typed] {
			s.missing, found[t.typed] = append(s.missing, t), true
		}
	}
}

// isOnSubject reports whether a record has enough of the question to be an answer to
// it. When the question names something that no record does, everyday words are
// not enough.
func (s *search) isOnSubject(h Hit) bool {
	matched, titled := 0, 0
	var held, all float64
	for i := range s.terms {
		all += s.rarity[i]
		if s.particular[i] && h.has(i) {
			return true
		}
		if h.has(i) {
			matched, held = matched+1, held+s.rarity[i]
		}
		if h.inTitle[i].presence() > 0 {
			titled++
		}
	}
	switch {
	case 3*held < all || matched < len(s.missing) || slices.ContainsFunc(s.missing, term.isProperName):
		return false
	case slices.ContainsFunc(s.missing, func(t term) bool { return !isCommon(t.word) }):
		return titled >= 2 || matched >= 3
	}
	return true
}

// isProperName reports whether a term is surely a name, by its meaning or by how it was typed.
func (t term) isProperName() bool {
	return t.technology != "" || !isCommon(t.word) && t.typed != strings.ToLower(t.typed)
}
