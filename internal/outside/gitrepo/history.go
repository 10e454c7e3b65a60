package gitrepo

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"adrbot/internal/outside/vcs"
)

// rawDiff asks for paths and blob ids only. Anything more, rename detection
// included, would make a partial clone fetch every blob.
var rawDiff = []string{"-z", "--raw", "--no-renames", "--no-abbrev", "--no-ext-diff", "--no-color"}

// Resolve returns the commit that a revision names, or "" if there is none.
func (r *Repo) Resolve(ctx context.Context, revision string) (string, error) {
	out, err := r.git(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", revision+"^{commit}")
	if exitCode(err) == 1 {
		return "", nil
	}
	return strings.TrimSpace(out), err
}

// TreeID returns the id of a commit's tree.
func (r *Repo) TreeID(ctx context.Context, commit string) (string, error) {
	out, err := r.git(ctx, "rev-parse", "--verify", "--end-of-options", commit+"^{tree}")
	return strings.TrimSpace(out), err
}

// MergeBase returns the newest commit that both reach, or "" if they share none.
func (r *Repo) MergeBase(ctx context.Context, a, b string) (string, error) {
	out, err := r.git(ctx, "merge-base", "--end-of-options", a, b)
	if exitCode(err) == 1 {
		return "", nil
	}
	return strings.TrimSpace(out), err
}

// Diff implements vcs.History.
func (r *Repo) Diff(ctx context.Context, from, to string) ([]vcs.Delta, error) {
	if from == "" {
		empty, err := r.git(ctx, "hash-object", "-t", "tree", "--stdin")
		if err != nil {
			return nil, err
		}
		from = strings.TrimSpace(empty)
	}
	out, err := r.git(ctx, append(append([]string{"diff-tree", "-r"}, rawDiff...), "--end-of-options", from, to)...)
	if err != nil {
		return nil, err
	}
	var deltas []vcs.Delta
	for rest := fields(out); len(rest) >= 2; rest = rest[2:] {
		deltas = append(deltas, delta(rest[0], rest[1]))
	}
	return deltas, nil
}

// delta reads ":OLDMODE NEWMODE OLDID NEWID STATUS".
func delta(raw, path string) vcs.Delta {
	oldMode, rest, _ := strings.Cut(raw[1:], " ")
	newMode, rest, _ := strings.Cut(rest, " ")
	oldID, rest, _ := strings.Cut(rest, " ")
	newID, status, _ := strings.Cut(rest, " ")
	switch status {
	case "A":
		return vcs.Delta{Path: path, New: newID, Mode: newMode}
	case "D":
		return vcs.Delta{Path: path, Old: oldID, Mode: oldMode}
	}
	return vcs.Delta{Path: path, Old: oldID, New: newID, Mode: newMode}
}

// Log implements vcs.History.
func (r *Repo) Log(ctx context.Context, q vcs.Query, each func(vcs.Commit)) error {
	if err := r.fetchTrees(ctx, q.To); err != nil {
		return err
	}
	args := append([]string{
		"-c", "log.showRoot=" + strconv.FormatBool(!q.BareRoots),
		"log", "--no-show-signature", "--no-notes", "--no-follow", "--no-mailmap", "--encoding=UTF-8",
		"--format=%H %P%n%aI%n%cI%n%an%n%B",
	}, rawDiff...)
	if q.FirstParent {
		args = append(args, "--first-parent", "-m")
	}
	if q.Limit > 0 {
		args = append(args, "--skip="+strconv.Itoa(q.Skip), "--max-count="+strconv.Itoa(q.Limit))
	}
	args = append(args, "--end-of-options", q.To)
	if q.From != "" {
		args = append(args, "^"+q.From)
	}
	args = append(append(args, "--"), q.Paths...)
	// Git flushes a pipe after every commit unless told not to.
	return r.stream(ctx, call{args: args, env: []string{"GIT_FLUSH=0"}}, func(out *bufio.Reader) error { return readLog(out, each) })
}

// readLog reads NUL-ended fields: a commit, then two for each of its files.
func readLog(out *bufio.Reader, each func(vcs.Commit)) error {
	var commit vcs.Commit
	for {
		field, err := out.ReadString(0)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		field = strings.TrimLeft(strings.TrimSuffix(field, "\x00"), "\n")
		if strings.HasPrefix(field, ":") {
			path, err := out.ReadString(0)
			if err != nil {
				return fmt.Errorf("git log was cut short: %w", err)
			}
			commit.Files = append(commit.Files, delta(field, path[:len(path)-1]))
			continue
		}
		if commit.Hash != "" {
			each(commit)
		}
		if field == "" {
			return nil
		}
		if commit, err = readCommit(field); err != nil {
			return err
		}
	}
}

func readCommit(field string) (vcs.Commit, error) {
	lines := strings.SplitN(field, "\n", 5)
	if len(lines) < 5 {
		return vcs.Commit{}, fmt.Errorf("git log printed %d of a commit's 5 fields", len(lines))
	}
	hashes := strings.Fields(lines[0])
	subject, body := vcs.SplitMessage(lines[4])
	c := vcs.Commit{Hash: hashes[0], Parents: hashes[1:], Author: lines[3], Subject: subject, Body: body}
	// Old imports hold dates that git itself cannot print. They stay unknown.
	c.Authored, _ = time.Parse(time.RFC3339, lines[1])
	c.Committed, _ = time.Parse(time.RFC3339, lines[2])
	return c, nil
}
