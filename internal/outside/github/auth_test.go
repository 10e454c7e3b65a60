package github

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/project/config"
	"adrbot/internal/testkit/githubtest"
)

func TestParseHost(t *testing.T) {
	for web, want := range map[string]string{
		"https://GitHub.com/":           "https://api.github.com/",
		"https://acme.ghe.com":          "https://api.acme.ghe.com/",
		"https://git.acme.test:8443":    "https://git.acme.test:8443/api/v3/",
		"https://api.acme.test":         "https://api.acme.test/api/v3/",
		"https://api.github.com":        "it must be the web root alone: https://github.com",
		"https://git.acme.test/api/v3":  "it must be the web root alone: https://git.acme.test",
		"http://github.com":             "it must be https://github.com",
		"https://ada:pw@git.acme.test/": "it must not hold a user name or password",
		"github.com":                    "it must be a web address such as https://github.com",
	} {
		host, err := ParseHost(web)
		result := host.api.String()
		if err != nil {
			result = err.Error()
		}
		if result != want {
			t.Errorf("%s: %s, want %s", web, result, want)
		}
	}
}

func TestATokenReachesOneRepositoryAndIsKept(t *testing.T) {
	w := newWorld(t)
	other := w.app.Repo(named(w.create("acme/other", nil)))
	got(w.Settings(w.ctx))(w)
	got(other.Settings(w.ctx))(w)
	var reading errgroup.Group
	for _, r := range []*Repo{w.Repo, other, w.Repo, other} {
		reading.Go(func() error { _, err := r.OwnIssues(w.ctx); return err })
	}
	w.must(reading.Wait())
	if minted := w.calls(opToken); len(minted) != 2 || minted[0].Body != fmt.Sprintf(`{"repository_ids":[%d]}`+"\n", w.repo.ID) {
		t.Errorf("tokens = %+v", minted)
	}
	astray := w.repo
	astray.Name = "other"
	if _, err := w.app.Repo(astray).OwnIssues(w.ctx); !forge.IsMissing(err) {
		t.Errorf("another repository was reached: %v", err)
	}
}

func TestMemoIsBounded(t *testing.T) {
	var m memo[int, int]
	for i := range memoSize + 10 {
		if _, err := m.get(i, func() (int, time.Duration, error) { return i, time.Duration(i+1) * time.Hour, nil }); err != nil {
			t.Fatal(err)
		}
	}
	if _, kept := m.entries[9]; len(m.entries) != memoSize || kept {
		t.Errorf("%d entries; one of the first to expire kept: %v", len(m.entries), kept)
	}
}

func TestARejectedTokenIsReplacedOnce(t *testing.T) {
	w := newWorld(t)
	got(w.Settings(w.ctx))(w)
	w.gh.ExpireTokens()
	got(w.OpenIssue(w.ctx, "Once", ""))(w)
	w.inject(githubtest.Fault{Op: "issues/create", Times: githubtest.Always, Fail: githubtest.ExpiredToken()})
	_, err := w.OpenIssue(w.ctx, "Never", "")
	if !errors.Is(err, ErrUnauthorised) || forge.IsRefused(err) || len(w.calls("issues/create")) != 4 || len(w.shop.Issues()) != 1 {
		t.Errorf("err = %v, after %+v", err, w.calls("issues/create"))
	}
}

func TestGitGetsANewTokenAfterARejection(t *testing.T) {
	w := newWorld(t)
	clone := got(gitrepo.OpenClone(w.ctx, t.TempDir(), w.Remote()))(w)
	got(w.Settings(w.ctx))(w)
	w.gh.ExpireTokens()
	if _, err := clone.Fetch(w.ctx, "refs/heads/"); err == nil {
		t.Fatal("an expired token was accepted")
	}
	got(clone.Fetch(w.ctx, "refs/heads/"))(w)
}

func TestOwnerConfigHasItsOwnTokenAndIsRemembered(t *testing.T) {
	w := newWorld(t)
	w.create("other/.github", map[string]string{config.Path: "guard: fail\n"})
	w.create("bare/.github", map[string]string{"README.md": "\n"})
	for owner, want := range map[string]string{"acme": "", "bare": "", "other": "guard: fail\n"} {
		first, second := w.app.Repo(named(w.create(owner+"/a", nil))), w.app.Repo(named(w.create(owner+"/b", nil)))
		w.gh.ResetCalls()
		text := got(first.OwnerConfig(w.ctx))(w)
		calls := w.gh.Calls()
		if again := got(second.OwnerConfig(w.ctx))(w); text != want || again != want || len(w.gh.Calls()) != len(calls) {
			t.Errorf("%s: %q, then %q, by %+v", owner, text, again, w.gh.Calls())
		}
		if calls[0].Body != `{"repositories":[".github"],"permissions":{"contents":"read"}}`+"\n" {
			t.Errorf("token = %s", calls[0].Body)
		}
	}
}

func TestLosingAccess(t *testing.T) {
	w := newWorld(t)
	look := func() error { _, err := w.Confirm(w.ctx); return err }
	w.must(look())
	w.must(w.gh.SetSuspended("acme", true))
	if err := look(); !IsSuspended(err) || IsGone(err) {
		t.Errorf("suspended: %v", err)
	}
	w.must(w.gh.SetSuspended("acme", false))
	w.shop.Remove()
	if err := look(); !IsGone(err) || !refusedWith(err, "parent installation") { // at the token, not the read
		t.Errorf("removed: %v", err)
	}
	w.must(w.gh.Uninstall("acme"))
	if err := look(); !IsGone(err) {
		t.Errorf("uninstalled: %v", err)
	}
}

func TestRedirectsThatAreNotFollowed(t *testing.T) {
	w := newWorld(t)
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the token left its origin") }))
	defer elsewhere.Close()
	for want, redirect := range map[string]http.Handler{
		"another origin":      http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect),
		"turns POST into GET": http.RedirectHandler("/moved", http.StatusMovedPermanently),
		"too many redirects":  http.RedirectHandler("/again", http.StatusTemporaryRedirect),
	} {
		if _, err := w.scripted(redirect.ServeHTTP).AddComment(w.ctx, 1, "x"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want %s", err, want)
		}
	}
}

func TestAttemptsArePagedAndRedelivered(t *testing.T) {
	w := newWorld(t)
	receiver := httptest.NewServer(http.NotFoundHandler())
	defer receiver.Close()
	w.gh.Webhooks.SetURL(receiver.URL)
	for range pageSize + 1 {
		w.gh.Webhooks.Send("ping", []byte("{}"))
	}
	w.must(w.gh.Webhooks.Wait(w.ctx))
	var all []Attempt
	for attempt, err := range w.app.Attempts(w.ctx) {
		all = append(all, got(attempt, err)(w))
	}
	w.must(w.app.Redeliver(w.ctx, all[len(all)-1].ID)) // go-github calls its 202 an error
	w.must(w.gh.Webhooks.Wait(w.ctx))
	if first := w.gh.Webhooks.Deliveries()[0]; len(all) != pageSize+1 || all[0].Succeeded() || len(first.Statuses) != 2 {
		t.Errorf("%d attempts; the first delivery got %v", len(all), first.Statuses)
	}
}

func TestANewTokenIsTriedAgainAndNotReplaced(t *testing.T) {
	w := newWorld(t)
	w.app.tokenLag = time.Hour
	for i, status := range []int{http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound} {
		w.app.tokens.drop(w.scope())
		w.gh.SetTokenLag(func() githubtest.TokenLag { return githubtest.TokenLag{Requests: 3, Status: status} })
		got(w.OpenIssue(w.ctx, "Once", ""))(w)
		if len(w.calls(opToken)) != i+1 || len(w.shop.Issues()) != i+1 {
			t.Errorf("%d: %d tokens and %d issues so far", status, len(w.calls(opToken)), len(w.shop.Issues()))
		}
	}
}

func TestARefusalThatLastsIsNotWaitedFor(t *testing.T) {
	w := newWorld(t)
	w.app.tokenLag = time.Hour
	w.create("acme/.github", map[string]string{"README.md": "\n"})
	if text := got(w.OwnerConfig(w.ctx))(w); text != "" || len(w.calls("repos/get-content")) != 1 {
		t.Errorf("the owner's settings are %q, by %+v", text, w.gh.Calls())
	}
	n := got(w.OpenIssue(w.ctx, "Heated", ""))(w).Number
	w.must(w.ada.SetLocked(n, true))
	if _, err := w.AddComment(w.ctx, n, "x"); !forge.IsRefused(err) || len(w.calls("issues/create-comment")) != 1 {
		t.Errorf("on a locked issue: %v, by %+v", err, w.calls("issues/create-comment"))
	}
	if _, err := w.Issue(w.ctx, n+1); !forge.IsMissing(err) || len(w.calls("issues/get")) != 2 {
		t.Errorf("a missing issue: %v, by %+v", err, w.calls("issues/get"))
	}
}

func TestAMissingPermissionIsBelievedOnceTheTokenIsNoLongerNew(t *testing.T) {
	w := newWorld(t)
	w.app.tokenLag = 300 * time.Millisecond
	w.gh.Grant("issues", githubtest.Read)
	if _, err := w.OpenIssue(w.ctx, "Never", ""); statusOf(err) != http.StatusForbidden {
		t.Errorf("err = %v", err)
	}
}

func TestOnlyARefusedTokenProvesARepositoryGone(t *testing.T) {
	w := newWorld(t)
	for _, fault := range []githubtest.Fault{
		{Op: "repos/get", Fail: githubtest.NotFound(), Times: githubtest.Always},
		{Op: opToken, Fail: githubtest.NotFound(), Times: githubtest.Always},
		{Op: opToken, Fail: &githubtest.Failure{Status: http.StatusUnprocessableEntity}},
		{Fail: githubtest.NotFound(), Times: githubtest.Always},
	} {
		injected := got(w.gh.Inject(fault))(w)
		if _, err := w.Confirm(w.ctx); IsGone(err) || forge.IsRefused(err) || injected.Fired() == 0 {
			t.Errorf("%d on %q, %d times: %v", fault.Fail.Status, fault.Op, injected.Fired(), err)
		}
		injected.Remove()
	}
}
