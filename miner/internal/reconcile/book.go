package reconcile

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
	"adrbot/miner/internal/claim"
)

// book is the log, indexed.
type book struct {
	Log
	records, rows         []claim.Entry
	recordIndex, rowIndex claim.Index
	paths                 map[string]bool
	byNumber              map[int][]int
}

func newBook(log Log, records []claim.Entry) *book {
	b := &book{Log: log, records: records, recordIndex: claim.Index{}, rowIndex: claim.Index{}, paths: map[string]bool{}, byNumber: map[int][]int{}}
	for i, r := range log.Records {
		b.recordIndex.Add(i, b.records[i].Terms())
		if r.Path != "" {
			b.paths[r.Path] = true
		}
		if r.Numbered {
			b.byNumber[r.Number] = append(b.byNumber[r.Number], i)
		}
	}
	for i, row := range log.Ledger {
		b.rows = append(b.rows, claim.Row(row))
		b.rowIndex.Add(i, b.rows[i].Terms())
	}
	return b
}

// compare returns the dropped form of a decision that the log already holds. It
// turns one that contradicts a standing record into a supersession.
func (b *book) compare(d *decision) (adr.Dropped, bool) {
	same, opposed := b.lookUp(d)
	reversed := b.standing(d.Reading.Reverses)
	switch {
	case reversed >= 0 && (same < 0 || !b.records[same].SameItem(d.entry)):
		same, opposed = -1, reversed
	case same < 0 && opposed < 0:
		same = b.standing(d.Reading.Repeats)
	}
	if same >= 0 {
		return b.duplicate(d, same), true
	}
	if opposed >= 0 {
		record := b.Records[opposed]
		older := d.Date != "" && d.latest() < record.Date
		// What came before the record, and is known not to have lasted, cannot replace it.
		lapsed := d.Caution != "" || !d.entry.Overturns(b.records[opposed].Key)
		if older && (opposed == reversed || lapsed && b.records[opposed].Overturns(d.entry.Key)) {
			d.Caution = "later replaced, in record " + label(record)
			d.note("replaced", record.Title)
		} else {
			ref := record.Ref()
			d.Kind, d.Record, d.reverses = adr.Supersession, &ref, !older && d.entry.Reverses(b.records[opposed].Key)
			d.note("contradicts-a-record", name(record))
		}
	}
	if row, ok := b.row(d); ok && !b.Reconsider && row.Class != adr.Unshipped {
		d.note("in-the-ledger", string(row.Class))
		return adr.Dropped{Candidate: d.Candidate, Class: row.Class, Note: cmp.Or(prose.Plain(row.WhyNot), "in the ledger"), InLedger: true, WouldRaise: !d.possible}, true
	}
	return adr.Dropped{}, false
}

// standing returns the record that a reader named, or -1 if it no longer stands.
func (b *book) standing(ref *adr.Ref) int {
	if ref == nil {
		return -1
	}
	return slices.IndexFunc(b.Records, func(r adr.Record) bool { return r.Path == ref.Path && r.Label == ref.Label && r.Stands() })
}

// lookUp returns the record that holds the decision, or else the standing record
// that it contradicts. Each is -1 when there is none.
func (b *book) lookUp(d *decision) (same, opposed int) {
	same, opposed = -1, -1
	for _, i := range b.recordIndex.Near(d.entry.Terms()) {
		switch record, entry := b.Records[i], b.records[i]; {
		case entry.Is(d.entry) && (record.Stands() || entry.SameItem(d.entry)):
			return i, -1
		case entry.Is(d.entry):
			same = i
		case record.Stands() && entry.Reduced && entry.Opposes(d.entry.Key):
			opposed = i
		}
	}
	if i, overturns := b.cited(d); i >= 0 && overturns {
		return -1, i
	} else if i >= 0 && opposed != i && b.records[i].Names(d.Title+" "+d.Claim.Chosen) {
		return i, -1
	}
	// Going back to a superseded choice is a supersession, unless this is the old evidence.
	if same >= 0 && opposed >= 0 && d.latest() >= b.Records[opposed].Date {
		same = -1
	}
	return same, opposed
}

var citation = regexp.MustCompile(`(?i)(?:\b(supersed\w+|superced\w+|replac\w+|revers\w+|overturn\w*|overrid\w+) (?:\S+ ){0,2}?\[?)?(?:\badr[- #]?|\b(?:decisions|adrs?)/(?:adr-)?)(\d{1,6})\b`)

// cited returns the record that a decision's own words refer to, or -1, and
// whether they say that it is overturned.
func (b *book) cited(d *decision) (int, bool) {
	texts := []string{d.Primary.Excerpt}
	for _, quote := range slices.Concat(d.Detail, d.Context) {
		texts = append(texts, quote.Text())
	}
	for _, r := range d.Reasons {
		texts = append(texts, r.Quote.Text())
	}
	for _, text := range texts {
		if lower := strings.ToLower(text); !strings.Contains(lower, "adr") && !strings.Contains(lower, "decisions/") {
			continue
		}
		for _, m := range citation.FindAllStringSubmatch(text, -1) {
			number, _ := strconv.Atoi(m[2]) // six digits always fit
			if found := b.byNumber[number]; len(found) == 1 {
				return found[0], m[1] != "" && b.Records[found[0]].Stands()
			}
		}
	}
	return -1, false
}

func (b *book) duplicate(d *decision, i int) adr.Dropped {
	ref := b.Records[i].Ref()
	d.Record = &ref
	d.note("duplicate", name(b.Records[i]))
	return adr.Dropped{Candidate: d.Candidate, Class: adr.Duplicate, Note: "already recorded as " + name(b.Records[i])}
}

func label(r adr.Record) string { return cmp.Or(r.Label, path.Base(r.Path)) }

func name(r adr.Record) string { return label(r) + " (" + prose.Plain(r.Title) + ")" }

// row returns the ledger's row about a decision. A person's answer outranks
// "unshipped", which clears itself.
func (b *book) row(d *decision) (found adr.LedgerRow, ok bool) {
	for _, i := range b.rowIndex.Near(d.entry.Terms()) {
		if (!ok || found.Class == adr.Unshipped) && b.rows[i].Lists(d.entry) {
			found, ok = b.Ledger[i], true
		}
	}
	return found, ok
}

// file marks the dropped items that the log already has.
func (b *book) file(dropped []adr.Dropped) []adr.Dropped {
	for i, item := range dropped {
		d := newDecision(item.Candidate)
		if same, _ := b.lookUp(d); same >= 0 {
			dropped[i] = b.duplicate(d, same)
		} else if row, ok := b.row(d); ok {
			dropped[i].Class, dropped[i].InLedger = row.Class, true
		}
	}
	return dropped
}

const maxConflicts = 20

// conflicts describes the standing records that contradict each other.
func (b *book) conflicts() []string {
	var found []string
	for i, entry := range b.records {
		if !entry.Reduced || !inForce(b.Records[i]) {
			continue
		}
		for _, j := range b.recordIndex.Near(entry.Key.Terms()) {
			older, newer := b.Records[i], b.Records[j]
			if j <= i || !inForce(newer) || !b.records[j].Reduced || !entry.Opposes(b.records[j].Key) || linked(older, newer) {
				continue
			}
			if newer.Numbered && older.Numbered && newer.Number < older.Number {
				older, newer = newer, older
			}
			found = append(found, fmt.Sprintf("%s and %s both stand, and contradict each other: %s should probably supersede %s.", name(older), name(newer), label(newer), label(older)))
			if len(found) == maxConflicts {
				return found
			}
		}
	}
	return found
}

func inForce(r adr.Record) bool { return r.Stands() && r.Status != adr.Proposed }

// linked reports whether either record already says that it supersedes the other.
func linked(a, b adr.Record) bool {
	names := func(r adr.Record) func(adr.Ref) bool {
		return func(ref adr.Ref) bool { return ref.Path == r.Path || r.Numbered && ref.Number == r.Number }
	}
	return slices.ContainsFunc(a.Supersedes, names(b)) || slices.ContainsFunc(b.Supersedes, names(a))
}

func (b *book) warnings() []string {
	n := 0
	for _, entry := range b.records {
		if !entry.Reduced {
			n++
		}
	}
	switch n {
	case 0:
		return nil
	case 1:
		return []string{"1 record could not be reduced to a claim, so it was compared by its title and evidence only"}
	}
	return []string{fmt.Sprintf("%d records could not be reduced to a claim, so they were compared by their titles and evidence only", n)}
}
