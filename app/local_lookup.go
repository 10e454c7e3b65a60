package app

import (
	"context"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/lookup"
)

// Catalog reads the folder's records as they are now, and notes what is wrong
// with them. With history, it also learns which paths their evidence changed.
func (l *Local) Catalog(ctx context.Context, withHistory bool) (*lookup.Catalog, error) {
	p, err := l.Project(ctx)
	if err != nil {
		return nil, err
	}
	catalog, err := p.Catalog()
	if err != nil {
		return nil, err
	}
	for _, warning := range catalog.Warnings() {
		l.Note("warning: " + warning.String())
	}
	if withHistory && l.Head != "" {
		err = catalog.ReadHistory(ctx, l.History, l.Head)
	}
	return catalog, err
}

// Unlogged returns the decisions in the documents and the history that the log lacks, the best first.
func (l *Local) Unlogged(ctx context.Context) ([]adr.Candidate, error) {
	d, err := l.scan(ctx, false)
	if err != nil {
		return nil, err
	}
	var found []adr.Candidate
	for _, row := range d.Open() {
		found = append(found, row.Found)
	}
	return found, nil
}
