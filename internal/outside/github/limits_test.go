package github

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"testing"
	"time"

	"adrbot/internal/outside/forge"
	"adrbot/internal/testkit/githubtest"
)

// wait is how long an error says to wait, to the nearest half minute, or -1.
func wait(err error) time.Duration {
	if throttled, ok := errors.AsType[*forge.Throttled](err); ok {
		return time.Until(throttled.Until).Round(30 * time.Second)
	}
	return -1
}

func TestRateLimitsAreObeyed(t *testing.T) {
	w := newWorld(t)
	for _, status := range []int{http.StatusForbidden, http.StatusTooManyRequests} {
		both := githubtest.RateLimited(status, time.Now().Add(time.Hour))
		both.Header.Set(retryAfter, "300")
		for want, failure := range map[time.Duration]*githubtest.Failure{
			20 * time.Minute: githubtest.RateLimited(status, time.Now().Add(20*time.Minute)),
			2 * time.Minute:  githubtest.SecondaryRateLimited(status, 2*time.Minute),
			time.Minute:      githubtest.SecondaryRateLimited(status, 0),
			5 * time.Minute:  both,
		} {
			for _, op := range []string{opToken, "repos/get"} {
				r := w.newApp(w.gh.URL).Repo(w.repo)
				w.inject(githubtest.Fault{Op: op, Fail: failure})
				_, err := r.Settings(w.ctx)
				w.gh.ResetCalls()
				_, again := r.Issue(w.ctx, 1)
				if wait(err) != want || wait(again) != want || len(w.gh.Calls()) > 0 {
					t.Errorf("%d on %s: %v, then %v and %d calls; want %v", status, op, err, again, len(w.gh.Calls()), want)
				}
			}
		}
	}
}

func TestAnUnexplainedLimitBacksOffUntilASuccess(t *testing.T) {
	var q quota
	var waits []time.Duration
	for i := range 4 {
		if q.blocked = (time.Time{}); i == 3 {
			q.note(&http.Response{StatusCode: http.StatusOK}, time.Now())
		}
		waits = append(waits, wait(q.block(nil, time.Now())))
	}
	if !slices.Equal(waits, []time.Duration{time.Minute, 2 * time.Minute, 4 * time.Minute, time.Minute}) {
		t.Errorf("waits = %v", waits)
	}
}

func TestBackgroundWorkLeavesReadsForCommands(t *testing.T) {
	w := newWorld(t)
	r := w.scripted(func(rw http.ResponseWriter, _ *http.Request) {
		rw.Header().Set(rateLimit, "5000")
		rw.Header().Set(rateRemaining, "0") // on which go-github would fail the next call itself
		rw.Header().Set(rateReset, strconv.FormatInt(time.Now().Add(10*time.Minute).Unix(), 10))
	})
	got(r.Settings(InBackground(w.ctx)))(w)
	if _, err := r.Settings(InBackground(w.ctx)); wait(err) != 10*time.Minute {
		t.Errorf("in the background: %v", err)
	}
	got(r.Settings(w.ctx))(w)
}

func TestAWriteThatMayHaveHappenedIsNotRepeated(t *testing.T) {
	w := newWorld(t)
	for i, failure := range []*githubtest.Failure{githubtest.Disconnect(), githubtest.ServerError(http.StatusBadGateway)} {
		w.inject(githubtest.Fault{Op: "issues/create", Fail: failure, AfterWrite: true})
		if _, err := w.OpenIssue(w.ctx, "Once", ""); err == nil || forge.IsRefused(err) || wait(err) >= 0 || len(w.shop.Issues()) != i+1 {
			t.Errorf("err = %v, with %d issues", err, len(w.shop.Issues()))
		}
	}
}

func TestARefusalHasGitHubsWords(t *testing.T) {
	w := newWorld(t)
	n := got(w.ada.OpenIssue("Heated", ""))(w)
	w.must(w.ada.SetLocked(n, true))
	_, err := w.AddComment(w.ctx, n, "x")
	if want := "GitHub refused creating a comment: Unable to create comment because issue is locked. (403)"; !forge.IsRefused(err) || err.Error() != want {
		t.Errorf("err = %v", err)
	}
}

// most is the most writes, newest first, that fall within any one span.
func most(writes []time.Time, span time.Duration) (n int) {
	for i := range writes {
		for i+n < len(writes) && writes[i].Sub(writes[i+n]) < span {
			n++
		}
	}
	return n
}

func TestWritingFlatOutStaysInsideGitHubsLimits(t *testing.T) {
	for _, background := range []bool{false, true} {
		now := time.Unix(0, 0)
		var writes []time.Time
		for range 1500 {
			now = later(now, nextWrite(writes, background))
			writes = slices.Insert(writes, 0, now)
			if command := append(slices.Repeat([]time.Time{now}, 8), writes...); background && nextWrite(command, false).After(now) {
				t.Fatalf("after %d background writes, a command waits", len(writes))
			}
		}
		if minute, hour := most(writes, time.Minute), most(writes, time.Hour); minute > 80 || hour > 500 || hour < 250 {
			t.Errorf("background %v: %d a minute, %d an hour", background, minute, hour)
		}
	}
}

func TestASpentBudgetThrottlesWithoutACall(t *testing.T) {
	w := newWorld(t)
	spent := &tally{writes: slices.Repeat([]time.Time{time.Now().Add(-20 * time.Minute)}, 479)}
	w.app.config.Tally = spent
	if err := w.app.Admit(InBackground(w.ctx), w.repo.Installation); wait(err) != 40*time.Minute {
		t.Errorf("in the background: %v", err)
	}
	got(w.OpenIssue(w.ctx, "The last", ""))(w)
	if _, err := w.OpenIssue(w.ctx, "One too many", ""); wait(err) != 40*time.Minute || len(w.calls("issues/create")) != 1 {
		t.Errorf("err = %v", err)
	}
}

func TestAShortWaitIsSleptThrough(t *testing.T) {
	w := newWorld(t)
	burst := time.Now().Add(200*time.Millisecond - windows[0].span)
	spent := &tally{writes: slices.Repeat([]time.Time{burst}, windows[0].most)}
	w.app.config.Tally = spent
	got(w.OpenIssue(w.ctx, "Paced", ""))(w)
	if gap := spent.writes[0].Sub(burst); gap < windows[0].span {
		t.Errorf("written %v after the burst", gap)
	}
}
