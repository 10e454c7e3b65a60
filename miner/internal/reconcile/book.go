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
	// documents holds the versions whose dropped items one row of the ledger covers.
	documents map[documentVersion]bool
}

type documentVersion struct {
	path, commit string
	class        adr.Class
}

func versionOf(a adr.Anchor, class adr.Class) documentVersion {
	return documentVersion{a.Path, a.Commit, class}
}

// Lists reports whether a row of the ledger is about a candidate, or covers a document that it cites.
func Lists(row adr.LedgerRow, c adr.Candidate) bool {
	if !row.CoversDocument() {
		return claim.Row(row).Lists(claim.Candidate(c))
	}
	inDocument := func(cited adr.Citation) bool { return cited.Origin.Path == row.Anchor.Path }
	return inDocument(c.Primary) || slices.ContainsFunc(c.Corroborating, inDocument)
}

func newBook(log Log, records []claim.Entry) *book {
	b := &book{Log: log, records: records, recordIndex: claim.Index{}, rowIndex: claim.Index{}, paths: map[string]bool{}, byNumber: map[int][]int{}, documents: map[documentVersion]bool{}}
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
		if row.CoversDocument() {
			b.documents[versionOf(row.Anchor, row.Class)] = true
		}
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
	b.findSuccessorRecord(d)
	if opposed >= 0 {
		b.oppose(d, opposed, opposed == reversed)
	}
	if row, ok := b.row(d); ok && !b.Reconsider && row.Class != adr.Unshipped {
		d.note("in-the-ledger", string(row.Class))
		return adr.Dropped{Candidate: d.Candidate, Class: row.Class, Note: cmp.Or(prose.Plain(row.WhyNot), "in the ledger"), InLedger: true, WouldRaise: !d.possible}, true
	}
	return adr.Dropped{}, false
}

// oppose makes a supersession of a decision that contradicts a standing record,
// unless the record is the later word. Named says that a reader pointed at that record.
func (b *book) oppose(d *decision, i int, named bool) {
	record, entry := b.Records[i], b.records[i]
	older := d.Date != "" && d.latest() < record.Date
	// A record that cites its evidence is dated by it. Any other may have been written late.
	surelyOlder := older && isChange(d.Candidate) && len(record.Evidence) > 0
	lapsed := surelyOlder || d.Caution != "" || !d.entry.Overturns(entry.Key)
	ledToRecord := slices.ContainsFunc(d.successors(), func(later *decision) bool { return entry.Is(later.entry) })
	replacedBefore := ledToRecord || older && d.successor != nil
	switch {
	case d.knownEnded || replacedBefore || d.endedBy(adr.EndReverted):
	case older && (named || lapsed && entry.Overturns(d.entry.Key)):
		d.Caution = "later replaced, in record " + label(record)
		d.end(adr.Ending{How: adr.EndReplaced, Date: record.Date, Successor: record.Title, Record: new(record.Ref())})
		d.note("replaced", record.Title)
	case surelyOlder || older && d.Ended != nil:
	default:
		d.Kind, d.Record, d.reverses = adr.Supersession, new(record.Ref()), !older && d.entry.Reverses(entry.Key)
		d.note("contradicts-a-record", name(record))
	}
}

// findSuccessorRecord names the record of the decision that replaced d, if the log has one.
func (b *book) findSuccessorRecord(d *decision) {
	if d.successor == nil {
		return
	}
	if same, _ := b.lookUp(d.successor); same >= 0 {
		d.Ended.Record, d.Caution = new(b.Records[same].Ref()), "later replaced, in record "+label(b.Records[same])
	}
}

// isOtherTime reports whether a record holds a decision's choice as it was made on
// another occasion, with a change of mind in between.
func (b *book) isOtherTime(i int, d *decision) bool {
	record, entry := b.Records[i], b.records[i]
	if entry.SameItem(d.entry) {
		return false
	}
	cameBack := record.Status == adr.Deprecated && len(record.Evidence) > 0 && isChange(d.Candidate) && d.Date > record.Date
	holds := d.Ended == nil
	return holds && cameBack || d.Recurs && holds != record.Stands()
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
		case entry.Is(d.entry) && b.isOtherTime(i, d):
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
		} else if b.documents[versionOf(item.Candidate.Primary.Anchor(), item.Class)] {
			dropped[i].InLedger = true
		}
	}
	return dropped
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
