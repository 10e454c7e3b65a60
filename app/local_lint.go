package app

import (
	"context"
	"fmt"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/audit"
	"adrbot/internal/decisionlog/guard"
	"adrbot/internal/decisionlog/logdir"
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
		return nil, fmt.Errorf("reading the files of %s: %w", base, err)
	}
	reader, err := checkout{l, p}.reader()
	if err != nil {
		return nil, err
	}
	found, err := reader.BuiltIn().Since(ctx, base)
	if err != nil {
		return nil, err
	}
	return guard.Check(p, before, found)
}

// TakenNumbers finds the new records whose numbers a base commit has used since
// the checkout forked from it.
func (l *Local) TakenNumbers(ctx context.Context, fork, base string) ([]audit.Finding, error) {
	p, err := l.Project(ctx)
	if err != nil {
		return nil, err
	}
	before, err := l.History.Tree(ctx, fork)
	if err != nil {
		return nil, fmt.Errorf("reading the files of %s: %w", fork, err)
	}
	theirs, err := l.History.Tree(ctx, base)
	if err != nil {
		return nil, fmt.Errorf("reading the files of %s: %w", base, err)
	}
	return audit.TakenNumbers(p.Tree, before, theirs, logdir.Options{Dir: p.Config.Dir})
}
