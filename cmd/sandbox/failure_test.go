package main

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adrbot/internal/outside/llm"
	"adrbot/internal/testkit/githubtest"
	"adrbot/internal/testkit/gittest"
)

// refusedSession returns a session on the sample, and a function after which
// each delivery is refused.
func refusedSession(t *testing.T, out io.Writer) (s *session, refuse func()) {
	t.Helper()
	w, err := startEnvironment(t.TempDir(), sample(), func(github *githubtest.Server) (bot, error) {
		return startServer(t.Context(), github, t.TempDir(), llm.Settings{}, io.Discard)
	})
	if err != nil {
		t.Fatal(err)
	}
	refuser := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	t.Cleanup(func() {
		refuser.Close()
		if err := w.close(); err != nil {
			t.Error(err)
		}
	})
	return newSession(w, newScreen(out)), func() { w.github.Webhooks.SetURL(refuser.URL) }
}

func TestARefusedMergeIsNotTakenForSilence(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	s, refuse := refusedSession(t, &out)
	refuse()
	err := s.begin(t.Context(), sample())
	if !errors.Is(err, errFailed) || !strings.Contains(err.Error(), "refused with 503") || strings.Contains(out.String(), "no decision") {
		t.Errorf("%v, after:\n%s", err, &out)
	}
}

func TestARefusedCommentIsReportedOnce(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	s, refuse := refusedSession(t, &out)
	if err := s.begin(t.Context(), sample()); err != nil {
		t.Fatal(err)
	}
	refuse()
	err := errors.Join(s.answer(t.Context(), "/adr accept"), s.answer(t.Context(), "/adr help"))
	reports := strings.Count(out.String(), "never took the issue_comment delivery (refused with 503")
	if err != nil || reports != 2 || strings.Contains(out.String(), "did not answer") {
		t.Errorf("%v, after:\n%s", err, &out)
	}
}

func TestSilenceThatTheSettingsAskForIsExplained(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.Write(withMux)
	r.Commit("Start", map[string]string{".github/adrbot.yml": "propose: on-command\n"})
	r.Commit(swapMessage, withChi)
	wantInOrder(t, script(t, "/adr scan\n", r.Dir), "stayed silent: .github/adrbot.yml says `propose: on-command`", "> /adr scan", "| 1 |")
}

func TestAnyFolderNameWorks(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.Commit("Start", withMux)
	r.Commit(swapMessage, withChi)
	for _, name := range []string{"書店", strings.Repeat("shop", 40)} {
		dir := filepath.Join(t.TempDir(), name)
		r.Git("clone", r.Dir, dir)
		wantInOrder(t, script(t, "", dir), "| 1 |")
	}
}

func TestMissingObjectsAreNamedAsTheCause(t *testing.T) {
	t.Parallel()
	for _, object := range []string{"HEAD~:go.mod", "HEAD~^{tree}", "HEAD~", "HEAD"} {
		r := gittest.New(t)
		r.Commit("Start", withMux)
		r.Commit(swapMessage, withChi)
		id := r.Git("rev-parse", object)
		if err := os.Remove(filepath.Join(r.Dir, ".git", "objects", id[:2], id[2:])); err != nil {
			t.Fatal(err)
		}
		var out, log strings.Builder
		code := run(t.Context(), []string{r.Dir}, strings.NewReader(""), &out, &log)
		if code != 2 || out.Len() > 0 || !strings.Contains(log.String(), "lacks objects of its history") {
			t.Errorf("without %s: exit status %d, output %q, error %q", object, code, &out, &log)
		}
	}
}
