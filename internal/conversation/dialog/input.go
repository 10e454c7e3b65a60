package dialog

import (
	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
)

// Need is what must be read for the next step of a [Run]. It asks for one thing at most.
type Need struct {
	// Scan asks for the conversation's source to be mined.
	Scan *ScanRequest
	// Reread asks for a candidate's own source to be mined again, if it has changed.
	Reread *adr.Candidate
	// Description asks for the pull request's description or the commit message
	// behind a candidate.
	Description *adr.Candidate
	// Optional says that the step can do without a Description that cannot be read.
	Optional bool
}

// ScanRequest says how to mine a conversation's source.
type ScanRequest struct {
	// Verb is the command that asks. For `this` and `new`, a pull request is read as
	// a decision whatever its score, merged or not.
	Verb command.Verb
	// Bounds narrow a scan of the whole repository.
	Bounds adr.Bounds
}

// Input is what was read for a [Need].
type Input struct {
	// Scan answers both a Scan and a Reread.
	Scan Scan
	// Description is empty if the candidate has none.
	Description interview.Description
}

// Scan is the result of mining a source.
type Scan struct {
	Status ScanStatus
	Found  adr.Findings
	// Near are the files that a merged pull request changed.
	Near []string
	// Gone holds the keys of the rows whose words the pull request no longer has.
	Gone map[string]bool
}

// ScanStatus says whether a [Scan] has findings, and why not.
type ScanStatus int

// The statuses.
const (
	// Mined has findings, though they may be empty.
	Mined ScanStatus = iota
	// Unchanged answers a Reread of a source that still says what it said.
	Unchanged
	// UnderWay goes on in the background, and reports by itself when it is done.
	UnderWay
	// Busy was not started, since it would take the place of one that is under way.
	Busy
	// NotMerged is of a pull request that is not on the default branch.
	NotMerged
)
