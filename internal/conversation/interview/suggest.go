package interview

import (
	"regexp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/text/prose"
)

const (
	// maxLettered is the most sentences that a row offers once a person has
	// pointed at its source.
	maxLettered = 12
	// minSentenceWords leaves out labels and sign-offs.
	minSentenceWords = 4
)

// Suggest answers a `why` that only points at the source. It adds the source's
// sentences to those that the row offers for `pick`. The source may be nil.
func (c *Conversation) Suggest(r *Row, source *adr.Source) (Outcome, error) {
	if err := checkUsable(r, command.Pick); err != nil {
		return Outcome{}, err
	}
	if r.Found.Kind == adr.FollowUp {
		return Outcome{}, Refuse("Row %d is a follow-up, which needs no reason. %s logs it.", r.Number, Example(command.Accept, r.Number))
	}
	for _, sentence := range quotableSentences(source) {
		lettered := r.Lettered()
		words := strings.TrimRight(sentence.Text(), ".!")
		isOffered := slices.ContainsFunc(lettered, func(l adr.Reason) bool { return strings.Contains(l.Quote.Text(), words) })
		if !isOffered && len(lettered) < maxLettered {
			r.Sentences = append(r.Sentences, sentence)
		}
	}
	if len(r.Lettered()) == 0 {
		return Outcome{}, Refuse("A record needs the reason itself, and I found no sentence there that I could quote. Send %s, or %s.",
			Example(command.Why, r.Number), Example(command.DontRemember, r.Number))
	}
	return Outcome{Verb: command.Why, Rows: []int{r.Number}, Suggests: true}, nil
}

// quotableSentences returns a source's sentences in order, without its checklists.
func quotableSentences(source *adr.Source) []adr.Quote {
	if source == nil {
		return nil
	}
	var quotes []adr.Quote
	doc := source.Doc()
	for block := range doc.All() {
		isTask := taskItem.MatchString(block.Lines.Of(doc.Text))
		if block.Kind != prose.Paragraph || isTask {
			continue
		}
		for _, span := range prose.Sentences(doc.Text, block.Span) {
			quote, err := source.Quote(span)
			if err == nil && len(strings.Fields(quote.Text())) >= minSentenceWords {
				quotes = append(quotes, quote)
			}
		}
	}
	return quotes
}

var taskItem = regexp.MustCompile(`^\s*[-*+] \[[ xX]\]`)
