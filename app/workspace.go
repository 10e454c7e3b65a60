package app

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"

	"adrbot/app/internal/branches"
	"adrbot/app/internal/publish"
	"adrbot/app/internal/sources"
	"adrbot/app/internal/state"
	"adrbot/app/internal/tables"
	"adrbot/internal/mining/gather"
	"adrbot/internal/project/snapshot"
)

// workspace is the parts of an attempt that need the fetched repository.
type workspace struct {
	repo      *snapshot.Snapshot
	state     *state.State
	sources   sources.Sources
	tables    tables.Tables
	branches  *branches.Set
	publisher *publish.Publisher
	log       *slog.Logger
}

func (a *attempt) newWorkspace(ctx context.Context, repo *snapshot.Snapshot) (*workspace, error) {
	model, err := a.model(ctx, repo)
	if err != nil {
		return nil, err
	}
	w := &workspace{repo: repo, state: a.state, log: a.log}
	w.sources = sources.Sources{
		GitHub: a.client, Repo: repo, State: a.state, Model: model,
		Event: a.event, Queue: a.bot.Store, Now: a.bot.Now, Log: a.log,
	}
	// A record branch reads its pull request again after changing it, so it gets no cache.
	w.branches = branches.New(a.client.GitHub, repo, a.state)
	w.tables = tables.Tables{
		GitHub: a.client, Project: repo.Project, State: a.state, Branches: w.branches,
		Sources: w.sources, Comments: a.comments, Issue: a.issue, Delivery: a.event.Delivery,
	}
	w.publisher = &publish.Publisher{Comments: a.comments, Issue: a.issue, Project: repo.Project, First: a.event.Number}
	return w, nil
}

// questionQueue is a model whose questions wait in a queue.
type questionQueue interface {
	// Withdraw drops all of the repository's questions.
	Withdraw(ctx context.Context) error
}

// model returns the language model, or nil. If the repository's settings turn it
// off, the questions that earlier events have queued are withdrawn.
func (a *attempt) model(ctx context.Context, repo *snapshot.Snapshot) (gather.Model, error) {
	if a.bot.Model == nil {
		return nil, nil
	}
	model := a.bot.Model(a.event)
	if !repo.Project.Config.NoModel {
		return model, nil
	}
	if queue, ok := model.(questionQueue); ok {
		if err := queue.Withdraw(ctx); err != nil {
			return nil, fmt.Errorf("withdrawing the questions for the model: %w", err)
		}
	}
	return nil, nil
}

// finish stores what the event has decided, and then makes GitHub show it.
func (w *workspace) finish(ctx context.Context) error {
	saved, err := w.state.Save(ctx)
	if err != nil {
		return err
	}
	saved, err = w.branches.Write(ctx, saved)
	if err != nil {
		return err
	}
	// No reply waits for a label or a reviewer, but the event is tried again for them.
	reviewsErr := w.branches.RequestReviews(ctx)
	return cmp.Or(w.publish(ctx, saved), reviewsErr)
}

// finishIfNeeded only saves, and spares GitHub its calls, unless the record branches
// may need work or a thread has something to publish.
func (w *workspace) finishIfNeeded(ctx context.Context, branchesNeedWork bool) error {
	if branchesNeedWork || len(w.state.Stale) > 0 {
		return w.finish(ctx)
	}
	_, err := w.state.Save(ctx)
	return err
}

// publish publishes the stale threads. The rows of a pull request that will not
// take its table go to the issue, which is then published too.
func (w *workspace) publish(ctx context.Context, saved state.Saved) error {
	refused, failure := w.publisher.Publish(ctx, saved)
	if len(refused) == 0 {
		return failure
	}
	for _, table := range refused {
		err := publish.SkipRefusal(ctx, w.log, w.tables.MoveToIssue(ctx, table))
		if err == nil {
			w.state.MarkPublished(table.Page.Thread)
		}
		failure = cmp.Or(failure, err)
	}
	saved, err := w.state.Save(ctx)
	if err != nil {
		return err
	}
	return cmp.Or(w.publish(ctx, saved), failure)
}
