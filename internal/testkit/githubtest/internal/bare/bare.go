// Package bare runs git on one bare repository, with none of the machine's
// git configuration.
package bare

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Repo is the path of a bare repository.
type Repo string

// Init creates an empty repository whose HEAD names branch.
func Init(dir, branch string) (Repo, error) {
	r := Repo(dir)
	_, err := r.run("init", "--quiet", "--bare", "--template=", "--initial-branch="+branch)
	return r, err
}

// Import copies the history of rev and of HEAD from the repository at source,
// without creating a ref, and returns the commit that rev names there.
func (r Repo) Import(source, rev string) (string, error) {
	source, err := filepath.Abs(source)
	if err != nil {
		return "", err
	}
	out, err := output(git(context.Background(), "-C", source, "rev-parse",
		"--path-format=absolute", "--git-common-dir", rev+"^{commit}", "HEAD"))
	if err != nil {
		return "", fmt.Errorf("reading %s in %s: %w", rev, source, err)
	}
	lines := strings.Split(strings.TrimSpace(out), "\n")
	if len(lines) != 3 {
		return "", fmt.Errorf("%s does not name one commit in %s", rev, source)
	}
	// A shallow source is accepted only when the fetch writes a ref.
	const scratch = "refs/import/"
	if _, err = r.run("fetch", "--quiet", "--no-tags", "--update-shallow", "--no-auto-gc",
		lines[0], lines[1]+":"+scratch+"rev", lines[2]+":"+scratch+"head"); err != nil {
		return "", err
	}
	_, err = r.feed("delete "+scratch+"rev\ndelete "+scratch+"head\n", "update-ref", "--stdin")
	return lines[1], err
}

// UploadPack serves one step of a fetch over git's smart HTTP protocol: the
// advertisement when request is nil, and otherwise the answer to request.
func (r Repo) UploadPack(ctx context.Context, protocol string, request io.Reader, w io.Writer) error {
	cmd := git(ctx, "-c", "uploadpack.allowFilter=true", "-c", "uploadpack.allowAnySHA1InWant=true",
		"upload-pack", "--stateless-rpc")
	if request == nil {
		cmd.Args = append(cmd.Args, "--advertise-refs")
	}
	cmd.Args = append(cmd.Args, string(r))
	cmd.Env = append(cmd.Env, "GIT_PROTOCOL="+protocol)
	cmd.Stdin, cmd.Stdout = request, w
	return cmd.Run()
}

// ReceivePack serves one step of a push, to any ref but a branch or a pull
// request's. With no request, it lists the refs.
func (r Repo) ReceivePack(request []byte, w io.Writer) error {
	cmd := git(context.Background(), "-c", "receive.hideRefs=refs/heads", "-c", "receive.hideRefs=refs/pull", "-c", "receive.autogc=false",
		"receive-pack", "--stateless-rpc")
	if request == nil {
		cmd.Args = append(cmd.Args, "--advertise-refs")
	}
	cmd.Args = append(cmd.Args, string(r))
	cmd.Stdin, cmd.Stdout = bytes.NewReader(request), w
	return cmd.Run()
}

// SetRef points ref at sha, or deletes it when sha is empty.
func (r Repo) SetRef(ref, sha string) error {
	args := []string{"update-ref", ref, sha}
	if sha == "" {
		args = []string{"update-ref", "-d", ref}
	}
	_, err := r.run(args...)
	return err
}

// Resolve returns the commit that rev names.
func (r Repo) Resolve(rev string) (string, error) {
	out, err := r.run("rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if exitedWith(err, 1) {
		return "", fmt.Errorf("no commit is named %q", rev)
	}
	return strings.TrimSpace(out), err
}

// IsAncestor reports whether old is reachable from tip.
func (r Repo) IsAncestor(old, tip string) (bool, error) {
	_, err := r.run("merge-base", "--is-ancestor", old, tip)
	if exitedWith(err, 1) {
		return false, nil
	}
	return err == nil, err
}

func git(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsync=none"}, args...)...)
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "LC_ALL=C", "GIT_LITERAL_PATHSPECS=1",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_ATTR_NOSYSTEM=1",
	}
	return cmd
}

func (r Repo) command(stdin string, args ...string) *exec.Cmd {
	cmd := git(context.Background(), args...)
	cmd.Env = append(cmd.Env, "GIT_DIR="+string(r))
	if stdin != "" {
		cmd.Stdin = strings.NewReader(stdin)
	}
	return cmd
}

func (r Repo) run(args ...string) (string, error) { return r.feed("", args...) }

func (r Repo) feed(stdin string, args ...string) (string, error) {
	return output(r.command(stdin, args...))
}

func output(cmd *exec.Cmd) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		cause, _, _ := strings.Cut(stderr.String(), "\n")
		return stdout.String(), fmt.Errorf("git: %s (%w)", cause, err)
	}
	return stdout.String(), nil
}

func exitedWith(err error, code int) bool {
	var exit *exec.ExitError
	return errors.As(err, &exit) && exit.ExitCode() == code
}
