package interview

import (
	"fmt"
	"slices"

	"adrbot/internal/adr"
)

// maxGatedRows is how many dropped items one write may list singly in the
// ledger. Past that, each document gets one row.
const maxGatedRows = 30

// gatedRow is one row of the ledger, and the dropped items that it stands for.
type gatedRow struct {
	id    string
	items []*Dropped
}

// gatedRows groups the dropped items that the ledger does not have yet.
func (c *Conversation) gatedRows() []gatedRow {
	waiting := slices.Clone(c.Dropped)
	for _, r := range c.Where((*Row).Gated) {
		waiting = append(waiting, r.asDropped())
	}
	waiting = slices.DeleteFunc(waiting, func(d *Dropped) bool { return d.InLedger || d.Log == "" })
	var rows []gatedRow
	place := map[string]int{}
	for _, d := range waiting {
		group := d.id()
		if len(waiting) > maxGatedRows && d.documentID() != "" {
			group = d.documentID()
		}
		if i, known := place[group]; known {
			rows[i].id, rows[i].items = group, append(rows[i].items, d)
			continue
		}
		place[group] = len(rows)
		rows = append(rows, gatedRow{d.id(), []*Dropped{d}})
	}
	return rows
}

// documentID names the row that could cover the item with others of its document, or is empty.
func (d *Dropped) documentID() string {
	origin := d.Candidate.Primary.Origin
	if origin.Place != adr.InFile || adr.DocumentClaim(d.Class, origin.Path) == "" {
		return ""
	}
	return "document-" + adr.Digest(d.Log, origin.Path, string(d.Class))
}

// gatedEntries returns the ledger's rows for what the gates dropped. They are
// written with an answer given on some day, and never open a pull request alone.
func (c *Conversation) gatedEntries(day adr.Date) []adr.Entry {
	if day == "" {
		return nil
	}
	var entries []adr.Entry
	for _, row := range c.gatedRows() {
		last := row.items[len(row.items)-1] // it cites the document's newest commit
		ledgerItem := adr.LedgerItem{Candidate: last.Candidate, Class: last.Class, Date: day, Gate: last.Note}
		if len(row.items) > 1 {
			origin := last.Candidate.Primary.Origin
			ledgerItem.Candidate = adr.Candidate{Kind: adr.Decision, Title: adr.DocumentClaim(last.Class, origin.Path), Primary: adr.Citation{Origin: origin}}
			ledgerItem.Gate = fmt.Sprintf("%d items, as the document stood then", len(row.items))
		}
		entries = append(entries, adr.Entry{ID: row.id, Thread: c.Thread, Log: last.Log, LedgerItem: &ledgerItem})
	}
	return entries
}

// markInLedger notes that a row for dropped items has reached the default branch,
// and reports whether the id named one.
func (c *Conversation) markInLedger(id string) bool {
	named := false
	for _, d := range c.Dropped {
		if d.id() == id || d.documentID() == id {
			d.InLedger, d.Here, named = true, true, true
		}
	}
	for _, r := range c.Where((*Row).Gated) {
		if d := r.asDropped(); d.id() == id || d.documentID() == id {
			r.Aside.Gated, named = false, true
		}
	}
	return named
}
