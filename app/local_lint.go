package app

import (
	"context"

	"adrbot/internal/adr"
	"adrbot/internal/audit"
	"adrbot/internal/guard"
)

// Lint makes the guard's checks on the folder. Given a base commit, it also
// checks what has changed since, and leaves out faults that were there before.
func (l *Local) Lint(ctx context.Context, base string) ([]audit.Finding, error) {
	p, err := l.Project(ctx)
	if err != nil {
		return nil, err
	}
	if base == "" {
		return guard.Check(p, nil, adr.Findings{})
	}
	before, err := l.History.Tree(ctx, base)
	if err != nil {
		return nil, err
	}
	reader, err := checkout{l, p}.reader()
	if err != nil {
		return nil, err
	}
	found, err := reader.Since(ctx, base)
	if err != nil {
		return nil, err
	}
	return guard.Check(p, before, found)
}
