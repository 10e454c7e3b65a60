package app

import (
	"context"
	"fmt"

	"adrbot/app/internal/sources"
	"adrbot/app/internal/state"
	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/project/config"
)

// progressEvery is how many steps pass between edits that show a backfill's progress.
const progressEvery = 10

// backfillCase scans a whole repository, one step for each event. It makes no call
// to GitHub of its own.
type backfillCase struct{ *attempt }

// installed starts the scan of a repository that the App has just been given.
func (c backfillCase) installed(ctx context.Context) error {
	settings, err := c.refreshRepo(ctx)
	if err != nil {
		return err
	}
	if settings.Archived || !settings.HasIssues {
		return nil
	}
	w, err := c.open(ctx)
	if err != nil {
		return err
	}
	wanted, err := c.wantsScan(w)
	if err != nil {
		return err
	}
	if wanted {
		if _, err := w.sources.StartBackfill(ctx, 0, command.Scan, adr.Bounds{}, 0); err != nil {
			return err
		}
	}
	return c.save(ctx)
}

// wantsScan reports whether to scan unasked. Of many repositories that are added at
// once, only those with a log or a settings file are scanned.
func (c backfillCase) wantsScan(w *workspace) (bool, error) {
	project := w.repo.Project
	if project.Config.OnCommand {
		return false, nil
	}
	if !c.event.Bulk {
		return true, nil
	}
	log, err := project.Log("")
	if err != nil {
		return false, err
	}
	settingsFile, _, err := config.Find(project.Tree)
	return log.Exists || settingsFile != "", err
}

// step takes one step of a scan. If no scan is stored, the last step was saved already,
// and only its publishing is repeated.
func (c backfillCase) step(ctx context.Context) error {
	b, exists, err := c.state.Backfill(ctx, c.event.Number)
	if err != nil {
		return err
	}
	if !exists && len(c.state.Stale) == 0 {
		return nil
	}
	w, err := c.open(ctx)
	if err != nil {
		return err
	}
	if exists {
		if err := c.advance(ctx, w, b); err != nil {
			return err
		}
	}
	return w.finishIfNeeded(ctx, false)
}

func (c backfillCase) advance(ctx context.Context, w *workspace, b *state.Backfill) error {
	thread := c.event.Number
	if err := w.sources.ContinueBackfill(ctx, thread, b); err != nil {
		return err
	}
	switch {
	case b.Done:
		return w.tables.ShowBackfill(ctx, thread, b)
	case b.Steps%progressEvery == sources.InlineSteps:
		return w.tables.ShowProgress(ctx, thread, b)
	}
	return nil
}

// giveUp says that a scan has stopped. The scan stays stored, so retrying its event
// resumes it.
func (c backfillCase) giveUp(ctx context.Context, cause error) error {
	if c.event.Bulk { // it is not known yet whether this repository wants an issue
		return nil
	}
	number := c.event.Number
	var err error
	if number == 0 {
		err = c.issue.Announce(ctx, c.failureID(), chat.ScanFailure(cause))
		number = c.state.Issue
	} else {
		err = c.comments.Post(ctx, number, mark.Reply{To: c.failureID()}, chat.ScanFailure(cause))
	}
	if err != nil {
		return fmt.Errorf("saying that a scan has stopped: %w", err)
	}
	t, err := c.state.Thread(ctx, number)
	if err != nil {
		return err
	}
	if t.Progress != "" {
		t.Progress = ""
		c.state.MarkStale(t)
	}
	return c.save(ctx)
}
