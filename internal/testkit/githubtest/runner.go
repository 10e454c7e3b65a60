package githubtest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"
)

// Runner stands in for GitHub Actions, with adrbot's workflow in every repository.
// It takes deliveries at its URL. For each that would start a job, it runs a new
// process, with an empty folder and a token that dies with it. Jobs overlap.
type Runner struct {
	// URL is for [Webhooks.SetURL].
	URL string

	server  *Server
	command func() *exec.Cmd
	http    *httptest.Server

	mu       sync.Mutex
	grants   Grants
	pending  int // jobs that have not ended
	running  []*os.Process
	finished []Job
}

// Job is a run of the workflow that has ended.
type Job struct {
	Event string
	// Output is what it printed, and Summary its job summary.
	Output, Summary string
	// Err is nil if it succeeded.
	Err error
	// Killed says that it did not end by itself.
	Killed bool
}

// StartRunner starts a runner. Command makes each job's process, to whose
// environment the runner's variables are added.
func (s *Server) StartRunner(command func() *exec.Cmd) *Runner {
	r := &Runner{server: s, command: command, grants: WorkflowGrants()}
	r.http = httptest.NewServer(http.HandlerFunc(r.receive))
	r.URL = r.http.URL
	return r
}

// Close kills the jobs that are running, and waits for their end.
func (r *Runner) Close() {
	r.http.Close()
	for !r.Idle() {
		r.Kill(0)
		time.Sleep(10 * time.Millisecond)
	}
}

// SetGrants changes the workflow's permissions, for later jobs.
func (r *Runner) SetGrants(grants Grants) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.grants = grants
}

// Jobs lists the jobs that have ended, in that order.
func (r *Runner) Jobs() []Job {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.finished)
}

// Kill ends one of the running jobs without warning. Any number picks a job.
func (r *Runner) Kill(pick int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.running) > 0 {
		_ = r.running[pick%len(r.running)].Kill() // it may just have ended
	}
}

// Idle reports whether every job has ended.
func (r *Runner) Idle() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.pending == 0
}

// WaitIdle returns when every job has ended.
func (r *Runner) WaitIdle(ctx context.Context) error {
	for !r.Idle() {
		select {
		case <-ctx.Done():
			return fmt.Errorf("waiting for the workflow's jobs: %w", ctx.Err())
		case <-time.After(10 * time.Millisecond):
		}
	}
	return nil
}

// Start starts a job for an event that no delivery brings: "schedule" or
// "workflow_dispatch".
func (r *Runner) Start(repo *Repo, event string) {
	repo.mu.Lock()
	payload := object{"repository": repo.repoJSON(repo.owner)}
	repo.mu.Unlock()
	r.start(repo, trigger{name: event, payload: payload})
}

func (r *Runner) receive(w http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body) // one that is cut short is not JSON
	t, starts := readTrigger(request.Header.Get("X-GitHub-Event"), body)
	r.server.mu.Lock()
	repo := r.server.repos[strconv.FormatInt(t.repoID, 10)]
	r.server.mu.Unlock()
	if starts && repo != nil {
		r.start(repo, t)
	}
	w.WriteHeader(http.StatusAccepted)
}

func (r *Runner) start(repo *Repo, t trigger) {
	r.mu.Lock()
	defer r.mu.Unlock()
	grants := r.grants
	if t.fromFork {
		grants = Grants{"contents": Read, "issues": Read, "pull_requests": Read, "checks": Read}
	}
	r.pending++
	go func() {
		job := Job{Event: t.name}
		job.Err = r.run(repo, t, grants, &job)
		r.mu.Lock()
		defer r.mu.Unlock()
		r.pending, r.finished = r.pending-1, append(r.finished, job)
	}()
}

func (r *Runner) run(repo *Repo, t trigger, grants Grants, job *Job) error {
	dir, err := os.MkdirTemp(r.server.dir, "job-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	eventFile, summaryFile := filepath.Join(dir, "event.json"), filepath.Join(dir, "summary.md")
	payload, err := json.Marshal(t.payload)
	if err != nil {
		return err
	}
	if err := os.WriteFile(eventFile, payload, 0o600); err != nil {
		return err
	}
	token, revoke := repo.WorkflowToken(grants)
	defer revoke()

	var output bytes.Buffer
	cmd := r.command()
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &output, &output
	cmd.Env = append(cmd.Environ(),
		"GITHUB_ACTIONS=true", "GITHUB_TOKEN="+token, "GITHUB_EVENT_NAME="+t.name, "GITHUB_EVENT_PATH="+eventFile,
		"GITHUB_SERVER_URL="+r.server.URL, "GITHUB_API_URL="+r.server.URL+APIPath,
		"GITHUB_REPOSITORY="+repo.FullName(), fmt.Sprint("GITHUB_REPOSITORY_ID=", repo.id),
		"GITHUB_STEP_SUMMARY="+summaryFile, "RUNNER_TEMP="+dir)
	err = r.runKillable(cmd)
	summary, _ := os.ReadFile(summaryFile) // a job need not write one
	job.Output, job.Summary = output.String(), string(summary)
	job.Killed = cmd.ProcessState != nil && !cmd.ProcessState.Exited()
	return err
}

func (r *Runner) runKillable(cmd *exec.Cmd) error {
	if err := cmd.Start(); err != nil {
		return err
	}
	r.mu.Lock()
	r.running = append(r.running, cmd.Process)
	r.mu.Unlock()
	err := cmd.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.running = slices.DeleteFunc(r.running, func(p *os.Process) bool { return p == cmd.Process })
	return err
}
