package deploy_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest"
	"adrbot/internal/testkit/githubtest/openapi"
)

// act runs a workflow of acme/shop with nektos/act, on this machine and with no containers.
type act struct {
	t                         *testing.T
	program, server, workflow string
	// source is the folder that stands for acme/adrbot.
	source string
	// env is act's whole environment, which its jobs inherit.
	env []string
}

func newAct(t *testing.T, server, workflow string) *act {
	t.Helper()
	a := &act{t: t, program: program(t, "act"), server: server, workflow: workflow, source: must(filepath.Abs(".."))}
	// Requests to loopback pass by a proxy, so any that comes here was for another host.
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("a job tried to reach %s", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(proxy.Close)
	home := t.TempDir()
	a.env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "HTTPS_PROXY=" + proxy.URL, "HTTP_PROXY=" + proxy.URL,
		"ACT_DISABLE_VERSION_CHECK=1", "DOCKER_HOST=unix://" + filepath.Join(home, "no-docker"), "GOPROXY=off",
	}
	for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
		value := must(exec.CommandContext(t.Context(), "go", "env", name).Output())
		a.env = append(a.env, name+"="+strings.TrimSpace(string(value)))
	}
	return a
}

// mustRun gives the workflow an event, and reports whether a job ran. The job must pass.
func (a *act) mustRun(event string, payload []byte, token string) (started bool) {
	a.t.Helper()
	if !isHeard(a.t, a.workflow, event, payload) {
		return false
	}
	printed, err := a.run(event, payload, token)
	if err != nil {
		a.t.Fatalf("the job for a %s event ended with %v:\n%s", event, err, printed)
	}
	return strings.Contains(printed, "Job succeeded")
}

func (a *act) run(event string, payload []byte, token string) (printed string, _ error) {
	a.t.Helper()
	dir := a.t.TempDir()
	write(a.t, filepath.Join(dir, ".github/workflows/adrbot.yml"), a.workflow)
	write(a.t, filepath.Join(dir, "event.json"), string(payload))
	cmd := exec.CommandContext(a.t.Context(), a.program, event, "--eventpath=event.json", "--secret=GITHUB_TOKEN="+token,
		"--platform=ubuntu-latest=-self-hosted", "--container-daemon-socket=-", "--no-cache-server",
		"--action-offline-mode", "--local-repository=acme/adrbot@main="+a.source,
		"--github-instance="+strings.TrimPrefix(a.server, "http://"), "--env=GITHUB_REPOSITORY=acme/shop",
		"--env=GITHUB_REF=refs/heads/main", "--env=SHA_REF=0", // or act looks for a checkout
		"--env=GITHUB_SERVER_URL="+a.server, "--env=GITHUB_API_URL="+a.server+githubtest.APIPath)
	cmd.Dir, cmd.Env = dir, a.env
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// runHeld gives the workflow the events that the stand-in holds, and names those that started a job.
func (a *act) runHeld(gh *githubtest.Server, repo *githubtest.Repo) string {
	a.t.Helper()
	var started []string
	for _, d := range gh.Webhooks.Held() {
		var payload struct{ Sender struct{ Login string } }
		if err := errors.Join(gh.Webhooks.Drop(d.GUID), json.Unmarshal(d.Payload, &payload)); err != nil {
			a.t.Fatal(err)
		}
		if payload.Sender.Login == githubtest.WorkflowLogin { // GitHub starts no run for these
			continue
		}
		token, revoke := repo.WorkflowToken(githubtest.WorkflowGrants())
		if a.mustRun(d.Event, d.Payload, token) {
			started = append(started, d.Event)
		}
		revoke()
	}
	return strings.Join(started, " ")
}

// converse takes a decision from its pull request to the log, with act as the runner.
func converse(t *testing.T, workflow string) {
	t.Helper()
	gh := openapi.Start(t)
	runner := newAct(t, gh.URL, workflow)
	repo := must(gh.CreateRepo("acme/shop", githubtest.RepoSpec{
		Files:         map[string]string{"README.md": "# Shop\n", ".github/workflows/adrbot.yml": workflow},
		Collaborators: map[string]githubtest.Permission{"ada": githubtest.Write},
	}))
	repo.SetWorkflowPulls(true)
	gh.Webhooks.Hold()
	gh.Webhooks.SetURL(gh.URL) // without an address, events are not kept
	wantJobs := func(after, want string) {
		t.Helper()
		if got := runner.runHeld(gh, repo); got != want {
			t.Fatalf("%s started jobs for %q, want %q", after, got, want)
		}
	}
	const reason = "lib/pq is in maintenance mode"
	ada, squash := repo.As("ada"), githubtest.MergeSpec{Method: githubtest.Squash}

	n := must(ada.OpenPull(githubtest.PullSpec{
		Title: "Replace lib/pq with pgx", Body: "We are moving to pgx because " + reason + ".",
		Changes: []githubtest.Change{{Files: map[string]string{"a.go": "// a", "b.go": "// b", "c.go": "// c"}}},
	}))
	wantJobs("opening", "pull_request")
	must(ada.Merge(n, squash))
	wantJobs("the merge", "push")
	if comments := repo.Comments(n); len(comments) != 1 || !strings.Contains(comments[0].Body, reason) {
		t.Fatalf("want one table, got %+v", comments)
	}

	must(ada.Comment(n, "Thanks, all."))
	wantJobs("ordinary talk", "")
	must(ada.Comment(n, "/adr accept"))
	wantJobs("the command", "issue_comment")
	records := must(repo.Pull(n + 1))
	if records.Author != githubtest.WorkflowLogin {
		t.Fatalf("the record pull request is %+v", records)
	}

	must(ada.Merge(records.Number, squash))
	wantJobs("merging the records", "push")
	log := must(repo.Files("main"))
	if !strings.Contains(log["docs/decisions/0001-replace-lib-pq-with-pgx.md"], reason) {
		t.Errorf("no record gives the reason among %q", slices.Sorted(maps.Keys(log)))
	}
	if table := repo.Comments(n)[0].Body; !strings.Contains(table, "merged in") {
		t.Errorf("the table does not know of the merge:\n%s", table)
	}
}

func TestActHoldsAConversationFromSource(t *testing.T) { converse(t, initWorkflow(t)) }

func TestActHoldsAConversationFromAnArchive(t *testing.T) {
	program(t, "act")
	dist := makeDist(t)
	server := httptest.NewServer(http.FileServer(http.Dir(dist)))
	defer server.Close()
	sum, name, _ := strings.Cut(strings.TrimSpace(read(t, filepath.Join(dist, "checksums.txt"))), "  ")
	converse(t, initWorkflow(t)+fmt.Sprintf("        with: {archive: '%s/%s', sha256: '%s'}\n", server.URL, name, sum))
}

// makeDist returns a folder with this machine's archive. It works on a copy of the
// source, since `make dist` empties the folder that it writes to.
func makeDist(t *testing.T) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program(t, "make"), "dist", "VERSION=test", "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH)
	cmd.Dir = t.TempDir()
	for _, folder := range []string{"app", "cmd", "docs", "internal", "miner", "render", "webhook"} {
		if err := os.CopyFS(filepath.Join(cmd.Dir, folder), os.DirFS("../"+folder)); err != nil {
			t.Fatal(err)
		}
	}
	for _, file := range []string{"Makefile", "README.md", "go.mod", "go.sum"} {
		write(t, filepath.Join(cmd.Dir, file), read(t, "../"+file))
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return filepath.Join(cmd.Dir, "dist")
}

// spyingGo stands for Go. It and the program that it "builds" write their environments to $SPIED.
// It is run by bash, since sh drops a variable with a hyphen in its name.
const spyingGo = `#!/usr/bin/env bash
env >"$SPIED/build"
while [ "$1" != -o ]; do shift; done
printf '#!/bin/sh\nenv >"$SPIED/run"\n' >"$2/adrbot"
chmod +x "$2/adrbot"
`

func TestInputsReachAdrbotAsTypedAndNoSecretReachesTheBuild(t *testing.T) {
	const awkward = `a "b" $HOME; c`
	runner := newAct(t, openapi.Start(t).URL, withSteps(initWorkflow(t), `- uses: `+usualAction+`
  env: {GH_TOKEN: secret-of-the-job}
  with:
    token: secret-token
    login: my-app[bot]
    model-url: http://127.0.0.1/v1
    model: `+awkward+`
    model-key: secret-key
    model-api: anthropic
    model-budget: 7
`))
	spied := t.TempDir()
	write(t, filepath.Join(spied, "go"), spyingGo)
	runner.env = append(runner.env, "SPIED="+spied, "PATH="+spied+":"+os.Getenv("PATH"), "GOTOOLCHAIN=local")
	runner.mustRun("schedule", []byte("{}"), "secret-of-the-workflow")

	build := strings.Split(read(t, filepath.Join(spied, "build")), "\n")
	for _, setting := range build {
		if strings.Contains(setting, "secret-") {
			t.Errorf("the build had %s", setting)
		}
	}
	if !slices.Contains(build, "GOTOOLCHAIN=auto") {
		t.Error("the build could not have fetched a newer Go")
	}
	run := strings.Split(read(t, filepath.Join(spied, "run")), "\n")
	for _, want := range []string{
		"GITHUB_TOKEN=secret-token", "ADRBOT_LOGIN=my-app[bot]", "ADRBOT_MODEL_URL=http://127.0.0.1/v1", "ADRBOT_MODEL=" + awkward,
		"ADRBOT_MODEL_KEY=secret-key", "ADRBOT_MODEL_API=anthropic", "ADRBOT_MODEL_BUDGET=7",
	} {
		if !slices.Contains(run, want) {
			t.Errorf("adrbot did not have %s", want)
		}
	}
}

// logSteps sends what each step prints to a file, and returns the file's name.
// act does not wait for the output of a step that fails, so its own log may lack it.
func (a *act) logSteps() string {
	a.t.Helper()
	dir := a.t.TempDir()
	log, startup := filepath.Join(dir, "log"), filepath.Join(dir, "startup.sh")
	write(a.t, log, "")
	write(a.t, startup, `exec >>"$STEP_LOG" 2>&1`)
	a.env = append(a.env, "BASH_ENV="+startup, "STEP_LOG="+log)
	return log
}

func TestATokenAndALoginGoTogether(t *testing.T) {
	server, workflow := openapi.Start(t).URL, initWorkflow(t)
	for _, input := range []string{"token: of-an-app", "login: 'my-app[bot]'"} {
		runner := newAct(t, server, workflow+"        with: {"+input+"}\n")
		log := runner.logSteps()
		printed, err := runner.run("schedule", []byte("{}"), "of-the-workflow")
		said := read(t, log)
		if err == nil || !strings.Contains(said, "::error::The inputs token and login go together") {
			t.Errorf("with only %s: got %v. The steps printed %q, and act\n%s", input, err, said, printed)
		}
	}
}
