package gitrepo

import (
	"context"
	"strings"
)

// DefaultBranch names the default branch of the remote "origin", with no network. A
// clone knows it. Any other checkout gets a guess, or "" if there is none to make.
func (c *Checkout) DefaultBranch(ctx context.Context) (name string, guessed bool, _ error) {
	const origin, local = "refs/remotes/origin/", "refs/heads/"
	refs, err := c.refs(ctx)
	if err != nil {
		return "", false, err
	}
	if name, known := strings.CutPrefix(c.target(ctx, origin+"HEAD"), origin); known {
		return name, false, nil
	}
	for _, place := range []string{origin, local} {
		for _, usual := range []string{"main", "master"} {
			if refs[place+usual] != "" {
				return usual, true, nil
			}
		}
	}
	return strings.TrimPrefix(c.target(ctx, "HEAD"), local), true, nil
}

// target returns the ref that a symbolic ref points to, or "".
func (c *Checkout) target(ctx context.Context, ref string) string {
	out, _ := c.git(ctx, "symbolic-ref", "--quiet", ref) // it fails on any other ref
	return strings.TrimSpace(out)
}
