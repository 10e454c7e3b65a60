package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"adrbot/app/internal/publish"
	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/outside/forge"
	"adrbot/internal/writing/recordpr"
)

// pushedToRecords follows a push to a record branch. adrbot's own pushes come back
// as events too.
func (p pushCase) pushedToRecords(ctx context.Context) error {
	e := p.event
	for _, branch := range p.state.Branches {
		if branch.Overwrote(e.Before, e.After) {
			if err := p.keepOverwritten(ctx, branch); err != nil {
				return err
			}
		}
	}
	isOwn := slices.ContainsFunc(p.state.Branches, func(b *recordpr.RecordBranch) bool { return b.Wrote(e.After) })
	if isOwn {
		return nil
	}
	w, err := p.open(ctx)
	if err != nil {
		return err
	}
	if _, err := w.repo.Await(ctx, e.Branch, e.After); err != nil {
		return err
	}
	return w.finish(ctx)
}

// keptPrefix starts the name of a branch that holds a commit which adrbot pushed over.
const keptPrefix = "adrbot/kept-"

// keepOverwritten saves a commit that a person pushed in the instant between
// adrbot's last look at a branch and its force push. GitHub cannot make such a
// push conditional, but the push's event tells what it replaced.
func (p pushCase) keepOverwritten(ctx context.Context, from *recordpr.RecordBranch) error {
	commit := p.event.Before
	kept := keptPrefix + commit[:12]
	err := p.github.MoveBranch(ctx, kept, commit, forge.CreateBranch)
	switch {
	case forge.IsRefused(err):
		kept = "" // the notice then gives only the commit's hash
	case errors.Is(err, forge.ErrRaced): // an earlier attempt at this event made the branch
	case err != nil:
		return fmt.Errorf("keeping a commit that was pushed over: %w", err)
	}
	id, text := "kept-"+adr.Digest(commit), chat.Overwritten(commit, kept)
	if from.Pull == 0 {
		return p.issue.Announce(ctx, id, text)
	}
	return publish.SkipRefusal(ctx, p.log, p.comments.Post(ctx, from.Pull, mark.Reply{To: id}, text))
}
