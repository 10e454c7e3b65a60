package action

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"adrbot/app"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/github"
)

const (
	// mostFailedRuns is how many runs try an event before it is given up on.
	mostFailedRuns = 3
	// pollEvery is how often a long scan stops for what people have done meanwhile.
	pollEvery = 30 * time.Second
)

// handleInbox empties the inbox, as far as time and GitHub allow. The lease must be held.
func (r *run) handleInbox(ctx context.Context) error {
	failures, err := r.emptyInbox(ctx)
	if throttled, ok := errors.AsType[*forge.Throttled](err); ok {
		r.report.warn("GitHub's API is " + throttled.Error() + ". A later run catches up.")
		err = nil
	}
	if r.journal.App != "" {
		r.standDown()
	}
	if left := len(r.journal.Inbox); left > 0 {
		r.report.note(fmt.Sprintf("Events kept for the next run: %d.", left))
	}
	return errors.Join(append(failures, err)...)
}

// emptyInbox returns the failures of single events, and any error that stopped it.
func (r *run) emptyInbox(ctx context.Context) (failures []error, _ error) {
	if err := r.poll(ctx); err != nil {
		return nil, err
	}
	polled := time.Now()
	for r.journal.App == "" {
		var err error
		switch next := r.journal.Inbox.next(); {
		case r.github.changedPull && (next == nil || isScan(next.Event)):
			// What the token writes starts no run, so this one checks its own pull request.
			r.github.changedPull = false
			err = r.pollPulls(ctx, forge.User{Login: r.login, Bot: true})
		case next == nil || isScan(next.Event) && time.Since(r.started) > scanTime:
			return failures, nil
		case isScan(next.Event) && time.Since(polled) > pollEvery:
			r.journal.Inbox.add(forge.Event{Kind: forge.CatchUp, Delivery: "catch-up"})
			err, polled = r.poll(ctx), time.Now()
		default:
			err = r.tryEvent(ctx, next)
		}
		r.saveJournal()
		if _, onlyThisEvent := errors.AsType[eventFailure](err); onlyThisEvent {
			failures = append(failures, err)
		} else if err != nil {
			return failures, err
		}
	}
	return failures, nil
}

// eventFailure is an error that holds up no other event.
type eventFailure struct{ error }

func (f eventFailure) Unwrap() error { return f.error }

// tryEvent hands an event to the bot. It stays in the inbox unless it is done or
// given up on.
func (r *run) tryEvent(ctx context.Context, w *waiting) error {
	event := w.Event
	event.Repo = r.repo
	err := retry(ctx, func() error { return r.handle(ctx, event) })
	throttled, isThrottled := errors.AsType[*forge.Throttled](err)
	switch {
	case err == nil:
		r.journal.Inbox.remove(w)
		return nil
	case ctx.Err() != nil || stopsEveryEvent(event, err):
		return err
	case isThrottled:
		w.postponed = true
		r.report.warn(fmt.Sprintf("The next run takes up %s, since GitHub's API is %s.", describe(event), throttled))
		return nil
	}
	w.FailedRuns++
	if mayPass(err) && w.FailedRuns < mostFailedRuns {
		w.postponed = true
		return eventFailure{fmt.Errorf("%s failed, and the next run tries it again: %w", describe(event), err)}
	}
	tellErr := retry(ctx, func() error { return r.bot.GiveUp(ctx, event, err) })
	if stopsEveryEvent(event, tellErr) {
		return tellErr
	}
	r.journal.Inbox.remove(w)
	return eventFailure{errors.Join(fmt.Errorf("gave up on %s: %w", describe(event), err), tellErr)}
}

// handle turns a panic into an error, so that one event cannot end every run.
func (r *run) handle(ctx context.Context, event forge.Event) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v\n%s", value, debug.Stack())
		}
	}()
	if isScan(event) {
		ctx = github.InBackground(ctx)
	}
	return r.bot.Handle(ctx, event)
}

// stopsEveryEvent reports whether an error is no fault of the event that met it.
func stopsEveryEvent(event forge.Event, err error) bool {
	// A catch-up passes over a damaged conversation, so it fails only on the
	// document that every event needs.
	isStateDamaged := event.Kind == forge.CatchUp && app.IsDamaged(err)
	return isStateDamaged || cannotSave(err) || lacksPermission(err)
}

func describe(event forge.Event) string {
	switch event.Kind {
	case forge.PullClosed:
		return fmt.Sprintf("the end of #%d", event.Number)
	case forge.PullChanged:
		return fmt.Sprintf("the check of #%d", event.Number)
	case forge.Commented:
		return fmt.Sprintf("a comment on #%d", event.Number)
	case forge.Ticked:
		return fmt.Sprintf("a tick on #%d", event.Number)
	case forge.Pushed:
		return "a push"
	case forge.Queued:
		return "the merge queue's check"
	case forge.Installed, forge.Backfill:
		return "a scan"
	default:
		return fmt.Sprintf("the %s event", event.Kind)
	}
}
