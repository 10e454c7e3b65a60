// Package gittest makes real git repositories for tests, whatever the
// machine's own git settings are.
package gittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Repo is a work tree in a test's temporary folder.
type Repo struct {
	Dir string
	// Date is given to the commits made from now on.
	Date string

	tb testing.TB
}

// New starts an empty repository on the branch main.
func New(tb testing.TB) *Repo {
	tb.Helper()
	r := &Repo{Dir: tb.TempDir(), Date: "2026-03-02T10:00:00Z", tb: tb}
	r.Git("init", "--quiet", "--initial-branch=main")
	r.Git("config", "user.name", "dev")
	r.Git("config", "user.email", "dev@example.com")
	return r
}

// Git runs git in the repository and returns its trimmed output.
func (r *Repo) Git(args ...string) string {
	r.tb.Helper()
	return r.Pipe("", args...)
}

// Pipe is Git with text on standard input.
func (r *Repo) Pipe(input string, args ...string) string {
	r.tb.Helper()
	cmd := exec.CommandContext(r.tb.Context(), "git", args...)
	cmd.Dir, cmd.Stdin = r.Dir, strings.NewReader(input)
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_DATE="+r.Date, "GIT_COMMITTER_DATE="+r.Date)
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.tb.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}

// Write puts files in the work tree. An empty text removes the file.
func (r *Repo) Write(files map[string]string) {
	r.tb.Helper()
	for name, text := range files {
		path := filepath.Join(r.Dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if err == nil && text == "" {
			err = os.Remove(path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(text), 0o644)
		}
		if err != nil {
			r.tb.Fatal(err)
		}
	}
}

// Commit writes files, commits everything, and returns the commit's hash.
func (r *Repo) Commit(message string, files map[string]string) string {
	r.tb.Helper()
	r.Write(files)
	r.Git("add", "--all")
	r.Pipe(message, "commit", "--quiet", "--allow-empty", "--file=-")
	return r.Git("rev-parse", "HEAD")
}
