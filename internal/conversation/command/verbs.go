// Package command is the grammar of /adr comments. The list of verbs is data,
// so the parser, the help and the manual cannot disagree.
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

// ForAuthors reports whether a pull request's author may use the verb without
// write access.
func (v Verb) ForAuthors() bool { return v == Why || v == Set }

// Answers reports whether the verb settles a row.
func (v Verb) Answers() bool {
	return slices.Contains([]Verb{Accept, Why, Pick, DontRemember, Later, Decline, Supersede}, v)
}

// Spec describes a command.
type Spec struct {
	Verb    Verb
	Args    string // as the help shows them
	Summary string

	aliases []string
	parts   []part
}

// Usage is the command as the help shows it.
func (s Spec) Usage() string {
	if s.Args == "" {
		return "/adr " + string(s.Verb)
	}
	return "/adr " + string(s.Verb) + " " + s.Args
}

// Specs lists every command, in the order of the help.
func Specs() []Spec {
	return []Spec{
		{Accept, "[ROWS] [--framework NAME]", "Write records. Without rows: every ready row with a stated reason.", []string{"yes"}, []part{framework, rows, framework, nothingMore}},
		{Why, "[ROW] TEXT", "Write the record with this reason, as typed.", nil, []part{oneRow, text}},
		{Pick, "[ROW] LETTERS", "Write the record with these lettered sentences as its reason. `none` drops every quoted reason.", nil, []part{oneRow, letters}},
		{DontRemember, "[ROWS]", "Write the record, and say that the reason is not known.", []string{"dontremember"}, []part{rows, nothingMore}},
		{Later, "[ROWS]", "Put off until later. `skip` does the same.", []string{"skip"}, []part{rows, nothingMore}},
		{Decline, "[ROWS] [TEXT]", "Do not log this, and do not propose it again.", []string{"no"}, []part{rows, optionalText}},
		{Set, "ROW FIELD TEXT", "Correct or add the `title`, `chosen`, `over` (what lost), `context`, `cost`, `paths` (what it governs), or a section of the template.", nil, []part{oneRow, word, text}},
		{Combine, "ROWS", "Make these rows one record.", nil, []part{rows, nothingMore}},
		{Undo, "[ROWS]", "Take an answer back, until its record is merged.", nil, []part{rows, nothingMore}},
		{Cancel, "", "Print the would-be records and write nothing.", nil, nil},
		{Supersede, "ROW NUMBER TEXT", "Write the record and supersede record NUMBER, or several: `3,4`. TEXT says why it changed now.", []string{"supercede"}, []part{oneRow, record, text}},
		{Distinct, "ROW", "This row is not the duplicate or supersession that it was taken for.", nil, []part{oneRow, nothingMore}},
		{FollowUp, "NUMBER TRIGGER TEXT", "Add a dated note to a record. TRIGGER is `consequence`, `scope`, `premise` or `drift`.", []string{"followup"}, []part{record, word, text}},
		{Status, "NUMBER accepted|deprecated", "Change a record's status.", nil, []part{record, word, nothingMore}},
		{New, "TEXT", "Log a decision that was just made: a sentence, or labelled lines.", nil, []part{text}},
		{This, "[ROWS]", "This pull request is a decision, or these possible rows are: put them in the table.", nil, []part{rows, nothingMore}},
		{Scan, "[--since DATE] [--limit N]", "Mine this pull request again; on an issue, the whole repository, or only its recent or best decisions.", nil, []part{bounds}},
		{Check, "", "Report what a scan and the linter find, and change nothing.", nil, []part{bounds}},
		{Reconsider, "", "Scan, and ignore the ledger this once.", nil, []part{bounds}},
		{Find, "TEXT", "Search the log.", nil, []part{text}},
		{More, "", "Show the next rows of a long table.", nil, nil},
		{Index, "", "Rebuild the index.", nil, nil},
		{Setup, "", "Add the log's folder, with a README, a template and the index.", nil, nil},
		{Register, "", "Tell coding agents how the log is kept, in `CLAUDE.md` or `AGENTS.md`.", nil, nil},
		{Help, "", "List the commands.", nil, nil},
	}
}
