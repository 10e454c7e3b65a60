package adr

// Entry is one thing that a conversation wants written to a log. Exactly one of Draft,
// LedgerItem, Note and Chore is set.
type Entry struct {
	ID     string `json:"id"` // unique in its conversation
	Thread int    `json:"thread,omitempty"`
	Log    string `json:"log"` // the log's folder or file

	Draft      *Draft      `json:"draft,omitempty"`
	LedgerItem *LedgerItem `json:"parked,omitempty"`
	Note       *Note       `json:"note,omitempty"`
	Chore      Chore       `json:"chore,omitempty"`

	// Listed holds the claims under which the ledger may list a draft's
	// candidates, from before anyone retitled or combined them.
	Listed []string `json:"listed,omitempty"`
}

// Title names the entry in a message, as inline Markdown.
func (e Entry) Title() string {
	switch {
	case e.Draft != nil:
		return e.Draft.Candidate.Title
	case e.LedgerItem != nil:
		return e.LedgerItem.Candidate.Title
	case e.Note != nil:
		return "Follow-up to " + e.Note.Record.Label
	}
	return "`/adr " + string(e.Chore) + "`"
}

// LedgerItem is an item for the ledger.
type LedgerItem struct {
	Candidate Candidate `json:"candidate"`
	Class     Class     `json:"class"`
	Date      Date      `json:"date"`
	Gate      string    `json:"gate,omitempty"` // adrbot's words for why it is not logged
	By        string    `json:"by,omitempty"`   // who sent it to the ledger; empty if a gate did
	Because   Quote     `json:"because,omitzero"`
}

// Note is a follow-up to a merged record, and perhaps a new status for it.
type Note struct {
	Record   Ref      `json:"record"`
	Trigger  Trigger  `json:"trigger,omitempty"`
	Text     []Quote  `json:"text,omitempty"`
	Evidence Citation `json:"evidence"`
	Status   Status   `json:"status,omitempty"`
	By       Person   `json:"by"`
}

// Chore is upkeep of the log that records no decision.
type Chore string

// The chores.
const (
	RebuildIndex Chore = "index"
	RefreshIndex Chore = "refresh" // only where there is one already
	SetUp        Chore = "setup"
	Register     Chore = "register"
)

// Stage is how far an entry has come.
type Stage string

// The stages. An entry that is not written yet has none.
const (
	Held    Stage = "held"    // waits for another pull request to merge
	Written Stage = "written" // on a branch, or in the work tree
	Merged  Stage = "merged"  // on the default branch
	// Abandoned says that a person closed its pull request, or deleted its file.
	Abandoned Stage = "abandoned"
)

// Progress says what became of an entry.
type Progress struct {
	Stage  Stage  `json:"stage,omitempty"`
	Pull   int    `json:"pull,omitempty"`   // that holds it, or that it waits for
	Branch string `json:"branch,omitempty"` // where its file can be read
	File   Ref    `json:"file,omitzero"`    // its record, or the ledger
	// Unopened says that a person must open the pull request, since a workflow may not.
	Unopened bool `json:"unopened,omitempty"`
	// Fixed says why it can no longer be changed from the conversation.
	Fixed string `json:"fixed,omitempty"`
	// Problem says why it is not written. The answer is kept, and tried again.
	Problem string `json:"problem,omitempty"`
	// Remark is something that the person should know about how it was written.
	Remark string `json:"remark,omitempty"`
}
