package gitrepo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"adrbot/internal/text/files"
)

// ErrNoRepository says that a folder is not in a git work tree, or that git is
// not installed.
var ErrNoRepository = errors.New("not in a git repository")

// Checkout is a person's work tree and its repository.
type Checkout struct {
	*Repo
	Root    string // the top of the work tree
	Prefix  string // the folder that was asked for, from Root; "." for Root itself
	Head    string // "" before the first commit
	Shallow bool

	gitDir string
}

// OpenCheckout finds the work tree that holds dir.
func OpenCheckout(ctx context.Context, dir string) (*Checkout, error) {
	r := &Repo{dir: dir, env: environment()}
	out, err := r.git(ctx, "rev-parse", "--show-toplevel", "--show-prefix", "--is-shallow-repository", "--absolute-git-dir", "--quiet", "--verify", "HEAD")
	if errors.Is(err, exec.ErrNotFound) || err != nil && strings.Contains(err.Error(), "not a git repository") {
		return nil, ErrNoRepository
	}
	if err != nil && exitCode(err) != 1 { // 1 means only that there is no HEAD yet
		return nil, err
	}
	lines := strings.Split(out, "\n")
	if len(lines) < 5 {
		return nil, fmt.Errorf("%s has no work tree", dir)
	}
	r.dir = lines[0]
	return &Checkout{
		Repo: r, Root: lines[0], Prefix: filepath.ToSlash(filepath.Clean(lines[1])),
		Shallow: lines[2] == "true", gitDir: lines[3], Head: lines[4],
	}, nil
}

// GitDir is the folder in which git keeps this work tree's own state.
func (c *Checkout) GitDir() string { return c.gitDir }

// OriginURL returns the address that the remote "origin" fetches from, or "" if there is
// no such remote.
func (c *Checkout) OriginURL(ctx context.Context) string {
	urls, _ := c.git(ctx, "config", "--get-all", "remote.origin.url") // it fails when none is set
	first, _, _ := strings.Cut(urls, "\n")
	return first
}

// List returns the work tree's files, tracked or not, without ignored ones.
func (c *Checkout) List(ctx context.Context) ([]files.Entry, error) {
	out, err := c.git(ctx, "ls-files", "-z", "-t", "--stage", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	lines := fields(out)
	list, onDisk := make([]files.Entry, 0, len(lines)), disk{c.Root, map[string]map[string]bool{}}
	for _, line := range lines { // "? PATH", or "TAG MODE ID STAGE\tPATH"
		if name, untracked := strings.CutPrefix(line, "? "); untracked {
			info, err := os.Lstat(filepath.Join(c.Root, name))
			list = append(list, files.Entry{Path: strings.TrimSuffix(name, "/"), Special: err != nil || !info.Mode().IsRegular()})
			continue
		}
		meta, name, _ := strings.Cut(line, "\t")
		if isSparse := meta[0] == 'S'; isSparse || onDisk.has(name) {
			list = append(list, files.Entry{Path: name, Special: !strings.HasPrefix(meta[2:], "100")})
		}
	}
	slices.SortFunc(list, func(a, b files.Entry) int { return strings.Compare(a.Path, b.Path) })
	return slices.Compact(list), nil
}

// disk tells which tracked files have not been deleted. It lists each folder once,
// where `git ls-files --deleted` would ask the system about every file.
type disk struct {
	root    string
	folders map[string]map[string]bool
}

func (d disk) has(file string) bool {
	dir, base := path.Split(file)
	if d.folders[dir] == nil {
		d.folders[dir] = namesIn(filepath.Join(d.root, dir))
	}
	if d.folders[dir][base] {
		return true
	}
	// The file system may spell it in another case, or with other accents.
	_, err := os.Lstat(filepath.Join(d.root, file))
	return err == nil
}

// namesIn returns as many of a folder's names as can be read.
func namesIn(dir string) map[string]bool {
	// The dot makes this fail, and not block, if a pipe has taken the folder's place.
	folder, err := os.Open(dir + string(filepath.Separator) + ".")
	if err != nil {
		return map[string]bool{}
	}
	defer func() { _ = folder.Close() }()
	names, _ := folder.Readdirnames(-1)
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

// Staged reads tracked files from git's index, which also has those that a
// sparse checkout keeps off the disk. Other paths are absent from the result.
func (c *Checkout) Staged(ctx context.Context, paths []string) (map[string]files.File, error) {
	out, err := c.git(ctx, "ls-files", "-z", "--stage")
	if err != nil {
		return nil, err
	}
	return c.treeOf(ctx, out, 1).Read(paths...)
}

// Ignored returns the first of some paths that git ignores, or "".
func (c *Checkout) Ignored(ctx context.Context, paths []string) (string, error) {
	// check-ignore takes plain paths, and refuses to be told so.
	out, err := c.run(ctx, call{args: []string{"-c", "core.quotePath=false", "check-ignore", "--stdin"}, input: paths, env: []string{"GIT_LITERAL_PATHSPECS=0"}})
	if exitCode(err) == 1 {
		return "", nil
	}
	first, _, _ := strings.Cut(out, "\n")
	return first, err
}

// UserName names the person at the keyboard: as git knows them in dir, or else
// by their login.
func UserName(ctx context.Context, dir string) string {
	r := &Repo{dir: dir, env: environment()}
	if name, err := r.git(ctx, "config", "user.name"); err == nil && strings.TrimSpace(name) != "" {
		return strings.TrimSpace(name)
	}
	if account, err := user.Current(); err == nil && account.Username != "" {
		return account.Username
	}
	return "the author"
}
