package adr

// Report says how a log differs once some entries are written: the body of the
// record pull request, and the last words of an interview.
type Report struct {
	Records []NewRecord
	Edits   []Edit
	Ledger  []LedgerChange
	// Other lists the remaining files that changed, the index among them.
	Other []string
	// Unwritten are the entries that could not be written.
	Unwritten []Unwritten
	Warnings  []string
}

// Empty reports whether nothing changed.
func (r Report) Empty() bool {
	return len(r.Records)+len(r.Edits)+len(r.Ledger)+len(r.Other) == 0
}

// Add appends the report of another log.
func (r *Report) Add(other Report) {
	r.Records = append(r.Records, other.Records...)
	r.Edits = append(r.Edits, other.Edits...)
	r.Ledger = append(r.Ledger, other.Ledger...)
	r.Other = append(r.Other, other.Other...)
	r.Unwritten = append(r.Unwritten, other.Unwritten...)
	r.Warnings = append(r.Warnings, other.Warnings...)
}

// NewRecord is a record that was added.
type NewRecord struct {
	Record Record
	Thread int // its conversation, if that is known
	Remark string
}

// Edit is a change to a merged record.
type Edit struct {
	Record    Record   // as it reads now
	Was       Status   // its status before
	FollowUps []string // those added
	Thread    int
}

// LedgerChange is a row that was added to the ledger, or changed.
type LedgerChange struct {
	Row    LedgerRow
	Thread int
}

// Unwritten is an entry that was refused.
type Unwritten struct {
	What, Why string
	Thread    int
}
