package app

import (
	"context"
	"fmt"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/dialog"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/project"
	"adrbot/internal/text/files"
)

// numbered starts a conversation whose rows have the numbers that they had before
// anything was added to the committed log. So one interview does not renumber the
// rows of the next, though nothing is stored between them.
func (l *Local) numbered(ctx context.Context, now *project.Project, scan dialog.Scan, verb command.Verb) (*interview.Conversation, error) {
	committed, err := l.beforeAnswers(ctx, now)
	if err != nil {
		return nil, fmt.Errorf("comparing the log with the last commit: %w", err)
	}
	if committed == nil {
		return &interview.Conversation{}, nil
	}
	followsNewRecord := func(c adr.Candidate) bool { return c.Kind == adr.FollowUp && !has(committed.Tree, c.Record.Path) }
	scan.Found.Candidates = slices.DeleteFunc(slices.Clone(scan.Found.Candidates), followsNewRecord)
	first := l.dialog(committed, &interview.Conversation{})
	mining, err := first.Compare(scan, verb)
	if err != nil {
		return nil, err
	}
	first.Show(mining)
	// The rows past --limit move up as others are answered, so they need numbers too.
	mining.Omitted.Limit = 0
	first.Show(mining)
	return interview.Restore(0, first.Revision, first.Keys()), nil
}

// beforeAnswers returns the project as it was committed, or nil if no log has grown since.
func (l *Local) beforeAnswers(ctx context.Context, now *project.Project) (*project.Project, error) {
	logs, err := now.Logs()
	hasEntries := slices.ContainsFunc(logs, func(log *logdir.Log) bool { return len(log.Records)+len(log.Ledger) > 0 })
	if err != nil || l.Head == "" || !hasEntries {
		return nil, err
	}
	options := now.Options
	options.Tree, err = l.History.Tree(ctx, l.Head)
	if err != nil {
		return nil, err
	}
	for _, log := range logs {
		grown, err := hasGrown(log, options.Tree, now.Tree)
		if err != nil {
			return nil, err
		}
		if grown {
			return project.New(options), nil
		}
	}
	return nil, nil
}

// hasGrown reports whether a log has a new record, or a change to a file that answers are added to.
func hasGrown(log *logdir.Log, before, now files.Tree) (bool, error) {
	if slices.ContainsFunc(log.Records, func(r adr.Record) bool { return !has(before, r.Path) }) {
		return true, nil
	}
	lists := []string{log.LedgerPath}
	if log.SingleFile {
		lists = append(lists, log.Dir)
	}
	for _, path := range lists {
		old, _, err := files.Text(before, path)
		if err != nil {
			return false, err
		}
		text, _, err := files.Text(now, path)
		if err != nil || text != old {
			return err == nil, err
		}
	}
	return false, nil
}

func has(tree files.Tree, path string) bool {
	_, found := files.Lookup(tree, path)
	return found
}
