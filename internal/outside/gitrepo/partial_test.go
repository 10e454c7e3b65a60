package gitrepo_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/testkit/gittest"
)

const versions = 12

// partialClone is a checkout of a history in which one file has many versions.
type partialClone struct {
	*gitrepo.Checkout
	origin *gittest.Repo
	trace  string // the file in which git lists its runs
}

func newPartialClone(t *testing.T, filter string) partialClone {
	c := partialClone{origin: gittest.New(t), trace: filepath.Join(t.TempDir(), "trace")}
	for i := range versions {
		c.origin.Commit("Change", map[string]string{"src/a.txt": fmt.Sprint("version ", i)})
	}
	c.origin.Git("config", "uploadpack.allowFilter", "true")
	c.origin.Git("config", "uploadpack.allowAnySHA1InWant", "true")
	dir := t.TempDir()
	c.origin.Git("clone", "--filter="+filter, "--no-checkout", "--origin=up.stream", "file://"+filepath.ToSlash(c.origin.Dir), dir)

	// The checkout's git keeps the environment that it is opened with, so it
	// cannot fetch by itself. Only adrbot is then allowed to.
	t.Setenv("GIT_TRACE", c.trace)
	t.Setenv("GIT_NO_LAZY_FETCH", "1")
	c.Checkout = must(gitrepo.OpenCheckout(t.Context(), dir))
	t.Setenv("GIT_NO_LAZY_FETCH", "0")
	return c
}

// readHistory returns every version of the file, newest first.
func (c partialClone) readHistory(t *testing.T) ([]string, error) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var ids, texts []string
	if err := c.Log(ctx, vcs.Query{To: c.Head}, func(commit vcs.Commit) { ids = append(ids, commit.Files[0].New) }); err != nil {
		return nil, err
	}
	blobs, err := c.Blobs(ctx, ids...)
	for _, id := range ids {
		texts = append(texts, blobs[id].Text)
	}
	return texts, err
}

func (c partialClone) fetches() int {
	return strings.Count(string(must(os.ReadFile(c.trace))), "built-in: git fetch ")
}

func TestAPartialCheckoutFetchesWhatItLacksTogetherAndOnce(t *testing.T) {
	for filter, want := range map[string]int{"blob:none": 1, "tree:0": 2, "tree:1": 2, "blob:limit=1m": 0} {
		t.Run(filter, func(t *testing.T) {
			c := newPartialClone(t, filter)
			settings := must(os.ReadFile(filepath.Join(c.Root, ".git", "config")))
			for range 2 {
				texts, err := c.readHistory(t)
				if err != nil || len(texts) != versions || texts[versions-1] != "version 0" {
					t.Fatalf("read %q, %v", texts, err)
				}
				if got := c.fetches(); got != want {
					t.Errorf("%d fetches, want %d", got, want)
				}
			}
			if after := must(os.ReadFile(filepath.Join(c.Root, ".git", "config"))); string(after) != string(settings) {
				t.Errorf("the checkout's settings became:\n%s", after)
			}
		})
	}
}

func TestAPartialCheckoutThatCannotFetchSaysWhy(t *testing.T) {
	c := newPartialClone(t, "blob:none")
	t.Setenv("GIT_NO_LAZY_FETCH", "1")
	_, err := c.readHistory(t)
	if err == nil || !strings.Contains(err.Error(), "GIT_NO_LAZY_FETCH forbids") || c.fetches() != 0 {
		t.Errorf("with fetching forbidden: %v, after %d fetches", err, c.fetches())
	}

	t.Setenv("GIT_NO_LAZY_FETCH", "0")
	must(0, os.RemoveAll(filepath.Join(c.origin.Dir, ".git")))
	_, err = c.readHistory(t)
	if err == nil || !strings.Contains(err.Error(), "could not be fetched from up.stream: git fetch: ") || c.fetches() != 1 {
		t.Errorf("with the remote gone: %v, after %d fetches", err, c.fetches())
	}
}
