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

// indexedLog is the records and the ledger, filed by their words so that each
// candidate is compared with only a few.
type indexedLog struct {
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

func indexLog(log Log, records []claim.Entry) *indexedLog {
	l := &indexedLog{Log: log, records: records, recordIndex: claim.Index{}, rowIndex: claim.Index{}, paths: map[string]bool{}, byNumber: map[int][]int{}, documents: map[documentVersion]bool{}}
	for i, r := range log.Records {
		l.recordIndex.Add(i, l.records[i].Terms())
		if r.Path != "" {
			l.paths[r.Path] = true
		}
		if r.Numbered {
			l.byNumber[r.Number] = append(l.byNumber[r.Number], i)
		}
	}
	for i, row := range log.Ledger {
		l.rows = append(l.rows, claim.Row(row))
		l.rowIndex.Add(i, l.rows[i].Terms())
		if row.CoversDocument() {
			l.documents[versionOf(row.Anchor, row.Class)] = true
		}
	}
	return l
}

// compare returns the dropped form of a decision that the log already holds. It
// turns one that contradicts a standing record into a supersession.
func (l *indexedLog) compare(d *decision) (adr.Dropped, bool) {
	same, opposed := l.lookUp(d)
	reversed := l.standingRecord(d.Reading.Reverses)
	switch {
	case reversed >= 0 && (same < 0 || !l.records[same].SameItem(d.entry)):
		same, opposed = -1, reversed
	case same < 0 && opposed < 0:
		same = l.standingRecord(d.Reading.Repeats)
	}
	if same >= 0 {
		return l.duplicate(d, same), true
	}
	l.findSuccessorRecord(d)
	if opposed >= 0 {
		l.applyContradiction(d, opposed, opposed == reversed)
	}
	if row, ok := l.ledgerRow(d); ok && !l.Reconsider && row.Class != adr.Unshipped {
		d.addSignal("in-the-ledger", string(row.Class))
		return adr.Dropped{Candidate: d.Candidate, Class: row.Class, Note: cmp.Or(prose.Plain(row.WhyNot), "in the ledger"), InLedger: true, WouldRaise: !d.possible}, true
	}
	return adr.Dropped{}, false
}

// applyContradiction makes a supersession of a decision that contradicts a standing record,
// unless the record is the later word. Named says that a reader pointed at that record.
func (l *indexedLog) applyContradiction(d *decision, i int, named bool) {
	record, entry := l.Records[i], l.records[i]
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
		d.addSignal("replaced", record.Title)
	case surelyOlder || older && d.Ended != nil:
	default:
		d.Kind, d.Record, d.reverses = adr.Supersession, new(record.Ref()), !older && d.entry.Reverses(entry.Key)
		d.addSignal("contradicts-a-record", name(record))
	}
}

// findSuccessorRecord names the record of the decision that replaced d, if the log has one.
func (l *indexedLog) findSuccessorRecord(d *decision) {
	if d.successor == nil {
		return
	}
	if same, _ := l.lookUp(d.successor); same >= 0 {
		d.Ended.Record, d.Caution = new(l.Records[same].Ref()), "later replaced, in record "+label(l.Records[same])
	}
}

// isOtherTime reports whether a record holds a decision's choice as it was made on
// another occasion, with a change of mind in between.
func (l *indexedLog) isOtherTime(i int, d *decision) bool {
	record, entry := l.Records[i], l.records[i]
	if entry.SameItem(d.entry) {
		return false
	}
	cameBack := record.Status == adr.Deprecated && len(record.Evidence) > 0 && isChange(d.Candidate) && d.Date > record.Date
	holds := d.Ended == nil
	return holds && cameBack || d.Recurs && holds != record.Stands()
}

// standingRecord returns the record that a reader named, or -1 if it no longer stands.
func (l *indexedLog) standingRecord(ref *adr.Ref) int {
	if ref == nil {
		return -1
	}
	return slices.IndexFunc(l.Records, func(r adr.Record) bool { return r.Path == ref.Path && r.Label == ref.Label && r.Stands() })
}

// lookUp returns the record that holds the decision, or else the standing record
// that it contradicts. Each is -1 when there is none.
func (l *indexedLog) lookUp(d *decision) (same, opposed int) {
	same, opposed = -1, -1
	for _, i := range l.recordIndex.Near(d.entry.Terms()) {
		switch record, entry := l.Records[i], l.records[i]; {
		case entry.Is(d.entry) && l.isOtherTime(i, d):
		case entry.Is(d.entry) && (record.Stands() || entry.SameItem(d.entry)):
			return i, -1
		case entry.Is(d.entry):
			same = i
		case record.Stands() && entry.Reduced && entry.Opposes(d.entry.Key):
			opposed = i
		}
	}
	if i, overturns := l.citedRecord(d); i >= 0 && overturns {
		return -1, i
	} else if i >= 0 && opposed != i && l.records[i].Names(d.Title+" "+d.Claim.Chosen) {
		return i, -1
	}
	// Going back to a superseded choice is a supersession, unless this is the old evidence.
	if same >= 0 && opposed >= 0 && d.latest() >= l.Records[opposed].Date {
		same = -1
	}
	return same, opposed
}

var citation = regexp.MustCompile(`(?i)(?:\b(supersed\w+|superced\w+|replac\w+|revers\w+|overturn\w*|overrid\w+) (?:\S+ ){0,2}?\[?)?(?:\badr[- #]?|\b(?:decisions|adrs?)/(?:adr-)?)(\d{1,6})\b`)

// citedRecord returns the record that a decision's own words refer to, or -1, and
// whether they say that it is overturned.
func (l *indexedLog) citedRecord(d *decision) (int, bool) {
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
			if found := l.byNumber[number]; len(found) == 1 {
				return found[0], m[1] != "" && l.Records[found[0]].Stands()
			}
		}
	}
	return -1, false
}

func (l *indexedLog) duplicate(d *decision, i int) adr.Dropped {
	ref := l.Records[i].Ref()
	d.Record = &ref
	d.addSignal("duplicate", name(l.Records[i]))
	return adr.Dropped{Candidate: d.Candidate, Class: adr.Duplicate, Note: "already recorded as " + name(l.Records[i])}
}

func label(r adr.Record) string { return cmp.Or(r.Label, path.Base(r.Path)) }

func name(r adr.Record) string { return label(r) + " (" + prose.Plain(r.Title) + ")" }

// ledgerRow returns the ledger's row about a decision. A person's answer outranks
// "unshipped", which clears itself.
func (l *indexedLog) ledgerRow(d *decision) (found adr.LedgerRow, ok bool) {
	for _, i := range l.rowIndex.Near(d.entry.Terms()) {
		if (!ok || found.Class == adr.Unshipped) && l.rows[i].Lists(d.entry) {
			found, ok = l.Ledger[i], true
		}
	}
	return found, ok
}

// markKnown marks the dropped items that the log already has.
func (l *indexedLog) markKnown(dropped []adr.Dropped) []adr.Dropped {
	for i, item := range dropped {
		d := newDecision(item.Candidate)
		if same, _ := l.lookUp(d); same >= 0 {
			dropped[i] = l.duplicate(d, same)
		} else if row, ok := l.ledgerRow(d); ok {
			dropped[i].Class, dropped[i].InLedger = row.Class, true
		} else if l.documents[versionOf(item.Candidate.Primary.Anchor(), item.Class)] {
			dropped[i].InLedger = true
		}
	}
	return dropped
}

func (l *indexedLog) warnings() []string {
	n := 0
	for _, entry := range l.records {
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
