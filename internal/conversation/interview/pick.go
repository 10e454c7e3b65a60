package interview

import (
	"slices"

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

// Letter names a lettered sentence by its index.
func Letter(index int) string { return string(rune('a' + index)) }

// pick makes some lettered sentences the reason, and writes the record as `why`
// would. With none, the row only loses its quoted reasons, and is asked about again.
func (c *Conversation) pick(r *Row, cmd command.Command, turn Turn) error {
	lettered := r.Lettered()
	if len(lettered) == 0 || r.Found.Kind == adr.FollowUp {
		return Refuse("Row %d has no lettered sentences to pick from. Send %s.", r.Number, Example(command.Why, r.Number))
	}
	picked := &Picked{}
	for _, i := range cmd.Letters {
		if i >= len(lettered) {
			return Refuse("Row %d has no sentence %s; its last is %s. For example: `/adr pick %[1]d a`.", r.Number, Letter(i), Letter(len(lettered)-1))
		}
		lettered[i].PickedBy = turn.By.Login
		picked.Reasons = append(picked.Reasons, lettered[i])
	}
	r.Edits = r.Edits.with(Edits{By: turn.By.Login, Picked: picked})
	r.Waiting = r.Waiting.without(Edits{Reason: r.Waiting.Reason})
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
