package interview

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/text/prose"
)

// Turn says who sent a comment or ticked a box, and what they could have seen.
type Turn struct {
	By adr.Person
	// Writer is false for a pull request's author who cannot write to the repository.
	// Commands from anyone else are never run.
	Writer bool
	// Seen is the newest revision of the table that the person could have read.
	Seen int
	// SawListing says that the person may have read rows that the table has not come
	// to yet, since `adrbot check` lists them all under the same numbers.
	SawListing bool
	// Order places the turn among others, which can arrive out of order. It is
	// 0 where that is not known.
	Order int64
	Log   Log
	// Description is that of the row which a `why` or a `set … cost` is about.
	Description Description
}

// quote makes a person's words fit for a record, or refuses them.
func (t Turn) quote(typed string) (adr.Quote, error) {
	if !t.Writer && utf8.RuneCountInString(typed) > MaxSuggestion {
		return adr.Quote{}, Refuse("A suggestion can have at most %d characters. Please shorten it.", MaxSuggestion)
	}
	q, err := adr.Answer(t.By, typed)
	if err != nil {
		return q, Refuse("I could not use that text: %s.", prose.Literal(err.Error()))
	}
	return q, nil
}

// Log is what answering needs to know of the repository. It uses [Refuse] for
// what the person got wrong.
type Log interface {
	// Record finds a merged record by its number or label, preferring the log in dir.
	Record(dir, label string) (record adr.Record, inDir string, err error)
	// Sections lists what a template has to fill, or says why it cannot be used.
	Sections(dir, framework string) ([]string, error)
}

// Outcome is what came of a command.
type Outcome struct {
	Verb command.Verb `json:"verb,omitempty"`
	Rows []int        `json:"rows,omitempty"`
	// Recorded are those of the rows that this command made records of, and Unlisted
	// those that it answered from outside the table.
	Recorded []int `json:"recorded,omitempty"`
	Unlisted []int `json:"unlisted,omitempty"`
	// Fields names what `set` changed.
	Fields []string `json:"fields,omitempty"`
	// OnPull says that a scan read one pull request, and not the repository.
	OnPull bool `json:"on_pull,omitempty"`
	// Task is the id of the entry that the command asked for.
	Task string `json:"errand,omitempty"`
	// Guessed says that the words were no command. Offers are what they could mean.
	Guessed bool    `json:"guessed,omitempty"`
	Offers  []Offer `json:"offers,omitempty"`
	// Suggests says that the row's lettered sentences are to be listed.
	Suggests bool `json:"suggests,omitempty"`
	// Letters are the indexes of those to list.
	Letters []int `json:"letters,omitempty"`
	// Text is a finished answer, in Markdown.
	Text string `json:"text,omitempty"`
	// Problem says, in Markdown, why nothing changed and what would work.
	Problem string `json:"problem,omitempty"`
}

// refusal is a command that cannot be obeyed. It reads as sentences of Markdown.
type refusal struct {
	text string
	show []int // rows to show again
}

func (r *refusal) Error() string { return r.text }

// Refuse returns an error that is an answer to the person, in Markdown.
func Refuse(format string, args ...any) error { return &refusal{text: fmt.Sprintf(format, args...)} }

// Refused turns an error made by Refuse into the outcome of a command. Any
// other error is returned as it is.
func Refused(verb command.Verb, err error) (Outcome, error) {
	if r, ok := errors.AsType[*refusal](err); ok {
		return Outcome{Verb: verb, Problem: r.text, Rows: r.show}, nil
	}
	return Outcome{}, err
}

// Permitted returns the outcome of a command that cannot run at all: it did
// not parse, or the person may not give it.
func Permitted(cmd command.Command, writer bool) (Outcome, bool) {
	switch {
	case cmd.Problem != "":
		return Outcome{Problem: cmd.Problem}, false
	case !writer && cmd.Guess != nil:
		return Outcome{Problem: "One line is nearly a command, so I left it out. A command starts its line with `/adr`."}, false
	case !writer && !cmd.Verb.ForAuthors():
		return Outcome{Problem: fmt.Sprintf("`/adr %s` needs write access. As the author you can use %s.", cmd.Verb, verbsForAuthors())}, false
	}
	return Outcome{}, true
}

func verbsForAuthors() string {
	var verbs []string
	for _, spec := range command.Specs() {
		if spec.Verb.ForAuthors() {
			verbs = append(verbs, fmt.Sprintf("`/adr %s`", spec.Verb))
		}
	}
	return strings.Join(verbs, " and ")
}

// Apply runs a permitted command that concerns only the table. It takes effect
// whole, or not at all. An error is a failure to read the log.
func (c *Conversation) Apply(cmd command.Command, turn Turn) (Outcome, error) {
	out := Outcome{Verb: cmd.Verb}
	if cmd.Verb == command.Undo && len(cmd.Rows) == 0 {
		out.Task = c.undoTask()
		if out.Task != "" {
			return out, nil
		}
	}
	var rows []*Row
	var err error
	switch cmd.Verb {
	case command.More:
		rows = c.more()
	case command.Cancel:
		rows = c.Open()
	case command.FollowUp, command.Status:
		out.Task, err = c.addNote(cmd, turn)
	default:
		rows, err = c.selectRows(cmd, turn)
		recordedBefore := slices.DeleteFunc(slices.Clone(rows), func(r *Row) bool { return !r.forRecord() })
		out.Unlisted = Numbers(slices.DeleteFunc(slices.Clone(rows), func(r *Row) bool { return r.Answer != nil || r.Open() && r.OnShow }))
		if err == nil {
			err = c.changeInOrder(cmd, turn, rows)
		}
		out.Recorded = Numbers(slices.DeleteFunc(slices.Clone(rows), func(r *Row) bool { return !r.forRecord() || slices.Contains(recordedBefore, r) }))
		err = c.withEveryBlocker(err, cmd, turn)
	}
	if err != nil {
		return Refused(cmd.Verb, err)
	}
	out.Rows = Numbers(rows)
	if cmd.Verb == command.Set {
		out.Fields = []string{FieldOf(cmd)}
	}
	return out, nil
}

// changeInOrder runs a command unless a later comment has answered one of its rows.
// GitHub can deliver comments out of order.
func (c *Conversation) changeInOrder(cmd command.Command, turn Turn, rows []*Row) error {
	setsAnswer := cmd.Verb.Answers() || cmd.Verb == command.Undo
	if turn.Order == 0 || !turn.Writer || !setsAnswer {
		return c.change(cmd, turn, rows)
	}
	if i := slices.IndexFunc(rows, func(r *Row) bool { return r.LastOrder > turn.Order }); i >= 0 {
		return Refuse("This reached me after a later comment about row %d, so I left that one standing. To overrule it, send %s again.",
			rows[i].Number, Example(cmd.Verb, Numbers(rows)...))
	}
	err := c.change(cmd, turn, rows)
	for _, r := range rows {
		if err == nil || cmd.Verb == command.Undo { // the answer that it takes back may not have arrived yet
			r.LastOrder = turn.Order
		}
	}
	return err
}

// change runs a command on the rows that it was found to mean.
func (c *Conversation) change(cmd command.Command, turn Turn, rows []*Row) error {
	switch cmd.Verb {
	case command.Set:
		return c.set(rows[0], cmd, turn)
	case command.Combine:
		return c.combine(rows)
	case command.Undo:
		return c.undo(rows)
	case command.Distinct:
		return c.distinct(rows[0])
	case command.This:
		return c.promote(rows)
	case command.Pick:
		return c.pick(rows[0], cmd, turn)
	case command.Accept, command.Why, command.DontRemember, command.Later, command.Decline, command.Supersede:
		return c.answer(rows, cmd, turn)
	default:
		return fmt.Errorf("no code handles the command %q", cmd.Verb)
	}
}

// TableShows reports whether the table says all that a reply to some outcomes would.
func (c *Conversation) TableShows(outcomes []Outcome) bool {
	return !slices.ContainsFunc(outcomes, func(o Outcome) bool {
		aboutRows := o.Verb == command.New || o.Verb == command.Set || o.Verb.Answers() && !o.Suggests
		isFolded := slices.ContainsFunc(o.Rows, func(n int) bool { return c.Row(n).Aside.Class != "" })
		return !aboutRows || isFolded || o.Problem != ""
	})
}
