package adr

import "adrbot/internal/text/prose"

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

// documentClaims open the claim of a row that stands for many items of one document.
var documentClaims = map[Class]string{BelowBar: "Minor items in ", Unshipped: "Unshipped plans in "}

// DocumentClaim is the claim of the row that covers all that the gates dropped
// from a document, in one class. It is empty for a class that no gate gives.
func DocumentClaim(class Class, path string) string {
	if documentClaims[class] == "" {
		return ""
	}
	return documentClaims[class] + prose.Literal(path)
}

// CoversDocument reports whether the row stands for many items of its document.
func (r LedgerRow) CoversDocument() bool {
	claim := DocumentClaim(r.Class, r.Anchor.Path)
	return claim != "" && r.Anchor.Path != "" && prose.Plain(r.Claim) == prose.Plain(claim)
}
