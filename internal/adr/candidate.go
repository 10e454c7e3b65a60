package adr

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"adrbot/internal/text/prose"
)

// Claim is a decision reduced to what can be compared. Its parts are short
// phrases of inline Markdown, in the source's words.
type Claim struct {
	Subject  string   `json:"subject,omitempty"`
	Chosen   string   `json:"chosen,omitempty"`
	Rejected []string `json:"rejected,omitempty"`
}

// Kind says what a candidate would do to the log.
type Kind string

// The kinds of candidate.
const (
	Decision     Kind = "decision"
	Supersession Kind = "supersession"
	FollowUp     Kind = "follow-up"
)

// Trigger says why a follow-up is added to a record.
type Trigger string

// The triggers.
const (
	Consequence Trigger = "consequence"
	Scope       Trigger = "scope"
	Premise     Trigger = "premise"
	Drift       Trigger = "drift"
)

// Triggers lists every trigger.
func Triggers() []Trigger { return []Trigger{Consequence, Scope, Premise, Drift} }

// Why is the verdict on a candidate's reason.
type Why string

// The verdicts.
const (
	Stated      Why = "stated"
	Unconfirmed Why = "unconfirmed" // only a commit message gives it
	NotStated   Why = "not-stated"
)

// Reason is a quote that says why.
type Reason struct {
	Quote Quote `json:"quote"`
	// Against names the rejected option when the quote says why that one lost.
	// It is empty when the quote speaks for the chosen one.
	Against string `json:"against,omitempty"`
	// PickedBy is the person who chose this quote as the reason, if one did.
	PickedBy string `json:"picked_by,omitempty"`
}

// Ref names a record of the log.
type Ref struct {
	Path   string `json:"path"`
	Number int    `json:"number"`
	Label  string `json:"label"`
	Title  string `json:"title"`
}

// Candidate is something that might belong in the log.
type Candidate struct {
	Kind  Kind   `json:"kind"`
	Title string `json:"title"` // inline Markdown that states the decision
	Claim Claim  `json:"claim"`

	Context []Quote  `json:"context,omitempty"` // what was true; on a follow-up, what happened
	Detail  []Quote  `json:"detail,omitempty"`  // what was decided, in the source's words
	Reasons []Reason `json:"reasons,omitempty"`
	Costs   []Quote  `json:"costs,omitempty"`
	// Suggestions may be the reason, best first. A person must pick one.
	Suggestions []Quote `json:"suggestions,omitempty"`
	// PossibleCosts may be consequences, in their source's order. A person must pick them.
	PossibleCosts []Quote `json:"possible_costs,omitempty"`
	// Spares are passages that the record leaves out, unless a person picks its reason from one.
	Spares []Quote `json:"spares,omitempty"`
	// References are the Primary's words that send their reader elsewhere, such as "See #12".
	References []Quote `json:"references,omitempty"`
	// Incidental says that the Primary is a change about something else, or about more.
	Incidental bool `json:"incidental,omitempty"`
	// LinkTargets are those that the Primary defines, when it is no file that could be read again.
	LinkTargets LinkTargets `json:"link_targets,omitempty"`

	Primary       Citation   `json:"primary"`
	Corroborating []Citation `json:"corroborating,omitempty"`
	Date          Date       `json:"date,omitempty"`
	Approximate   bool       `json:"approximate,omitempty"` // the date is only the earliest trace
	// Paths are the folders, files or globs that the decision governs, from the
	// repository's root.
	Paths []string `json:"paths,omitempty"`

	Record  *Ref    `json:"record,omitempty"` // the one superseded or followed up
	Trigger Trigger `json:"trigger,omitempty"`
	// Caution, when set, says why a bare accept leaves this one out: it was
	// later reverted or replaced, or its shipping could not be checked.
	Caution string `json:"caution,omitempty"`
	// Ended is set when the decision no longer holds. Its record then says so.
	Ended *Ending `json:"ended,omitempty"`
	// Recurs says that the same choice was made at another time, with a different one in between.
	Recurs bool `json:"recurs,omitempty"`
	// Position counts the commits up to its own, in a backfill. It orders the changes of one day.
	Position int `json:"position,omitempty"`

	Score    int      `json:"score"` // in thousandths; higher ranks first
	Signals  []Signal `json:"signals,omitempty"`
	Reading  Reading  `json:"reading,omitzero"`
	Policy   Policy   `json:"policy,omitzero"`
	Sighting Sighting `json:"sighting,omitzero"`
}

// Reading says which unit a candidate was made from, and by which reader. It is
// empty for a follow-up, for a decision told directly, and in format 1.
type Reading struct {
	// Unit identifies the unit, whatever its title.
	Unit string `json:"unit"`
	// Text is a digest of the unit's text as it was read.
	Text   string `json:"text,omitempty"`
	Reader string `json:"reader"`
	// ByModel says that the reader was a language model.
	ByModel bool `json:"by_model,omitempty"`
	// Overruled says how a person made it sure, whatever its score.
	Overruled string `json:"overruled,omitempty"`
	// Guess is a loser that a model inferred. It is asked about, and never recorded unasked.
	Guess string `json:"guess,omitempty"`
	// Repeats and Reverses name the standing record that a model said it does that to.
	Repeats  *Ref `json:"repeats,omitempty"`
	Reverses *Ref `json:"reverses,omitempty"`
}

// Why gives the verdict on the candidate's reason.
func (c Candidate) Why() Why {
	switch {
	case len(c.Reasons) == 0:
		return NotStated
	case slices.ContainsFunc(c.Reasons, func(r Reason) bool { return r.Quote.Origin().Tier != TierB }):
		return Stated
	}
	return Unconfirmed
}

// Statement is the candidate on one line, as tables and the ledger show it:
// the title, and what lost where the title does not say.
func (c Candidate) Statement() string {
	title := strings.ToLower(prose.Plain(c.Title))
	var unsaid []string
	for _, option := range c.Claim.Rejected {
		// "Remove X" says well enough that keeping X lost.
		if !strings.Contains(title, strings.TrimPrefix(strings.ToLower(prose.Plain(option)), "keeping ")) {
			unsaid = append(unsaid, option)
		}
	}
	if len(unsaid) == 0 {
		return c.Title
	}
	return c.Title + " — over " + strings.Join(unsaid, ", ")
}

// Key identifies the candidate from one run to the next. It survives a change
// of title, of reason, of commit or of line numbers.
func (c Candidate) Key() string { return cmp.Or(c.Reading.Unit, c.TitleKey()) }

// TitleKey identifies a candidate that was made from no unit. Rows and marks of
// format 1 know every candidate by it.
func (c Candidate) TitleKey() string {
	parts := []string{c.Primary.Origin.Name(), strings.ToLower(prose.Plain(c.Title))}
	if c.Kind == FollowUp {
		parts = append(parts, string(c.Trigger), c.Record.Path)
	}
	return Digest(parts...)
}

// Digest returns a short fingerprint of some strings.
func Digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:6])
}

// Dropped is an item that was offered as a decision and is not proposed.
type Dropped struct {
	Candidate Candidate `json:"candidate"`
	Class     Class     `json:"class"`
	Note      string    `json:"note"` // the gate, or what it duplicates, in a few plain words
	// InLedger says that a ledger row already covers it.
	InLedger bool `json:"in_ledger,omitempty"`
	// WouldRaise says that the reader is sure of it, and only the ledger keeps it out.
	WouldRaise bool `json:"would_raise,omitempty"`
}

// Findings is the outcome of mining.
type Findings struct {
	Candidates []Candidate `json:"candidates,omitempty"`
	// Possible are those that a reader is not sure of.
	Possible []Candidate `json:"possible,omitempty"`
	Dropped  []Dropped   `json:"dropped,omitempty"`
	// Policies are rules that no reader raised. Reconciling raises one that another item obeys.
	Policies []Candidate `json:"policies,omitempty"`
	// Traces are for the miner, which uses them up when it reconciles the findings.
	Traces []Trace `json:"traces,omitempty"`
	// Conflicts describe standing records that contradict each other.
	Conflicts []string `json:"conflicts,omitempty"`
	// Warnings say, in plain text, what could not be read or checked.
	Warnings []string `json:"warnings,omitempty"`
	// Omitted holds the bounds of a backfill, and counts what they left out.
	Omitted Omitted `json:"omitted,omitzero"`
}

// Add appends other findings to f.
func (f *Findings) Add(other Findings) {
	f.Candidates = append(f.Candidates, other.Candidates...)
	f.Possible = append(f.Possible, other.Possible...)
	f.Dropped = append(f.Dropped, other.Dropped...)
	f.Policies = append(f.Policies, other.Policies...)
	f.Traces = append(f.Traces, other.Traces...)
	f.Conflicts = append(f.Conflicts, other.Conflicts...)
	f.Warnings = append(f.Warnings, other.Warnings...)
	f.Omitted.Commits += other.Omitted.Commits
}
