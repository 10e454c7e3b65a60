package main

import (
	"context"
	"fmt"
	"os"
	"strings"
)

// headOf returns the newest commit, once it is sure that dir is a whole repository.
func headOf(ctx context.Context, dir string) (string, error) {
	if err := checkRoot(ctx, dir); err != nil {
		return "", err
	}
	// Without "^{commit}", git gives the hash even if the commit itself is missing.
	head, err := git(ctx, dir, "rev-parse", "--quiet", "--verify", "HEAD")
	if err != nil {
		return "", fmt.Errorf("%s has no commit to replay", dir)
	}
	if len(head) != sha1Digits {
		return "", fmt.Errorf("%s names its objects by SHA-256, and the stand-in for GitHub takes only SHA-1", dir)
	}
	return head, checkObjects(ctx, dir, head)
}

const sha1Digits = 40

func checkRoot(ctx context.Context, dir string) error {
	info, err := os.Stat(dir)
	if err != nil || !info.IsDir() {
		return fmt.Errorf("%s is not a folder", dir)
	}
	prefix, err := git(ctx, dir, "rev-parse", "--show-prefix")
	switch {
	case err != nil && strings.Contains(err.Error(), "not a git repository"):
		return fmt.Errorf("%s is not a git repository; leave it out to try the built-in sample", dir)
	case err != nil:
		return fmt.Errorf("reading %s: %w", dir, err)
	case prefix != "":
		root, _ := git(ctx, dir, "rev-parse", "--show-toplevel") // only for the message
		return fmt.Errorf("%s is a folder inside a repository; give its root, %s", dir, root)
	}
	return nil
}

// checkObjects says why a commit's history cannot be copied, if it cannot.
func checkObjects(ctx context.Context, dir, head string) error {
	missing, err := git(ctx, dir, "rev-list", "--quiet", "--objects", "--missing=print", head)
	if err == nil && missing == "" {
		return nil
	}
	_, notPartial := git(ctx, dir, "config", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone)$`)
	if notPartial == nil {
		return fmt.Errorf("%s is a partial clone, which lacks files of its history; clone it without --filter", dir)
	}
	const problem = "%s lacks objects of its history, so it cannot be copied; `git fsck` there lists them, and a fresh clone will have them"
	if err != nil {
		return fmt.Errorf(problem+" (%w)", dir, err)
	}
	return fmt.Errorf(problem, dir)
}
