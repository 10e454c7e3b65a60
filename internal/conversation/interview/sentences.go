package interview

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
)

// This file finds sentences inside a record's passages, and cuts them out.

// sentencesTyped returns the sentences that a person has typed again, whole or in part.
// It is the zero Quote if no passage has the words.
func sentencesTyped(typed string, passages []adr.Quote) adr.Quote {
	holdsTyped := func(q adr.Quote) bool { return strings.Contains(looseText(q.Text()), looseText(typed)) }
	for _, q := range passages {
		isWhole := looseText(q.Text()) == looseText(typed)
		if holdsTyped(q) && (isWhole || len(strings.Fields(typed)) >= minSentenceWords) {
			return narrowest(q, holdsTyped)
		}
	}
	return adr.Quote{}
}

// looseText is a text without what people change when they type it again.
func looseText(text string) string {
	return strings.ToLower(strings.ReplaceAll(bareText(strings.Trim(text, `"“” `)), "`", ""))
}

// narrowest takes sentences off both ends of a passage, for as long as a test holds of the rest.
func narrowest(passage adr.Quote, holds func(adr.Quote) bool) adr.Quote {
	var tails []adr.Quote
	for _, sentence := range prose.Sentences(passage.Text(), prose.Span{End: len(passage.Text())}) {
		tails = append(tails, passage.From(sentence.Start))
	}
	for _, tail := range tails {
		if holds(tail) {
			passage = tail
		}
	}
	for _, tail := range slices.Backward(tails) {
		if head := passage.Before(tail); holds(head) {
			passage = head
		}
	}
	return passage
}

// without cuts some quotes out of some passages, and keeps what stood around them.
func without(passages, cuts []adr.Quote) []adr.Quote {
	for _, cut := range cuts {
		var rest []adr.Quote
		for _, q := range passages {
			rest = append(rest, q.Before(cut), q.After(cut))
		}
		passages = slices.DeleteFunc(rest, adr.Quote.IsZero)
	}
	return passages
}
