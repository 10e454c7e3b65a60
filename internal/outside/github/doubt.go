package github

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"
	"time"

	"adrbot/internal/outside/clock"
	"adrbot/internal/outside/forge"
)

// GitHub's servers hear of a new token, issue or repository at different times,
// and those that have not heard refuse it. This file says which refusals are
// doubted. GitHub did not act on a refused request, so it can be sent again.

const (
	// tokenLag is how long a new token may be turned away. Reports say up to five seconds.
	tokenLag = 8 * time.Second
	// doubtPause is the wait before a refused request is first sent again.
	doubtPause = 200 * time.Millisecond
)

// token is an installation token.
type token struct {
	secret string
	// knownAt is when all of GitHub can be expected to know the token.
	knownAt time.Time
	// accepted says that a request with it has succeeded.
	accepted atomic.Bool
}

// isUnproven reports a token that is new and has not worked yet.
func (t *token) isUnproven() bool { return time.Now().Before(t.knownAt) && !t.accepted.Load() }

// mayExplain reports whether err could come of the token being new. Anyone can
// read a public repository, so a success does not vouch for the token's permissions.
func (t *token) mayExplain(err error) bool {
	if errors.Is(err, ErrUnauthorised) || statusOf(err) == http.StatusNotFound {
		return t.isUnproven()
	}
	return isUnexplained(err) && time.Now().Before(t.knownAt)
}

var lastingCauses = []string{
	"locked", "archived", "suspended", "workflow", "rule violation", "protected branch", "is not a user", "not permitted to create",
}

// isUnexplained reports a 404, or a 403 that names no cause which lasts.
func isUnexplained(err error) bool {
	status := statusOf(err)
	hasLastingCause := refusedWith(err, lastingCauses...)
	return (status == http.StatusForbidden || status == http.StatusNotFound) && !hasLastingCause
}

// statusOf is the status of a refusal, or 0 for any other error.
func statusOf(err error) int {
	refused, ok := errors.AsType[*forge.Refused](err)
	if !ok {
		return 0
	}
	return refused.Status
}

// sendPatiently sends a request until it is answered with something that the
// token's age cannot explain. A newer token would only start the wait again.
func (a *App) sendPatiently(ctx context.Context, s scope, r request, out any) (reply, error) {
	t, err := a.token(ctx, s)
	if err != nil {
		return reply{}, err
	}
	for pause := doubtPause; ; pause *= 2 {
		answer, err := a.config.Host.send(ctx, a.transport(a.quota(s.installation)), t.secret, r, out)
		if err == nil {
			t.accepted.Store(true)
		}
		if !t.mayExplain(err) {
			return answer, err
		}
		if err := clock.Sleep(ctx, min(pause, time.Until(t.knownAt))); err != nil {
			return reply{}, err
		}
	}
}

// askTwice believes a failure that doubted picks only if it comes again.
func askTwice(ctx context.Context, doubted func(error) bool, ask func() error) error {
	err := ask()
	if !doubted(err) {
		return err
	}
	if err := clock.Sleep(ctx, doubtPause); err != nil {
		return err
	}
	return ask()
}
