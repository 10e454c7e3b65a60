package app

import (
	"context"

	"adrbot/internal/outside/forge"
)

// route is what a kind of event leads to.
type route struct {
	run func(context.Context) error
	// giveUp tells whoever is waiting that the event has failed for good. It is nil
	// where nobody waits.
	giveUp func(ctx context.Context, cause error) error
}

// routes gives the use case of each kind of event.
// docs/architecture.md has the steps for adding one, to the server and to the Action.
func routes(a *attempt) map[forge.EventKind]route {
	var (
		merge    = mergeCase{a, a.client}
		push     = pushCase{a, a.client}
		comment  = commentCase{a, a.client}
		check    = checkCase{a, a.client}
		backfill = backfillCase{a}
		catchUp  = catchUpCase{a, a.client}
	)
	return map[forge.EventKind]route{
		forge.PullClosed:  {run: merge.pullClosed},
		forge.Pushed:      {run: push.pushed},
		forge.Commented:   {run: comment.commented, giveUp: comment.giveUp},
		forge.Ticked:      {run: comment.ticked, giveUp: comment.giveUp},
		forge.PullChanged: {run: check.pullChanged, giveUp: check.giveUp},
		forge.Queued:      {run: check.queued, giveUp: check.giveUp},
		forge.Rerun:       {run: check.rerun, giveUp: check.giveUp},
		forge.Installed:   {run: backfill.installed, giveUp: backfill.giveUp},
		forge.Backfill:    {run: backfill.step, giveUp: backfill.giveUp},
		forge.CatchUp:     {run: catchUp.run},
	}
}
