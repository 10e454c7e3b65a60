package gather

import (
	"context"
	"fmt"

	"adrbot/internal/reading"
	"adrbot/internal/vcs"
	"adrbot/miner"
)

// ExplainCommit reads one commit, and makes its unit however low it ranks.
func (r Reader) ExplainCommit(ctx context.Context, c vcs.Commit) (reading.Sheet, error) {
	change := commitChange(c)
	change.Explain = true
	if r.screen(change) {
		if err := r.fill(ctx, screened{change, c.Files}); err != nil {
			return reading.Sheet{}, err
		}
	}
	return r.readChange(change, reading.Neither), nil
}

// ExplainFile reads one document, and makes a unit of each item however low it ranks.
func (r Reader) ExplainFile(path string) (reading.Sheet, error) {
	texts, err := r.Tree.Read(path)
	if err != nil {
		return reading.Sheet{}, fmt.Errorf("reading %s: %w", path, err)
	}
	return r.readDocument(miner.Document{Path: path, Explain: true}, texts[path]), nil
}
