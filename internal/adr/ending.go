package adr

// Ending says how a decision from the past stopped holding.
type Ending struct {
	How      EndKind  `json:"how"`
	Evidence Citation `json:"evidence"`
	Date     Date     `json:"date,omitempty"`
	// Fact is what the diff showed, when what was chosen was removed.
	Fact Quote `json:"fact,omitzero"`

	// Successor is the statement of the decision that replaced it, and
	// SuccessorKey that candidate's key.
	Successor    string `json:"successor,omitempty"`
	SuccessorKey string `json:"successor_key,omitempty"`
	// Record is the successor's record, if the log had one.
	Record *Ref `json:"record,omitempty"`
}

// EndKind is a way in which a decision stops holding.
type EndKind string

// The ways.
const (
	EndReplaced EndKind = "replaced" // a later decision chose something else
	EndReverted EndKind = "reverted" // its change was taken back
	EndRemoved  EndKind = "removed"  // the package, tool or part that it chose has left the repository
)

// Status is the one that the decision's record gets.
func (e Ending) Status() Status {
	if e.How == EndReplaced {
		return Superseded
	}
	return Deprecated
}

// WithHistoryOf returns a candidate that was read again from its source alone, with
// what the whole history showed of the earlier reading.
func (c Candidate) WithHistoryOf(earlier Candidate) Candidate {
	if earlier.Ended != nil {
		c.Ended, c.Caution = earlier.Ended, earlier.Caution
	}
	c.Recurs, c.Position = earlier.Recurs, earlier.Position
	return c
}
