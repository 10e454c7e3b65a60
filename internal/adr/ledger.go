package adr

// Class says why an item is not in the log.
type Class string

// The classes. A duplicate is counted, and never written to the ledger.
const (
	BelowBar  Class = "below-bar"
	Declined  Class = "declined"
	Deferred  Class = "deferred"
	Unshipped Class = "unshipped"
	Duplicate Class = "duplicate"
)

// LedgerRow is one row of the table of items that were not logged. Its text is
// safe inline Markdown, with pipes not yet escaped.
type LedgerRow struct {
	Date     Date   `json:"date"`
	Claim    string `json:"claim"`
	Evidence string `json:"evidence"`
	Anchor   Anchor `json:"anchor"` // what Evidence points at
	Class    Class  `json:"class"`
	WhyNot   string `json:"why_not"`
}
