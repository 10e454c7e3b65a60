package follow

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/miner/internal/claim"
	"adrbot/miner/internal/reconcile"
)

// logState is what the log already says of follow-ups.
type logState struct {
	records  map[adr.Ref]adr.Record
	inLedger map[string]adr.LedgerRow // follow-ups, by their plain titles
	others   []adr.LedgerRow
}

// ownTitle matches the title of every follow-up. Each names its record, so that
// it can be understood in the ledger.
var ownTitle = lazy.Regexp(`, which \S+ (?:cites,|chose,|rejected,|assumed,|foresaw$)`)

// newLogState also returns the log as decisions are compared with it: declining a
// follow-up is no answer to the supersession from the same change.
func newLogState(log reconcile.Log) (logState, reconcile.Log) {
	b := logState{records: map[adr.Ref]adr.Record{}, inLedger: map[string]adr.LedgerRow{}}
	for _, r := range slices.Backward(log.Records) {
		b.records[r.Ref()] = r
	}
	ledger := log.Ledger
	log.Ledger = nil
	for _, row := range ledger {
		if title := prose.Plain(row.Claim); !ownTitle().MatchString(title) {
			log.Ledger = append(log.Ledger, row)
		} else if !log.Reconsider {
			b.inLedger[title] = row
		}
	}
	if !log.Reconsider {
		b.others = log.Ledger
	}
	return b, log
}

// stands reports whether a record is in force, counting supersessions that are not merged yet.
func (b logState) stands(ref adr.Ref) bool {
	r, known := b.records[ref]
	return !known || r.Stands()
}

// hasFollowUp reports whether a record has a follow-up already, merged or not.
func (b logState) hasFollowUp(c adr.Candidate, merged adr.Record) bool {
	entries := slices.Concat(merged.FollowUps, b.records[*c.Record].FollowUps)
	return slices.ContainsFunc(entries, func(entry string) bool { return alreadyStates(entry, c) })
}

// lists returns the dropped form of a candidate that the ledger has.
func (b logState) lists(c adr.Candidate) (adr.Dropped, bool) {
	row, ok := b.inLedger[prose.Plain(c.Title)]
	if c.Kind == adr.Supersession {
		entry := claim.Candidate(c)
		if i := slices.IndexFunc(b.others, func(row adr.LedgerRow) bool { return row.Class != adr.Unshipped && claim.Row(row).Lists(entry) }); i >= 0 {
			row, ok = b.others[i], true
		}
	}
	return adr.Dropped{Candidate: c, Class: row.Class, Note: cmp.Or(prose.Plain(row.WhyNot), "in the ledger"), InLedger: true}, ok
}

// alreadyStates reports whether an entry under Follow-up has a candidate's words, or
// its evidence under no other trigger.
func alreadyStates(entry string, c adr.Candidate) bool {
	plain := prose.Plain(entry)
	if slices.ContainsFunc(c.Context, func(q adr.Quote) bool { return strings.Contains(plain, prose.Plain(q.Text())) }) {
		return true
	}
	if slices.ContainsFunc(adr.Triggers(), func(t adr.Trigger) bool {
		return t != c.Trigger && strings.Contains(strings.ToLower(plain), "— "+string(t)+":")
	}) {
		return false
	}
	if i := strings.LastIndex(entry, "Evidence: "); i >= 0 {
		entry = entry[i+len("Evidence: "):]
	}
	cited, own := adr.ReadAnchor(entry, path.Dir(c.Record.Path)), c.Primary.Anchor()
	// A running note may have more to say at a later commit.
	return cited.SameSource(own) && (own.Path == "" || cited.Commit == "" || cited.Commit == own.Commit)
}
