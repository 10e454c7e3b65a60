package githubtest_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/google/go-github/v62/github"

	"adrbot/internal/testkit/githubtest"
	"adrbot/internal/testkit/githubtest/openapi"
)

const owner, name = "acme", "shop"

type files = map[string]string

// fixture is a stand-in with one repository, and a client signed in as the App.
type fixture struct {
	*github.Client
	t    testing.TB
	gh   *githubtest.Server
	repo *githubtest.Repo
	ada  githubtest.Person
}

func setUp(t testing.TB) *fixture {
	t.Helper()
	return setUpOn(t, openapi.Start(t))
}

func setUpOn(t testing.TB, gh *githubtest.Server) *fixture {
	t.Helper()
	f := &fixture{t: t, gh: gh}
	f.repo = must(gh.CreateRepo(owner+"/"+name, githubtest.RepoSpec{
		Files:         files{"README.md": "# Shop\n", "docs/a.md": "a\n"},
		Collaborators: map[string]githubtest.Permission{"ada": githubtest.Write, "root": githubtest.Admin},
	}))
	f.ada = f.repo.As("ada")
	f.Client = f.client(f.signIn(github.InstallationTokenOptions{}))
	return f
}

func (f *fixture) signIn(scope github.InstallationTokenOptions) *ghinstallation.Transport {
	transport := must(ghinstallation.New(&http.Transport{}, githubtest.AppID, f.repo.InstallationID(), f.gh.PrivateKey))
	transport.BaseURL, transport.InstallationTokenOptions = f.gh.URL+githubtest.APIPath, &scope
	return transport
}

func (f *fixture) client(transport http.RoundTripper) *github.Client {
	return must(github.NewClient(&http.Client{Transport: transport}).WithEnterpriseURLs(f.gh.URL, f.gh.URL))
}

// openPull opens ada's pull request from branch, which adds one file.
func (f *fixture) openPull(branch string) int {
	return must(f.ada.OpenPull(githubtest.PullSpec{Title: "Add " + branch, Head: branch, Changes: adding(branch + ".txt")}))
}

func adding(paths ...string) (changes []githubtest.Change) {
	for _, path := range paths {
		changes = append(changes, githubtest.Change{Files: files{path: path + "\n"}})
	}
	return changes
}

func (f *fixture) comment(number int, body string) (*github.IssueComment, *github.Response, error) {
	return f.Issues.CreateComment(f.t.Context(), owner, name, number, &github.IssueComment{Body: &body})
}

func (f *fixture) getRepo() error { return errOf(f.Repositories.Get(f.t.Context(), owner, name)) }

// inbox is an App that checks signatures and keeps what it is sent.
type inbox struct {
	f      *fixture
	mu     sync.Mutex
	events []any
	guids  []string
}

func (f *fixture) listen() *inbox {
	in := &inbox{f: f}
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := must(io.ReadAll(r.Body))
		mac := hmac.New(sha256.New, []byte(githubtest.WebhookSecret))
		mac.Write(body)
		if r.Header.Get("X-Hub-Signature-256") != "sha256="+hex.EncodeToString(mac.Sum(nil)) {
			f.t.Error("a delivery has a bad signature")
		}
		event, err := github.ParseWebHook(github.WebHookType(r), body)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		in.mu.Lock()
		defer in.mu.Unlock()
		in.events, in.guids = append(in.events, event), append(in.guids, github.DeliveryID(r))
		w.WriteHeader(http.StatusAccepted)
	}))
	f.t.Cleanup(app.Close)
	f.gh.Webhooks.SetURL(app.URL)
	return in
}

// expect checks the events since the last call, each as "kind by sender".
func (in *inbox) expect(want ...string) []any {
	in.f.t.Helper()
	check(in.f.gh.Webhooks.Wait(in.f.t.Context()))
	in.mu.Lock()
	defer in.mu.Unlock()
	var got []string
	for _, event := range in.events {
		switch e := event.(type) {
		case *github.PushEvent:
			got = append(got, "push by "+e.GetSender().GetLogin())
		case *github.PullRequestEvent:
			got = append(got, e.GetAction()+" by "+e.GetSender().GetLogin())
		case *github.IssueCommentEvent:
			got = append(got, "comment "+e.GetAction()+" by "+e.GetSender().GetLogin())
		}
	}
	equal(in.f.t, got, want)
	events := in.events
	in.events = nil
	return events
}

func git(t testing.TB, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(t.Context(), "git", append([]string{"-C", dir}, args...)...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_TERMINAL_PROMPT=0"}
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, out)
	}
	return strings.TrimSpace(string(out)), nil
}

// check, must and got stop the tests on an error in a step that is not itself
// under test. They cannot take t, as they are handed a call's whole result.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func got[T any](value T, _ *github.Response, err error) T { return must(value, err) }

func errOf[T any](_ T, _ *github.Response, err error) error { return err }

func failure[T any](_ T, err error) error { return err }

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

func fails(t testing.TB, err error, message string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), message) {
		t.Fatalf("got error %v, want one holding %q", err, message)
	}
}

func refused(t testing.TB, err error, status int, message string) {
	t.Helper()
	var response *github.ErrorResponse
	if !errors.As(err, &response) || response.Response.StatusCode != status {
		t.Fatalf("got error %v, want status %d", err, status)
	}
	fails(t, err, message)
}
