package interview

import (
	"regexp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

// Description is the text of the pull request or the commit behind a row. Either
// part may be nil.
type Description struct{ Title, Body *adr.Source }

// NewDescription parses a title and a body. One that is too large to read has nothing to quote.
func NewDescription(origin adr.Origin, title, body string) Description {
	var d Description
	if !strings.Contains(title, "…") { // GitHub cuts a long subject short when it makes a title of it
		d.Title, _ = adr.NewSource(origin, title)
	}
	d.Body, _ = adr.NewSource(origin, body)
	return d
}

func (d Description) parts() []*adr.Source {
	return slices.DeleteFunc([]*adr.Source{d.Title, d.Body}, func(s *adr.Source) bool { return s == nil })
}

// minSentenceWords leaves out labels and sign-offs.
const minSentenceWords = 4

// noProse matches an item of a checklist, a commit's trailers and a table that lost its shape.
var noProse = lazy.Regexp(`^\s*(?:[-*+] \[[ xX]\]|[A-Z][A-Za-z]+(?:-[A-Za-z]+)*-[Bb]y: |\|)`)

// sentences returns the title and then the body's sentences, without its checklists.
func (d Description) sentences() []adr.Quote {
	var quotes []adr.Quote
	add := func(source *adr.Source, span prose.Span) {
		quote, err := source.Quote(span)
		length := len(strings.Fields(quote.Text()))
		onlyLeadsIn := strings.HasSuffix(quote.Text(), ":") && length < 2*minSentenceWords
		if err == nil && length >= minSentenceWords && !onlyLeadsIn {
			quotes = append(quotes, quote)
		}
	}
	if d.Title != nil {
		add(d.Title, words.InTitle(d.Title.Doc().Text))
	}
	if d.Body == nil {
		return quotes
	}
	doc := d.Body.Doc()
	for block := range doc.All() {
		if block.Kind != prose.Paragraph || noProse().MatchString(block.Lines.Of(doc.Text)) {
			continue
		}
		for _, span := range prose.Sentences(doc.Text, block.Span) {
			add(d.Body, span)
		}
	}
	return quotes
}

// minTypedWords keeps a single word from passing for a quote.
const minTypedWords = 2

// quoteOf returns the sentence or clause of a row's sources that a person has typed, word
// for word. Letter case, line breaks, code marks and a closing full stop may differ.
func (d Description) quoteOf(typed string, r *Row) (adr.Reason, bool) {
	fields := strings.Fields(strings.ReplaceAll(strings.TrimRight(strings.Trim(typed, `"“” `), ".!"), "`", ""))
	if len(fields) < minTypedWords {
		return adr.Reason{}, false
	}
	known := r.Lettered()
	for _, quote := range slices.Concat(r.Found.Context, r.Found.Detail, r.Found.Costs) {
		known = append(known, adr.Reason{Quote: quote})
	}
	for _, reason := range known {
		isWritten := !reason.Quote.IsAnswer() && !reason.Quote.IsFact()
		if isWritten && strings.EqualFold(strings.ReplaceAll(bareText(reason.Quote.Text()), "`", ""), strings.Join(fields, " ")) {
			return reason, true
		}
	}
	quote, found := d.find(fields)
	return adr.Reason{Quote: quote}, found && !r.isAboutOtherWork(quote)
}

// isAboutOtherWork reports whether a row is incidental to its change, and some words of
// the change name neither of its options. They were not given at the time for this choice.
func (r *Row) isAboutOtherWork(q adr.Quote) bool {
	claim := r.Found.Claim
	if !r.Found.Incidental || r.Edits.Title != "" || len(claim.Rejected) == 0 {
		return false
	}
	names := func(option string) bool {
		name := strings.Trim(option, "`")
		if marked := "`" + name + "`"; strings.Contains(r.Found.Primary.Excerpt, marked) {
			return strings.Contains(q.Text(), marked) // without its marks, it may be an ordinary word
		}
		return words.Mentions(words.Lower(q.Text()), words.Lower(name))
	}
	return !names(claim.Chosen) && !slices.ContainsFunc(claim.Rejected, names)
}

// find quotes the first place where some words stand as a whole clause, or else the
// sentence that they are part of.
func (d Description) find(fields []string) (adr.Quote, bool) {
	escaped := make([]string, len(fields))
	for i, field := range fields {
		escaped[i] = "`?" // a code mark may stand before and after any character
		for _, r := range field {
			escaped[i] += regexp.QuoteMeta(string(r)) + "`?"
		}
	}
	pattern, err := regexp.Compile("(?i)" + strings.Join(escaped, `\s+`))
	if err != nil { // the words are too many, or no text
		return adr.Quote{}, false
	}
	for _, part := range d.parts() {
		for _, at := range pattern.FindAllStringIndex(part.Doc().Text, -1) {
			if quote, err := part.Quote(prose.Span{Start: at[0], End: at[1]}); err == nil {
				return quote, true
			}
		}
	}
	for _, sentence := range d.sentences() {
		at := pattern.FindStringIndex(sentence.Text())
		if at != nil && !justDenied().MatchString(sentence.Text()[:at[0]]) {
			return sentence, true
		}
	}
	return adr.Quote{}, false
}

// justDenied matches words that end in a denial of what follows, as "This is not because" does.
var justDenied = lazy.Regexp(`(?i)(?:\b(?:not|never|nor|no)|n['’]t)(?:\s+\S+){0,3}\s*$`)
