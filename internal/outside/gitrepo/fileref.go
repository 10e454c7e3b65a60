package gitrepo

import (
	"archive/tar"
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"
)

var (
	// ErrMoved says that a ref was not at the commit that a save expected.
	ErrMoved = errors.New("the ref has moved")
	// ErrReadOnly says that the token may fetch, but not push.
	ErrReadOnly = errors.New("the token may not push")
)

// FileRef keeps a set of files on a ref of a remote repository. Each save is a
// commit with no parent, so the ref has no history to grow.
type FileRef struct {
	repo *Repo
	name string
}

// OpenFileRef uses dir, which must be its own, for a ref such as "refs/adrbot/state".
func OpenFileRef(ctx context.Context, dir string, remote Remote, name string) (*FileRef, error) {
	repo, err := OpenClone(ctx, dir, remote)
	if err != nil {
		return nil, err
	}
	return &FileRef{repo, name}, nil
}

// Load fetches the ref's commit and files. The commit is "" if there is no such ref.
func (f *FileRef) Load(ctx context.Context) (commit string, files map[string][]byte, _ error) {
	pattern := "+" + f.name + "*:" + f.name + "*" // a pattern may match nothing; a name may not
	err := f.repo.online(ctx, call{args: []string{"fetch", "--quiet", "--no-tags", "--prune", "origin", pattern}})
	if err != nil {
		return "", nil, err
	}
	refs, err := f.repo.refs(ctx)
	if err != nil {
		return "", nil, err
	}
	commit, files = refs[f.name], map[string][]byte{}
	if commit == "" {
		return "", files, nil
	}
	err = f.repo.stream(ctx, call{args: []string{"-c", "core.autocrlf=false", "archive", commit}}, func(out *bufio.Reader) error {
		return readArchive(out, files)
	})
	return commit, files, err
}

func readArchive(from io.Reader, files map[string][]byte) error {
	archive := tar.NewReader(from)
	for {
		entry, err := archive.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, from) // git pads the archive, and fails if nobody reads that
			return err
		}
		if err == nil && entry.Typeflag == tar.TypeReg {
			files[entry.Name], err = io.ReadAll(archive)
		}
		if err != nil {
			return err
		}
	}
}

// Commit stores files locally, ready for [FileRef.Push].
func (f *FileRef) Commit(ctx context.Context, files map[string][]byte, at time.Time) (string, error) {
	const message = "adrbot's state\n"
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	script := []string{
		"reset refs/draft", "commit refs/draft", "mark :1",
		fmt.Sprintf("committer adrbot <> %d +0000", at.Unix()),
		fmt.Sprintf("data %d\n%s", len(message), message),
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		script = append(script, fmt.Sprintf("M 100644 inline \"%s\"\ndata %d\n%s", quote.Replace(name), len(files[name]), files[name]))
	}
	commit, err := f.repo.run(ctx, call{args: []string{"fast-import", "--quiet", "--force"}, input: append(script, "", "get-mark :1")})
	return strings.TrimSpace(commit), err
}

// Push moves the ref to a commit, if it is still at the expected one ("" for a
// ref that must not exist). It may be called again after any other error, since a
// ref that is already at the commit counts as moved there.
func (f *FileRef) Push(ctx context.Context, commit, expected string) error {
	args := []string{"push", "--quiet", "--no-verify", "--no-signed", "--force-with-lease=" + f.name + ":" + expected, "origin", commit + ":" + f.name}
	err := f.repo.online(ctx, call{args: args})
	switch {
	case err == nil:
		return nil
	case strings.Contains(err.Error(), "(stale info)"):
		return ErrMoved
	case strings.Contains(err.Error(), "returned error: 403"):
		return fmt.Errorf("%w: %w", ErrReadOnly, err)
	}
	return err
}
