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
func (r Reader) ExplainCommit(ctx context.Context, c vcs.Commit) (_ reading.Result, isSent bool, _ error) {
	change, err := r.withManifests(ctx, c)
	change.Explain = true
	result := r.readChange(change, reading.Neither)
	return result, result.WorthACall || r.speaksOfRecord(change, result), err
}

// Consult has the model, if there is one, read a result again.
func (r Reader) Consult(ctx context.Context, result reading.Result) (reading.Result, error) {
	results := []reading.Result{result}
	_, err := r.consult(ctx, results)
	return results[0], err
}

// ExplainFile reads one document. It makes a unit of each item however low it ranks,
// or, for a model, of those that it is shown.
func (r Reader) ExplainFile(path string, forModel bool) (reading.Result, error) {
	texts, err := r.Tree.Read(path)
	if err != nil {
		return reading.Result{}, fmt.Errorf("reading %s: %w", path, err)
	}
	return r.readDocument(miner.Document{Path: path, Explain: !forModel || r.showsAll(path)}, texts[path]), nil
}
