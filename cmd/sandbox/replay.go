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

	"adrbot/internal/githubtest"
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
		return replay{}, err
	}
	if _, err := git(ctx, ".", "clone", "--quiet", "--bare", "--shared", "--template=", "--", root, scratch); err != nil {
		return replay{}, fmt.Errorf("copying %s: %w", dir, err)
	}
	commit, err := git(ctx, scratch, "log", "-1", "--no-show-signature", "--encoding=UTF-8", "--format=%P%x00%B", head)
	if err != nil {
		return replay{}, err
	}
	parents, message, _ := strings.Cut(commit, "\x00")
	base, _, _ := strings.Cut(parents, " ")
	r := replay{name: notInName.ReplaceAllString(strings.TrimSuffix(filepath.Base(root), ".git"), "-"), origin: root}
	r.name = cmp.Or(r.name, "repo")
	shallow, err := git(ctx, scratch, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return replay{}, err
	}
	if r.caveat = caveat(shallow == "true", base != ""); r.caveat != "" {
		if base, head, err = rebuild(ctx, scratch, base, head, message); err != nil {
			return replay{}, err
		}
	}
	r.repo = githubtest.RepoSpec{CopyOf: scratch, At: base}
	r.pull = githubtest.PullSpec{From: head}
	r.pull.Title, r.pull.Body = splitMessage(message)
	return r, nil
}

// headOf returns the newest commit, once it is sure that dir is a whole repository.
func headOf(ctx context.Context, dir string) (string, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", fmt.Errorf("%s is not a folder", dir)
	}
	prefix, err := git(ctx, dir, "rev-parse", "--show-prefix")
	switch {
	case err != nil && strings.Contains(err.Error(), "not a git repository"):
		return "", fmt.Errorf("%s is not a git repository; leave it out to try the built-in sample", dir)
	case err != nil:
		return "", fmt.Errorf("reading %s: %w", dir, err)
	case prefix != "":
		root, _ := git(ctx, dir, "rev-parse", "--show-toplevel") // only for the message
		return "", fmt.Errorf("%s is a folder inside a repository; give its root, %s", dir, root)
	}
	head, err := git(ctx, dir, "rev-parse", "--quiet", "--verify", "HEAD^{commit}")
	if err != nil {
		return "", fmt.Errorf("%s has no commit to replay", dir)
	}
	if lacksObjects(ctx, dir) {
		return "", fmt.Errorf("%s is a partial clone, which lacks files of its history; clone it without --filter", dir)
	}
	return head, nil
}

func lacksObjects(ctx context.Context, dir string) bool {
	if _, err := git(ctx, dir, "config", "--get-regexp", `^remote\..*\.promisor$`); err != nil {
		return false
	}
	missing, _ := git(ctx, dir, "rev-list", "--quiet", "--objects", "--missing=print", "HEAD") // if it fails, so does the copy
	return missing != ""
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
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git: %s", cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return strings.TrimSpace(string(out)), nil
}
