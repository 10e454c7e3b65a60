package plan

import (
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/ledger"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
	"adrbot/miner"
)

// LedgerRow is the row that lists an item in the ledger at a path.
func LedgerRow(p adr.LedgerItem, ledgerPath, repo string) adr.LedgerRow {
	var why []string
	if p.Gate != "" {
		why = append(why, prose.Literal(p.Gate))
	}
	if !p.Because.IsZero() {
		why = append(why, "“"+prose.Inline(p.Because.Text())+"”")
	}
	switch by := prose.Literal(p.By); {
	case by != "" && len(why) > 0:
		why = append(why, "("+by+")")
	case by != "":
		why = append(why, string(p.Class)+" by "+by)
	}
	return adr.LedgerRow{
		Date: p.Date, Claim: prose.Inline(p.Candidate.Statement()), Class: p.Class, WhyNot: strings.Join(why, " "),
		Evidence: adr.Links{Repo: repo, From: path.Dir(ledgerPath)}.Cite(p.Candidate.Primary), Anchor: p.Candidate.Primary.Anchor(),
	}
}

// sameRow reports two rows that list one item, whatever they say of it.
func sameRow(a, b adr.LedgerRow) bool {
	return prose.Plain(a.Claim) == prose.Plain(b.Claim) && (a.Anchor.SameSource(b.Anchor) || a.Anchor == b.Anchor)
}

// editRows applies [ledger.Add] or [ledger.Remove] to a ledger's text, for each of some rows.
func editRows(edit func(path, text string, row adr.LedgerRow) (string, error), path, text string, rows []adr.LedgerRow) (_ string, err error) {
	for _, row := range rows {
		if text, err = edit(path, text, row); err != nil {
			return "", err
		}
	}
	return text, nil
}

// addToLedger adds an item's row to the ledger, or updates the one that it has.
func (w *writer) addToLedger(it *Item) ([]files.Change, error) {
	name := w.log.LedgerPath
	text, _, err := files.Text(w.tree, name)
	if err != nil {
		return nil, err
	}
	row := LedgerRow(*it.Entry.LedgerItem, name, w.settings.Repo)
	for _, cell := range []*string{&row.Claim, &row.Evidence, &row.WhyNot} {
		*cell = w.templates.Finish(name, *cell)
	}
	if text == "" {
		text = ledger.New(name, w.log.Site)
	}
	it.Progress.File = adr.Ref{Path: name}
	switch i := slices.IndexFunc(w.log.Ledger, func(r adr.LedgerRow) bool { return sameRow(r, row) }); {
	case i < 0:
		text, err = ledger.Add(name, text, row)
	case it.Gated() && !w.log.Ledger[i].CoversDocument():
		return nil, nil // a gate's verdict never replaces a person's
	default:
		it.Displaced = []adr.LedgerRow{w.log.Ledger[i]}
		text, err = ledger.Update(name, text, w.log.Ledger[i], row)
	}
	it.Row = &row
	return []files.Change{{Path: name, Text: text}}, err
}

// removeFromLedger takes a record's candidates out of the ledger. A broken ledger stops
// only that.
func (w *writer) removeFromLedger(it *Item) []files.Change {
	candidate := it.Entry.Draft.Candidate
	stale := slices.DeleteFunc(slices.Clone(w.log.Ledger), func(r adr.LedgerRow) bool {
		ours := slices.ContainsFunc(it.Entry.Listed, func(claim string) bool { return prose.Plain(claim) == prose.Plain(r.Claim) })
		isItsPlan := r.Class == adr.Unshipped && !r.CoversDocument() && miner.Lists(r, candidate)
		return !ours && !isItsPlan
	})
	if len(stale) == 0 {
		return nil
	}
	name := w.log.LedgerPath
	text, _, err := files.Text(w.tree, name)
	if err == nil {
		text, err = editRows(ledger.Remove, name, text, stale)
	}
	if err != nil {
		it.Progress.Remark = "its row stays in the ledger: " + err.Error()
		return nil
	}
	it.Displaced = slices.Concat(it.Displaced, stale)
	return []files.Change{{Path: name, Text: text}}
}
