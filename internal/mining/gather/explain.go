package gather

import (
	"context"
	"fmt"

	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/vcs"
	"adrbot/miner"
)

// withManifests describes one commit, with its manifests if they are worth reading.
func (r Reader) withManifests(ctx context.Context, c vcs.Commit) (miner.Change, error) {
	change := commitChange(c)
	if !r.screen(change) {
		return change, nil
	}
	return change, r.readManifests(ctx, screened{change, c.Files})
}

// ExplainCommit reads one commit, and makes its unit however low it ranks. It also
// reports whether a model would be shown it.
func (r Reader) ExplainCommit(ctx context.Context, c vcs.Commit) (_ reading.Sheet, isSent bool, _ error) {
	change, err := r.withManifests(ctx, c)
	change.Explain = true
	sheet := r.readChange(change, reading.Neither)
	return sheet, sheet.WorthACall || r.speaksOfRecord(change, sheet), err
}

// Consult has the model, if there is one, read a sheet again.
func (r Reader) Consult(ctx context.Context, sheet reading.Sheet) (reading.Sheet, error) {
	sheets := []reading.Sheet{sheet}
	_, err := r.consult(ctx, sheets)
	return sheets[0], err
}

// ExplainFile reads one document. It makes a unit of each item however low it ranks,
// or, for a model, of those that it is shown.
func (r Reader) ExplainFile(path string, forModel bool) (reading.Sheet, error) {
	texts, err := r.Tree.Read(path)
	if err != nil {
		return reading.Sheet{}, fmt.Errorf("reading %s: %w", path, err)
	}
	return r.readDocument(miner.Document{Path: path, Explain: !forModel || r.showsAll(path)}, texts[path]), nil
}
