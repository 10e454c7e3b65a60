package adr

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"adrbot/internal/text/prose"
)

// Quote is text that may stand in a record's reasoning: an exact span of a
// permitted source, a person's answer, or a fact computed from git. The zero
// Quote holds nothing.
type Quote struct {
	text    string
	excerpt excerpt
}

// excerpt is all that a quote is made from, and is the form in which it is
// stored, so that loading runs the same checks as quoting.
type excerpt struct {
	Origin  Origin     `json:"origin"`
	Passage string     `json:"passage,omitempty"` // the source's lines around the span
	Offset  int        `json:"offset,omitempty"`  // of the passage in the source
	Span    prose.Span `json:"span"`              // in the source
	Fact    *fact      `json:"fact,omitempty"`
}

var errOutside = errors.New("the span is empty or outside its source")

func (e excerpt) quote() (Quote, error) {
	text, err := e.check()
	if err != nil {
		return Quote{}, fmt.Errorf("%s: %w", e.Origin.Name(), err)
	}
	return Quote{text, e}, nil
}

func (e excerpt) check() (string, error) {
	if e.Fact != nil {
		return e.Fact.sentence()
	}
	if !e.Origin.Tier.Reasons() {
		return "", fmt.Errorf("a tier %s source cannot supply reasoning", e.Origin.Tier)
	}
	if e.Origin.Place == InAnswer && e.Origin.Author == "" {
		return "", errors.New("an answer needs the person who gave it")
	}
	span := prose.Span{Start: e.Span.Start - e.Offset, End: e.Span.End - e.Offset}
	if span.Start < 0 || span.End > len(e.Passage) || span.Empty() || span.Trim(e.Passage).Empty() {
		return "", errOutside
	}
	if !utf8.ValidString(span.Of(e.Passage)) {
		return "", errors.New("the text is not valid UTF-8")
	}
	if cutsWord(e.Passage, span.Start) || cutsWord(e.Passage, span.End) {
		return "", errors.New("the span cuts a word")
	}
	return span.Of(e.Passage), nil
}

func cutsWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return inWord(before) && inWord(after)
}

// Person is someone answering adrbot, at one moment.
type Person struct {
	Login   string `json:"login"`
	Date    Date   `json:"date"`
	Number  int    `json:"number,omitempty"`  // the pull request or issue; 0 on the command line
	Comment int64  `json:"comment,omitempty"` // the comment that holds the answer
}

// Origin says where the person's answer stands.
func (p Person) Origin() Origin {
	return Origin{Place: InAnswer, Tier: TierS, Number: p.Number, Comment: p.Comment, Author: p.Login, Date: p.Date}
}

// Answer quotes what a person typed, whole.
func Answer(by Person, typed string) (Quote, error) {
	typed = strings.TrimSpace(typed)
	return excerpt{Origin: by.Origin(), Passage: typed, Span: prose.Span{End: len(typed)}}.quote()
}

// Text returns the quoted bytes, unescaped.
func (q Quote) Text() string { return q.text }

// Origin says where the quote stands.
func (q Quote) Origin() Origin { return q.excerpt.Origin }

// Span gives the quote's offsets in its source. It is empty for a fact.
func (q Quote) Span() prose.Span { return q.excerpt.Span }

// Around returns what stands before and after the quote, on its first and last lines.
func (q Quote) Around() (before, after string) {
	if q.IsFact() || q.IsZero() {
		return "", ""
	}
	e := q.excerpt
	return e.Passage[:e.Span.Start-e.Offset], e.Passage[e.Span.End-e.Offset:]
}

// Overlaps reports whether two quotes share some words of one source.
func (q Quote) Overlaps(other Quote) bool {
	return q.Origin() == other.Origin() && q.Span().Overlaps(other.Span())
}

// Contains reports whether another quote is a piece of q, or all of it.
func (q Quote) Contains(other Quote) bool {
	return q.Origin() == other.Origin() && q.Span().Contains(other.Span())
}

// Before returns what is left of q once a later quote, and all after it, is cut
// off. That is all of q if the two do not overlap, and the zero Quote if nothing is left.
func (q Quote) Before(later Quote) Quote {
	if q.IsFact() || !q.Overlaps(later) {
		return q
	}
	e := q.excerpt
	e.Span.End = e.Span.Start + len(strings.TrimSpace(q.text[:max(later.Span().Start-e.Span.Start, 0)]))
	rest, _ := e.quote() // it fails only where the span is empty
	return rest
}

// After returns what is left of q once an earlier quote, and all before it, is cut off.
// That is the zero Quote if the two do not overlap, or if nothing is left.
func (q Quote) After(earlier Quote) Quote {
	if q.IsFact() || !q.Overlaps(earlier) {
		return Quote{}
	}
	rest := q.text[min(earlier.Span().End-q.Span().Start, len(q.text)):]
	return q.From(len(q.text) - len(strings.TrimLeftFunc(rest, unicode.IsSpace)))
}

// From returns the end of q, from an offset in its text. It is the zero Quote if that is no quote.
func (q Quote) From(offset int) Quote {
	if q.IsFact() {
		return Quote{}
	}
	e := q.excerpt
	e.Span.Start += offset
	rest, _ := e.quote() // it fails only where the span is empty or cuts a word
	return rest
}

// IsZero reports whether q holds nothing.
func (q Quote) IsZero() bool { return q.text == "" }

// IsAnswer reports whether a person typed q to adrbot.
func (q Quote) IsAnswer() bool { return q.excerpt.Origin.Place == InAnswer }

// IsFact reports whether q was computed from git, and so is in adrbot's words.
func (q Quote) IsFact() bool { return q.excerpt.Fact != nil }

// StandsIn reports whether a later version of the source still holds the quote,
// with the rest of its lines.
func (q Quote) StandsIn(source string) bool {
	return strings.Contains(prose.Flatten(source), prose.Flatten(q.excerpt.Passage))
}

// Equal reports whether two quotes are the same words from the same place.
func (q Quote) Equal(o Quote) bool {
	return q.text == o.text && q.Origin() == o.Origin() && q.Span() == o.Span()
}

// MarshalJSON stores what the quote was made from, not the quote.
func (q Quote) MarshalJSON() ([]byte, error) {
	if q.IsZero() {
		return []byte("null"), nil
	}
	// JSON would change the length of a stray byte beside the span, and with
	// it the offsets.
	e := q.excerpt
	e.Passage = maskInvalid(e.Passage)
	return json.Marshal(e)
}

func maskInvalid(text string) string {
	masked := []byte(text)
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)) {
			masked[i] = '?'
		}
	}
	return string(masked)
}

// UnmarshalJSON makes the quote again, through the checks that first made it.
func (q *Quote) UnmarshalJSON(data []byte) (err error) {
	var e *excerpt
	if err := json.Unmarshal(data, &e); err != nil || e == nil {
		return err
	}
	*q, err = e.quote()
	return err
}

// FactFile returns the file that a fact is about, or "" for any other quote.
func (q Quote) FactFile() string {
	if !q.IsFact() {
		return ""
	}
	return q.excerpt.Fact.File
}
