// Package gitrepo reads repositories by running git: a person's checkout, or
// one of the server's cached partial clones. It never changes either's history.
// Its only push is that of a [FileRef], which holds a workflow's state.
package gitrepo

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// Repo is a git repository on disk. It implements vcs.History.
type Repo struct {
	dir     string
	env     []string
	remote  *Remote // nil for a checkout
	partial partial // of a checkout
}

// call is one run of git.
type call struct {
	args  []string
	input []string // lines for standard input
	env   []string
}

// command is git's subcommand, which follows any settings given with -c.
func (c call) command() string {
	args := c.args
	for args[0] == "-c" {
		args = args[2:]
	}
	return args[0]
}

// broken stands for the exit code of a git that crashed or printed nonsense, as
// it can on a damaged pack.
const broken = 256

// gitError is a run of git that failed.
type gitError struct {
	command string
	code    int
	stderr  string
}

func (e *gitError) Error() string { return fmt.Sprintf("git %s: %s", e.command, e.stderr) }

func exitCode(err error) int {
	if failed, ok := errors.AsType[*gitError](err); ok {
		return failed.code
	}
	return -1
}

// environment is ours without the variables that point git at another
// repository, as they are when adrbot runs from a hook.
func environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(v string) bool {
		name, _, _ := strings.Cut(v, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"}, name)
	})
	return append(env, "LC_ALL=C", "GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0", "GIT_LITERAL_PATHSPECS=1")
}

// stream runs git and hands its output to read.
func (r *Repo) stream(ctx context.Context, c call, read func(*bufio.Reader) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", r.dir}, c.args...)...)
	cmd.Env = slices.Concat(r.env, c.env)
	// Git removes its lock files when it is asked to stop, not when it is killed.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	if r.remote != nil { // a checkout's git stays in the terminal's group, for Ctrl-C
		stopAsGroup(cmd)
	}
	cmd.WaitDelay = 2 * time.Second
	if c.input != nil {
		cmd.Stdin = strings.NewReader(strings.Join(c.input, "\n") + "\n")
	}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("running git: %w", err)
	}
	readErr := read(bufio.NewReaderSize(stdout, 64<<10))
	stdout.Close()
	err = cmd.Wait()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	exit, failed := errors.AsType[*exec.ExitError](err)
	if !failed && readErr == nil {
		return err
	}
	why := cmp.Or(strings.TrimSpace(stderr.String()), cmp.Or(readErr, err).Error())
	if failed && exit.ExitCode() > 0 {
		return &gitError{c.command(), exit.ExitCode(), why}
	}
	return &gitError{c.command(), broken, why}
}

// run runs git and returns its output, even when it fails.
func (r *Repo) run(ctx context.Context, c call) (string, error) {
	var out strings.Builder
	err := r.stream(ctx, c, func(stdout *bufio.Reader) error {
		_, err := io.Copy(&out, stdout)
		return err
	})
	return out.String(), err
}

func (r *Repo) git(ctx context.Context, args ...string) (string, error) {
	return r.run(ctx, call{args: args})
}

// fields splits output in which each field ends with a NUL.
func fields(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}
