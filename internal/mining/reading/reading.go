package reading

import "adrbot/internal/adr"

// Level is how a unit is shown.
type Level int

// The levels.
const (
	Neither  Level = iota // a change leaves no trace, and an offered item goes to the ledger
	Possible              // listed, folded, and never the cause of a comment
	Sure                  // a row of the table
)

func (l Level) String() string { return [...]string{"neither", "possible", "sure"}[l] }

// Reading is a reader's verdict on a unit, and where it found each part of the
// decision. Apart from names, it holds no words.
type Reading struct {
	Reader  string // its name and version
	ByModel bool
	Score   int // in thousandths
	Level   Level
	// Overruled says, if it is set, how a person made the unit sure whatever its score.
	Overruled string
	// ByPerson says that it was marked or spelled out, which binds every reader.
	ByPerson bool
	// Note says why a unit was not raised, for the ledger.
	Note    string
	Signals []adr.Signal
	Policy  adr.Policy

	// Title and Claim are in the source's words. A unit that holds several
	// decisions tells them apart by Part.
	Title string
	Claim adr.Claim
	Part  string
	// Guess is a loser that the source does not name. It is only ever asked about.
	Guess string
	// Repeats and Reverses name a standing record, if the reader compared it with any.
	Repeats, Reverses *adr.Ref
	// Excerpt, if set, is the source's words that put this decision.
	Excerpt string

	// Reasons are asserted. Suggestions are only offered, best first.
	Reasons, Suggestions   []Pointer
	Context, Detail, Costs []Pointer
	// PossibleCosts are only offered, and Spares are quoted only around a reason that is picked.
	PossibleCosts, Spares []Pointer
	// Facts are what the diff shows of the options.
	Facts []adr.Quote
	// References send their reader elsewhere, and Paths are what the decision governs.
	References []adr.Quote
	Paths      []string
	// Incidental says that the unit is a change about something else, or about more.
	Incidental bool
}
