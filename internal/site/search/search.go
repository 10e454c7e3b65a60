// Package search builds the index that the site's script searches.
//
// A page that is opened from disk may load scripts, but may not fetch data. So
// the index is cut into small scripts, and a search loads only those that hold
// its words. assets/search.js reads them, and must cut words as [Words] does.
package search

import (
	"iter"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Index maps each word to the records that hold it.
type Index struct {
	words   map[string]*postings
	records int
	size    int
}

// postings lists records in order. Each is its distance from the one before, in
// base 32 with the lowest digit first, and then the word's weight in it. A digit
// that is not the last has 32 added. Every number is one character of [digits].
type postings struct {
	encoded []byte
	last    int

	// These are of the record that is being added.
	count   int
	inTitle bool
}

const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

// Add adds the next record. Records are numbered from zero, in the order of adding.
func (x *Index) Add(title, text string) {
	if x.words == nil {
		x.words = map[string]*postings{}
	}
	var found []*postings
	note := func(word string) *postings {
		p := x.words[word]
		if p == nil {
			p = &postings{}
			x.words[strings.Clone(word)] = p
			x.size += len(word)
		}
		if p.count == 0 {
			found = append(found, p)
		}
		p.count++
		return p
	}
	for word := range Words(title) {
		note(word).inTitle = true
		// The first letter that is typed finds titles, and "7" finds "0007".
		_, width := utf8.DecodeRuneInString(word)
		note(word[:width])
		if bare := strings.TrimLeft(word, "0"); bare != "" && bare != word {
			note(bare).inTitle = true
		}
	}
	length := 0
	for word := range Words(text) {
		note(word)
		length++
	}
	for _, p := range found {
		p.add(x.records, length)
	}
	x.size += 2 * len(found)
	x.records++
}

// add closes a record of some length. The weight is BM25's, from 1 to 30, with
// 33 more for a word of the title.
func (p *postings) add(record, length int) {
	const usualLength = 500
	count := float64(p.count)
	weight := int(math.Ceil(30 * count / (count + 1.2*(0.25+0.75*float64(length)/usualLength))))
	if p.inTitle {
		weight += 33
	}
	distance := record - p.last
	for ; distance >= 32; distance /= 32 {
		p.encoded = append(p.encoded, digits[32+distance%32])
	}
	p.encoded = append(p.encoded, digits[distance], digits[weight])
	p.last, p.count, p.inTitle = record, 0, false
}

// Shards cuts the index into parts of about 32 kB. Words that start with the same
// two characters share a part, so one part answers for any longer prefix.
func (x *Index) Shards() []map[string]string {
	shards := make([]map[string]string, min(x.size/32_000+1, 499))
	for i := range shards {
		shards[i] = map[string]string{}
	}
	for word, p := range x.words {
		first, width := utf8.DecodeRuneInString(word)
		key := int(first) * 131
		if second, size := utf8.DecodeRuneInString(word[width:]); size > 0 {
			key += int(second)
		}
		shards[key%len(shards)][word] = string(p.encoded)
	}
	return shards
}

// longestWord is the most characters of a word that are kept.
const longestWord = 40

// Words cuts a text into words, in lower case and without accents. Chinese,
// Japanese and Thai have no spaces, so they give each character and each pair.
func Words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		text := fold(text) + " "
		start, length := 0, 0
		previous := -1 // where the last character starts, if it was of such a script
		for at, r := range text {
			unspaced := r >= 0x0e00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) || r == 'ー'
			inWord := !unspaced && (unicode.IsLetter(r) || unicode.IsNumber(r))
			isCutOff := inWord && length == longestWord
			isComplete := !inWord && length > 0 && length <= longestWord
			if (isCutOff || isComplete) && !yield(text[start:at]) {
				return
			}
			end := at + utf8.RuneLen(r)
			if unspaced && (!yield(text[at:end]) || previous >= 0 && !yield(text[previous:end])) {
				return
			}
			switch {
			case unspaced:
				previous, length = at, 0
			case !inWord:
				previous, length = -1, 0
			case length == 0:
				previous, start, length = -1, at, 1
			default:
				length++
			}
		}
	}
}

func fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= 0x300 && unicode.IsMark(r):
			return -1
		case r == 'ς':
			return 'σ' // only its place in a word tells them apart
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
}
