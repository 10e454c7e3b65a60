package interview

import (
	"fmt"
	"slices"
	"strconv"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
)

// keptOffers is how many offers a conversation remembers.
const keptOffers = 40

// Offer is a command that adrbot made of a person's plain words. It runs only
// when a writer ticks its box, and then counts as that person's comment.
type Offer struct {
	ID      string `json:"id"`
	Command string `json:"command"`
	// By, Seen and Order are those of the turn in which the words were written.
	By    adr.Person `json:"by"`
	Seen  int        `json:"seen,omitempty"`
	Order int64      `json:"order,omitempty"`
	Used  bool       `json:"used,omitempty"`
}

// Turn returns the turn in which the offer's command runs.
func (o Offer) Turn() Turn { return Turn{By: o.By, Seen: o.Seen, Order: o.Order} }

// Offer returns the offer with an id, or nil.
func (c *Conversation) Offer(id string) *Offer {
	i := slices.IndexFunc(c.Offers, func(o Offer) bool { return o.ID == id })
	if i < 0 {
		return nil
	}
	return &c.Offers[i]
}

// MakeOffers remembers some commands as offers to the person whose turn it is.
func (c *Conversation) MakeOffers(commands []string, turn Turn) []Offer {
	var offers []Offer
	for _, text := range commands {
		id := adr.Digest(strconv.FormatInt(turn.By.Comment, 10), text)
		offer := Offer{ID: id, Command: text, By: turn.By, Seen: turn.Seen, Order: turn.Order}
		offers = append(offers, offer)
		if c.Offer(id) == nil {
			c.Offers = append(c.Offers, offer)
		}
	}
	c.Offers = c.Offers[max(0, len(c.Offers)-keptOffers):]
	return offers
}

// CommandsFor returns the commands that a guess could mean: one for each open
// row that it could answer. Quoted are the rows whose questions the person
// quoted, if any.
func (c *Conversation) CommandsFor(guess command.Guess, quoted []*Row) []string {
	// A box must run exactly the one command that it shows.
	return slices.DeleteFunc(c.candidateCommands(guess, quoted), func(text string) bool { return len(command.Parse(text)) != 1 })
}

func (c *Conversation) candidateCommands(guess command.Guess, quoted []*Row) []string {
	if typed := command.Parse(guess.Typed); len(typed) > 0 {
		cmd := c.ReadNumber(typed[0])
		isPlainAnswer := slices.Contains([]command.Verb{command.Why, command.DontRemember, command.Later, command.Decline}, cmd.Verb) && !cmd.PointsAtSource
		needsRow := len(cmd.Rows) == 0 && len(c.likelyRows(cmd.Verb)) > 1
		if !isPlainAnswer || !needsRow {
			return []string{guess.Typed}
		}
		guess = command.Guess{Verb: cmd.Verb, Text: cmd.Text}
	}
	rows := quoted
	if len(rows) == 0 {
		rows, _ = c.Questions()
	}
	ready := c.Ready()
	var commands []string
	if guess.Verb == command.Accept && len(quoted) == 0 && len(ready) > 0 {
		commands = append(commands, "/adr accept "+Ranges(Numbers(ready)))
	} else if len(rows) == 0 || len(quoted) == 0 && guess.Verb != command.Why && guess.Verb != command.DontRemember {
		rows = c.Open()
	}
	for _, r := range rows {
		if text := c.commandFor(guess, r); text != "" && len(commands) < maxQuestions {
			commands = append(commands, text)
		}
	}
	return slices.Compact(commands)
}

// commandFor returns the command with which a guess answers one row, or "" if it cannot.
func (c *Conversation) commandFor(guess command.Guess, r *Row) string {
	lacks := c.Lacks(r)
	verb := fmt.Sprintf("%s %d", guess.Verb, r.Number)
	switch {
	case guess.Verb == command.Help:
		return ""
	case guess.Verb == command.Why && lacks&LacksWhyNow != 0:
		verb = fmt.Sprintf("supersede %d %s", r.Number, c.View(r).Record.Label)
	case guess.Verb == command.Why && lacks == LacksAlternative && !guess.IsReason():
		verb = fmt.Sprintf("set %d over", r.Number)
	case !c.fitsVerb(r, guess.Verb):
		return ""
	}
	if guess.Text == "" {
		return "/adr " + verb
	}
	return "/adr " + verb + " " + guess.Text
}
