package reconcile

import (
	"fmt"
	"slices"

	"adrbot/internal/adr"
	"adrbot/miner/internal/claim"
)

// maxConflicts bounds a report on a log that is full of them.
const maxConflicts = 20

// Conflict is two standing records that contradict each other.
type Conflict struct {
	// Older and Newer are places in the list of records.
	Older, Newer int
	// Message names both in plain text, and proposes the supersession.
	Message string
}

// Conflicts finds the standing records that contradict each other.
func Conflicts(records []adr.Record) []Conflict {
	return indexLog(Log{Records: records}, prepare(records)).conflicts()
}

func prepare(records []adr.Record) []claim.Entry {
	entries := make([]claim.Entry, len(records))
	for i, r := range records {
		entries[i] = claim.Record(r)
	}
	return entries
}

func (l *indexedLog) conflicts() []Conflict {
	var found []Conflict
	for i, entry := range l.records {
		if !l.statesChoice(i) {
			continue
		}
		for _, j := range l.recordIndex.Near(entry.Key.Terms()) {
			if j <= i || !l.statesChoice(j) || !entry.Contradicts(l.records[j]) || linked(l.Records[i], l.Records[j]) {
				continue
			}
			found = append(found, l.conflict(i, j))
			if len(found) == maxConflicts {
				return found
			}
		}
	}
	return found
}

// statesChoice reports whether a record is in force, and has a claim to compare.
func (l *indexedLog) statesChoice(i int) bool {
	return l.records[i].Reduced && l.Records[i].Stands() && l.Records[i].Status != adr.Proposed
}

// conflict orders two records by date, since a backfill can give the older decision the higher number.
func (l *indexedLog) conflict(i, j int) Conflict {
	older, newer := l.Records[i], l.Records[j]
	swapped := newer.Numbered && older.Numbered && newer.Number < older.Number
	if older.Date != "" && newer.Date != "" && older.Date != newer.Date {
		swapped = newer.Date < older.Date
	}
	if swapped {
		i, j, older, newer = j, i, newer, older
	}
	return Conflict{i, j, fmt.Sprintf("%s and %s both stand, and contradict each other: %s should probably supersede %s.", name(older), name(newer), label(newer), label(older))}
}

// linked reports whether either record already says that it supersedes the other.
func linked(a, b adr.Record) bool {
	names := func(r adr.Record) func(adr.Ref) bool {
		return func(ref adr.Ref) bool { return ref.Path == r.Path || r.Numbered && ref.Number == r.Number }
	}
	return slices.ContainsFunc(a.Supersedes, names(b)) || slices.ContainsFunc(b.Supersedes, names(a))
}
