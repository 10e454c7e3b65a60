package command

import "slices"

// Verb names a command.
type Verb string

// The verbs.
const (
	Accept       Verb = "accept"
	Why          Verb = "why"
	Pick         Verb = "pick"
	This         Verb = "this"
	DontRemember Verb = "dont-remember"
	Later        Verb = "later"
	Decline      Verb = "decline"
	Set          Verb = "set"
	Combine      Verb = "combine"
	Undo         Verb = "undo"
	Cancel       Verb = "cancel"
	Supersede    Verb = "supersede"
	Distinct     Verb = "distinct"
	FollowUp     Verb = "follow-up"
	Status       Verb = "status"
	New          Verb = "new"
	Scan         Verb = "scan"
	Check        Verb = "check"
	Reconsider   Verb = "reconsider"
	Find         Verb = "find"
	More         Verb = "more"
	Index        Verb = "index"
	Setup        Verb = "setup"
	Register     Verb = "register"
	Help         Verb = "help"
)

// specs is the one list of commands, in the order of the help.
var specs = []Spec{
	{
		Verb: Accept, Args: "[ROWS] [--framework NAME]", readers: []argReader{framework, rows, framework, nothingMore}, effect: answersRows, aliases: []string{"yes"},
		Summary: "Write records. Without rows: every ready row with a stated reason.",
	},
	{
		Verb: Why, Args: "[ROW] TEXT", readers: []argReader{oneRow, text}, effect: answersRows, forAuthors: true,
		Summary: "Write the record with this reason, as typed.",
	},
	{
		Verb: Pick, Args: "[ROW] LETTERS", readers: []argReader{oneRow, letters}, effect: answersRows,
		Summary: "Write the record with these lettered sentences as its reason. `none` drops every quoted reason.",
	},
	{
		Verb: DontRemember, Args: "[ROWS]", readers: []argReader{rows, nothingMore}, effect: answersRows, aliases: []string{"dontremember"},
		Summary: "Write the record, and say that the reason is not known.",
	},
	{
		Verb: Later, Args: "[ROWS]", readers: []argReader{rows, nothingMore}, effect: answersRows, aliases: []string{"skip"},
		Summary: "Put off until later. `skip` does the same.",
	},
	{
		Verb: Decline, Args: "[ROWS] [TEXT]", readers: []argReader{rows, optionalText}, effect: answersRows, aliases: []string{"no"},
		Summary: "Do not log this, and do not propose it again.",
	},
	{
		Verb: Set, Args: "ROW FIELD TEXT", readers: []argReader{oneRow, word, text}, effect: editsRows, forAuthors: true,
		Summary: "Correct or add the `title`, `chosen`, `over` (what lost), `context`, `cost`, `paths` (what it governs), or a section of the template. Move a passage such as `p2` to one, or `omit` it.",
	},
	{
		Verb: Combine, Args: "ROWS", readers: []argReader{rows, nothingMore}, effect: editsRows,
		Summary: "Make these rows one record.",
	},
	{
		Verb: Undo, Args: "[ROWS]", readers: []argReader{rows, nothingMore}, effect: editsRows,
		Summary: "Take an answer back, until its record is merged.",
	},
	{Verb: Cancel, Summary: "Print the would-be records and write nothing."},
	{
		Verb: Supersede, Args: "ROW NUMBER TEXT", readers: []argReader{oneRow, record, text}, effect: answersRows, aliases: []string{"supercede"},
		Summary: "Write the record and supersede record NUMBER, or several: `3,4`. TEXT says why it changed now.",
	},
	{
		Verb: Distinct, Args: "ROW", readers: []argReader{oneRow, nothingMore}, effect: editsRows,
		Summary: "This row is not the duplicate or supersession that it was taken for.",
	},
	{
		Verb: FollowUp, Args: "NUMBER TRIGGER TEXT", readers: []argReader{record, word, text}, aliases: []string{"followup"},
		Summary: "Add a dated note to a record. TRIGGER is `consequence`, `scope`, `premise` or `drift`.",
	},
	{
		Verb: Status, Args: "NUMBER accepted|deprecated", readers: []argReader{record, word, nothingMore},
		Summary: "Change a record's status.",
	},
	{
		Verb: New, Args: "TEXT", readers: []argReader{text},
		Summary: "Log a decision that was just made: a sentence, or labelled lines.",
	},
	{
		Verb: This, Args: "[ROWS]", readers: []argReader{rows, nothingMore},
		Summary: "This pull request is a decision, or these possible rows are: put them in the table.",
	},
	{
		Verb: Scan, Args: "[--since DATE] [--limit N]", readers: []argReader{bounds},
		Summary: "Mine this pull request again; on an issue, the whole repository, or only its recent or best decisions.",
	},
	{
		Verb: Check, readers: []argReader{bounds},
		Summary: "Report what a scan and the linter find, and change nothing.",
	},
	{
		Verb: Reconsider, readers: []argReader{bounds},
		Summary: "Scan, and ignore the ledger this once.",
	},
	{
		Verb: Find, Args: "TEXT", readers: []argReader{text},
		Summary: "Search the log.",
	},
	{Verb: More, Summary: "Show the next rows of a long table."},
	{Verb: Index, Summary: "Rebuild the index."},
	{Verb: Setup, Summary: "Add the log's folder, with a README, a template and the index."},
	{Verb: Register, Summary: "Tell coding agents how the log is kept, in `CLAUDE.md` or `AGENTS.md`."},
	{Verb: Help, Summary: "List the commands."},
}

// Spec describes a command.
type Spec struct {
	Verb    Verb
	Args    string // as the help shows them
	Summary string

	readers    []argReader // read the arguments, in order
	effect     effect
	forAuthors bool
	aliases    []string
}

// effect is what a command does to the rows that it names.
type effect int

const (
	answersRows effect = iota + 1 // it decides what is written for them
	editsRows                     // it changes them, and they may stay open
)

// Specs lists every command, in the order of the help.
func Specs() []Spec { return slices.Clone(specs) }

// specOf finds a command by its verb or an alias.
func specOf(name string) (Spec, bool) {
	for _, s := range specs {
		if name == string(s.Verb) || slices.Contains(s.aliases, name) {
			return s, true
		}
	}
	return Spec{}, false
}

// Usage is the command as the help shows it.
func (s Spec) Usage() string {
	if s.Args == "" {
		return "/adr " + string(s.Verb)
	}
	return "/adr " + string(s.Verb) + " " + s.Args
}

func (v Verb) spec() Spec {
	s, _ := specOf(string(v))
	return s
}

// ForAuthors reports whether a pull request's author may use the verb without
// write access.
func (v Verb) ForAuthors() bool { return v.spec().forAuthors }

// Answers reports whether the verb answers a row: it decides whether a record
// or a line in the ledger is written.
func (v Verb) Answers() bool { return v.spec().effect == answersRows }

// ChangesRows reports whether the verb answers or edits rows. The reply then
// says how each of them stands.
func (v Verb) ChangesRows() bool { return v.spec().effect != 0 }
