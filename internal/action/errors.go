package action

import (
	"context"
	"errors"
	"fmt"
	"time"

	"adrbot/app"
	"adrbot/internal/outside/clock"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/github"
	"adrbot/internal/outside/gitrepo"
)

const (
	// mostTries and firstPause, which doubles, ride out a failure of some seconds.
	mostTries  = 6
	firstPause = 250 * time.Millisecond
	// longestLimit is the longest rate limit that a run waits for, and mostLimits how many.
	longestLimit = 70 * time.Second
	mostLimits   = 10
)

// retry calls do until it succeeds, fails in a way that lasts, or has had its tries.
func retry(ctx context.Context, do func() error) error {
	for failures, limits := 0, 0; ; {
		err := do()
		if !mayPass(err) {
			return err
		}
		pause := firstPause << failures
		if throttled, ok := errors.AsType[*forge.Throttled](err); ok {
			pause, limits = time.Until(throttled.Until), limits+1
		} else {
			failures++
		}
		if failures == mostTries || limits > mostLimits || pause > longestLimit {
			return err
		}
		if clock.Sleep(ctx, pause) != nil {
			return err
		}
	}
}

// mayPass reports whether err is a failure that can end without anyone's help.
func mayPass(err error) bool {
	needsPerson := forge.IsRefused(err) || lacksPermission(err) || app.IsDamaged(err)
	return err != nil && !cannotSave(err) && !needsPerson
}

// cannotSave reports whether no push of the state can succeed until it is loaded again.
func cannotSave(err error) bool {
	return errors.Is(err, gitrepo.ErrMoved) || errors.Is(err, gitrepo.ErrReadOnly)
}

func lacksPermission(err error) bool {
	_, lacks := errors.AsType[*github.PermissionError](err)
	return lacks
}

// withRemedy adds to an error what a person can do about it.
func withRemedy(err error) error {
	var remedy string
	switch {
	case errors.Is(err, errDamaged) || app.IsDamaged(err):
		remedy = "The state is kept as it is. To mend it, run `git fetch origin " + StateRef + "`, correct the file in FETCH_HEAD and push it back. " +
			"To set it aside and start afresh, run `git push origin FETCH_HEAD:refs/adrbot/damaged :" + StateRef + "`."
	case errors.Is(err, gitrepo.ErrReadOnly):
		remedy = "Give the job `contents: write` under `permissions`. The next run then catches up."
	case lacksPermission(err):
		remedy = "Give the job `issues: write` and `pull-requests: write` under `permissions`. The next run then catches up."
	case errors.Is(err, github.ErrUnauthorised):
		remedy = "Check that GITHUB_TOKEN is the workflow's token, or one that an App made for this repository in the last hour."
	default:
		return err
	}
	return fmt.Errorf("%w\n%s", err, remedy)
}
