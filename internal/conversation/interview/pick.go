package interview

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
)

// Picked is a person's choice among a row's lettered sentences.
type Picked struct {
	Reasons []adr.Reason `json:"reasons,omitempty"`
}

// Lettered returns the sentences that `pick` can name, from "a": the quoted
// reasons, then the suggestions. Picking does not change their letters.
func (r *Row) Lettered() []adr.Reason {
	lettered := slices.DeleteFunc(slices.Clone(r.Found.Reasons), func(reason adr.Reason) bool { return reason.Quote.IsAnswer() })
	for _, quote := range slices.Concat(r.Found.Suggestions, r.Sentences) {
		lettered = append(lettered, adr.Reason{Quote: quote})
	}
	return lettered
}

// LetterOf returns the index of a reason among the row's lettered sentences, or -1.
func (r *Row) LetterOf(reason adr.Reason) int {
	return slices.IndexFunc(r.Lettered(), func(l adr.Reason) bool { return l.Quote.Equal(reason.Quote) })
}

// Letter names a lettered sentence by its index. After "z" come "aa", "bb" and so on.
func Letter(index int) string {
	return strings.Repeat(string(rune('a'+index%command.Alphabet)), 1+index/command.Alphabet)
}

// pick makes some lettered sentences the reason, and writes the record as `why`
// would. With none, the row only loses its quoted reasons, and is asked about again.
func (c *Conversation) pick(r *Row, cmd command.Command, turn Turn) error {
	lettered := r.Lettered()
	if len(lettered) == 0 || r.Found.Kind == adr.FollowUp {
		return Refuse("Row %d has no lettered sentences to pick from. Send %s, or `/adr why %[1]d see the description` to list some.", r.Number, Example(command.Why, r.Number))
	}
	picked := &Picked{}
	for _, i := range cmd.Letters {
		if i >= len(lettered) {
			return Refuse("Row %d has no sentence %s; its last is %s. For example: `/adr pick %[1]d a`. `/adr why %[1]d see the description` lists them all.",
				r.Number, Letter(i), Letter(len(lettered)-1))
		}
		lettered[i].PickedBy = turn.By.Login
		picked.Reasons = append(picked.Reasons, lettered[i])
	}
	r.setPicked(picked, turn.By)
	switch {
	case len(picked.Reasons) == 0:
		r.reopen()
	case c.View(r).Kind == adr.Supersession: // only `supersede` writes that
	default:
		c.setAnswer(r, Answer{Verb: command.Pick, By: turn.By, Unfinished: c.Lacks(r)&(LacksAlternative|LacksLog) != 0})
	}
	c.putOnShow([]*Row{r})
	return nil
}

func (r *Row) setPicked(picked *Picked, by adr.Person) {
	r.Edits = r.Edits.with(Edits{By: by.Login, Picked: picked})
	r.Waiting = r.Waiting.without(Edits{Reason: r.Waiting.Reason})
}

// asPick turns a `why` that repeats the source's own words into a pick of them, so that
// the record quotes the source. Any other answer is returned as it is.
func (r *Row) asPick(a Answer, source Description) Answer {
	if a.Verb != command.Why {
		return a
	}
	reason, isQuote := source.quoteOf(a.Text.Text(), r)
	if !isQuote {
		return a
	}
	reason.PickedBy = a.By.Login
	r.setPicked(&Picked{Reasons: []adr.Reason{reason}}, a.By)
	a.Verb, a.Text = command.Pick, adr.Quote{}
	return a
}
