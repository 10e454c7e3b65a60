package interview

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/text/prose"
)

// MaxLettered is the most sentences that a row offers once a person has
// pointed at its source: twice through the alphabet.
const MaxLettered = 2 * command.Alphabet

// Suggest answers a `why` that only points at the source. It adds the source's
// sentences to those that the row offers for `pick`.
func (c *Conversation) Suggest(r *Row, source Description) (Outcome, error) {
	if err := checkUsable(r, command.Pick); err != nil {
		return Outcome{}, err
	}
	if r.Found.Kind == adr.FollowUp {
		return Outcome{}, Refuse("Row %d is a follow-up, which needs no reason. %s logs it.", r.Number, Example(command.Accept, r.Number))
	}
	for _, sentence := range source.sentences() {
		lettered := r.Lettered()
		isOffered := slices.ContainsFunc(lettered, func(l adr.Reason) bool { return covers(l.Quote, sentence) })
		if !isOffered && len(lettered) < MaxLettered {
			r.Sentences = append(r.Sentences, sentence)
		}
	}
	if len(r.Lettered()) == 0 {
		return Outcome{}, Refuse("A record needs the reason itself, and I found no sentence there that I could quote. Send %s, or %s.",
			Example(command.Why, r.Number), Example(command.DontRemember, r.Number))
	}
	return Outcome{Verb: command.Why, Rows: []int{r.Number}, Suggests: true, Letters: source.order(r.Lettered())}, nil
}

// covers reports whether an offered quote is a sentence, but for a word such as "Because".
func covers(offered, sentence adr.Quote) bool {
	have, want := bareText(offered.Text()), bareText(sentence.Text())
	isMostOfIt := strings.Contains(want, have) && len(strings.Fields(want))-len(strings.Fields(have)) <= 1
	return strings.Contains(have, want) || isMostOfIt
}

// bareText puts a text on one line, without its closing mark.
func bareText(text string) string { return strings.TrimRight(prose.Flatten(text), ".!") }
