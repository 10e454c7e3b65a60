package github

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"adrbot/internal/outside/forge"
	"adrbot/internal/testkit/githubtest"
	"adrbot/internal/testkit/githubtest/openapi"
)

// world is the App on one repository of the stand-in.
type world struct {
	*testing.T
	*Repo
	ctx  context.Context
	gh   *githubtest.Server
	shop *githubtest.Repo
	ada  githubtest.Person
}

func newWorld(t *testing.T) *world {
	t.Parallel()
	w := &world{T: t, ctx: t.Context(), gh: openapi.Start(t)}
	w.shop = w.create("acme/shop", map[string]string{"README.md": "# Shop\n", "old.txt": "old\n"})
	w.ada = w.shop.As("ada")
	w.Repo = w.newApp(w.gh.URL).Repo(named(w.shop))
	return w
}

func (w *world) create(name string, files map[string]string) *githubtest.Repo {
	people := map[string]githubtest.Permission{"ada": githubtest.Write, "root": githubtest.Admin, "reader": githubtest.Read}
	return got(w.gh.CreateRepo(name, githubtest.RepoSpec{Files: files, Collaborators: people}))(w)
}

func (w *world) newApp(url string) *App {
	app := got(New(Config{Host: got(ParseHost(url))(w), AppID: githubtest.AppID, PrivateKey: w.gh.PrivateKey}))(w)
	app.tokenLag = 0 // a test of new tokens sets it
	w.Cleanup(app.Close)
	return app
}

// scripted is the repository on a server that mints tokens, and leaves the rest
// to answer. It is for responses that the stand-in never gives.
func (w *world) scripted(answer http.HandlerFunc) *Repo {
	server := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, "/access_tokens") {
			answer(rw, r)
			return
		}
		_, _ = rw.Write([]byte(`{"token": "t", "repositories": [{"custom_properties": {"teams": ["a", "b"]}}]}`))
	}))
	w.Cleanup(server.Close)
	return w.newApp(server.URL).Repo(w.repo)
}

func named(repo *githubtest.Repo) forge.Repo {
	owner, name, _ := strings.Cut(repo.FullName(), "/")
	return forge.Repo{ID: repo.ID(), Installation: repo.InstallationID(), Owner: owner, Name: name, DefaultBranch: repo.DefaultBranch()}
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// got gives a call's value, or fails the test.
func got[T any](value T, err error) func(*world) T {
	return func(w *world) T {
		w.Helper()
		w.must(err)
		return value
	}
}

func (w *world) inject(fault githubtest.Fault) { got(w.gh.Inject(fault))(w) }

func (w *world) calls(op string) []githubtest.Call {
	return slices.DeleteFunc(w.gh.Calls(), func(c githubtest.Call) bool { return c.Op != op })
}

func (w *world) openPull(spec githubtest.PullSpec) int {
	spec.Title, spec.Changes = "Add a file", []githubtest.Change{{Files: map[string]string{spec.Head + "new.txt": "new\n"}}}
	return got(w.ada.OpenPull(spec))(w)
}

// tally is a Tally for one installation.
type tally struct {
	mu     sync.Mutex
	writes []time.Time
}

func (t *tally) Writes(context.Context, int64, time.Time) ([]time.Time, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.writes, nil
}

func (t *tally) AddWrite(_ context.Context, _ int64, at time.Time) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.writes = append([]time.Time{at}, t.writes...)
	return nil
}

const opToken = "apps/create-installation-access-token"
