package main

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"adrbot/internal/testkit/githubtest"
)

// replay is a repository just before a change, and that change as a pull request.
type replay struct {
	name   string // on the stand-in
	origin string // what it is a copy of, for people
	caveat string // how it differs from the real change, if it does
	repo   githubtest.RepoSpec
	pull   githubtest.PullSpec
}

// sampleArchive is a commit message, the files before it, and those it writes.
//
//go:embed sample.txtar
var sampleArchive []byte

func sample() replay {
	archive := txtar.Parse(sampleArchive)
	trees := map[string]map[string]string{"before": {}, "after": {}}
	for _, file := range archive.Files {
		tree, path, _ := strings.Cut(file.Name, "/")
		trees[tree][path] = string(file.Data)
	}
	r := replay{name: "bookshop", origin: "a built-in sample"}
	r.repo.Files = trees["before"]
	r.pull.Title, r.pull.Body = splitMessage(string(archive.Comment))
	r.pull.Changes = []githubtest.Change{{Files: trees["after"]}}
	return r
}

var (
	notInName    = regexp.MustCompile(`[^\w-]+`)
	mergeSubject = regexp.MustCompile(`^Merge pull request #\d+ from \S+$`)
)

// newestCommit replays the HEAD of the repository at dir onto its first parent.
// Anything that it must write goes into a clone at scratch.
func newestCommit(ctx context.Context, dir, scratch string) (replay, error) {
	head, err := headOf(ctx, dir)
	if err != nil {
		return replay{}, err
	}
	root, err := filepath.Abs(dir)
	if err != nil {
		return replay{}, fmt.Errorf("finding %s: %w", dir, err)
	}
	if _, err := git(ctx, ".", "clone", "--quiet", "--bare", "--shared", "--template=", "--", root, scratch); err != nil {
		return replay{}, fmt.Errorf("copying %s: %w", dir, err)
	}
	commit, err := git(ctx, scratch, "log", "-1", "--no-show-signature", "--encoding=UTF-8", "--format=%P%x00%B", head)
	if err != nil {
		return replay{}, fmt.Errorf("reading the newest commit of %s: %w", dir, err)
	}
	parents, message, _ := strings.Cut(commit, "\x00")
	base, _, _ := strings.Cut(parents, " ")
	r := replay{name: nameFor(root), origin: root}
	shallow, err := git(ctx, scratch, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return replay{}, fmt.Errorf("checking whether %s is shallow: %w", dir, err)
	}
	r.caveat = caveat(shallow == "true", base != "")
	if r.caveat != "" {
		if base, head, err = rebuild(ctx, scratch, base, head, message); err != nil {
			return replay{}, fmt.Errorf("rebuilding the history of %s: %w", dir, err)
		}
	}
	r.repo = githubtest.RepoSpec{CopyOf: scratch, At: base}
	r.pull = githubtest.PullSpec{From: head}
	r.pull.Title, r.pull.Body = splitMessage(message)
	return r, nil
}

// longestName is GitHub's limit on a repository's name.
const longestName = 100

// nameFor makes a name that GitHub would take from a repository's folder.
func nameFor(root string) string {
	name := notInName.ReplaceAllString(strings.TrimSuffix(filepath.Base(root), ".git"), "-")
	name = strings.Trim(name[:min(len(name), longestName)], "-")
	return cmp.Or(name, "repo")
}

// caveat says why a commit cannot be replayed with its own history, if it cannot.
func caveat(shallow, hasParent bool) string {
	switch {
	case shallow && hasParent:
		return "This clone is shallow, so the copy has only its last two commits, with new hashes."
	case shallow:
		return "This shallow clone has only one commit, so every file counts as new.\n" +
			"To replay only what changed, run `git fetch --deepen=1` there first."
	case !hasParent:
		return "The newest commit is also the first, so all of its files are the change."
	}
	return ""
}

// rebuild makes a whole history of two commits: the parent's files, or none,
// and the commit's. A pull request needs a base, and the stand-in must never be
// shallow: git would ask it for the missing parents without end.
func rebuild(ctx context.Context, repo, parent, commit, message string) (base, head string, err error) {
	commitTree := func(args ...string) (string, error) {
		identity := []string{"-c", "user.name=" + writer, "-c", "user.email=" + writer + "@example.com"}
		return git(ctx, repo, slices.Concat(identity, []string{"commit-tree", "--no-gpg-sign"}, args)...)
	}
	before := parent + "^{tree}"
	if parent == "" {
		if before, err = git(ctx, repo, "mktree"); err != nil {
			return "", "", err
		}
	}
	if base, err = commitTree("-m", "Start the repository", before); err != nil {
		return "", "", err
	}
	if head, err = commitTree("-m", message, "-p", base, commit+"^{tree}"); err != nil {
		return "", "", err
	}
	_, err = git(ctx, repo, "update-ref", "HEAD", head)
	return base, head, err
}

// splitMessage makes a title and a description of a commit message. GitHub's
// own merge commits hold the title in their body.
func splitMessage(message string) (title, body string) {
	title, body, _ = strings.Cut(strings.TrimSpace(message), "\n")
	title, body = strings.TrimSpace(title), strings.TrimSpace(body)
	if mergeSubject.MatchString(title) && body != "" {
		return splitMessage(body)
	}
	return cmp.Or(title, "(no subject)"), body
}

// git runs git in dir. Variables such as GIT_DIR, which a hook or a rebase
// leaves set, would send it to some other repository.
func git(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = slices.DeleteFunc(append(os.Environ(), "LC_ALL=C"), func(variable string) bool {
		return strings.HasPrefix(variable, "GIT_") && !strings.HasPrefix(variable, "GIT_CONFIG")
	})
	cmd.Env = append(cmd.Env, "GIT_NO_LAZY_FETCH=1") // the sandbox uses no network
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git: %s", cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return strings.TrimSpace(string(out)), nil
}
