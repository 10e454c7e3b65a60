package server

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/github"
	"adrbot/internal/outside/store"
)

const (
	// recoveredUpTo names the document with the time of the newest attempt that
	// has been dealt with.
	recoveredUpTo = "recovered-up-to"
	// overlap allows for attempts that GitHub is late to list.
	overlap = 10 * time.Minute
	// After a burst, redeliveries keep inside GitHub's 180 writes a minute.
	redeliveryBurst, redeliveryGap = 20, 400 * time.Millisecond
)

// redeliver asks GitHub to send again, oldest first, each delivery that failed.
// One that fails again is listed anew, and so is found by a later round.
func (u *upkeep) redeliver(ctx context.Context) error {
	since := time.Now().Add(-u.app.RedeliveryWindow())
	mark, err := u.store.Load(ctx, store.NoRepo, recoveredUpTo)
	if err != nil {
		return err
	}
	if upTo, err := time.Parse(time.RFC3339, string(mark)); err == nil && upTo.After(since) {
		since = upTo.Add(-overlap)
	}
	missed, newest, err := u.missed(ctx, since)
	if err != nil {
		return fmt.Errorf("listing the webhook's deliveries: %w", err)
	}
	if newest.IsZero() {
		return nil
	}
	for i, attempt := range missed {
		if i >= redeliveryBurst && !u.settings.Unpaced {
			select {
			case <-time.After(redeliveryGap):
			case <-ctx.Done():
			}
		}
		if err := u.askAgain(ctx, attempt); err != nil {
			return err
		}
	}
	return u.store.Save(ctx, store.NoRepo, map[string][]byte{recoveredUpTo: []byte(newest.Format(time.RFC3339))})
}

// missed lists one failed attempt at each delivery that has had no success, in
// the order that they were first made.
func (u *upkeep) missed(ctx context.Context, since time.Time) (missed []github.Attempt, newest time.Time, err error) {
	skip := map[string]bool{}
	for attempt, err := range u.app.Attempts(ctx) {
		if err != nil {
			return nil, newest, err
		}
		if attempt.At.Before(since) {
			break
		}
		if newest.IsZero() {
			newest = attempt.At
		}
		wouldFailAgain := attempt.Code == http.StatusBadRequest || attempt.Code == http.StatusRequestEntityTooLarge
		if attempt.Succeeded() || wouldFailAgain {
			skip[attempt.Delivery] = true
		} else {
			missed = append(missed, attempt)
		}
	}
	slices.Reverse(missed)
	return slices.DeleteFunc(missed, func(attempt github.Attempt) bool {
		isSkipped := skip[attempt.Delivery]
		skip[attempt.Delivery] = true
		return isSkipped
	}), newest, nil
}

func (u *upkeep) askAgain(ctx context.Context, attempt github.Attempt) error {
	stored, err := u.store.Has(ctx, attempt.Delivery)
	if err != nil {
		return err
	}
	if stored { // the delivery arrived, and only our response was lost
		return nil
	}
	err = u.app.Redeliver(ctx, attempt.ID)
	switch {
	case forge.IsRefused(err):
		u.settings.Log.Warn("a missed delivery cannot be had again", "delivery", attempt.Delivery, "error", err)
		return nil
	case err == nil:
		u.settings.Log.Info("asked for a missed delivery", "delivery", attempt.Delivery)
	}
	return err
}
