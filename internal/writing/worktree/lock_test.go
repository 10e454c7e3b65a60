package worktree_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/writing/worktree"
)

func TestLockHoldsWhateverTheTemporaryFolder(t *testing.T) {
	plain, repo := t.TempDir(), t.TempDir()
	check(t, exec.CommandContext(t.Context(), "git", "init", "--quiet", repo).Run())
	checkout, err := gitrepo.OpenCheckout(t.Context(), repo)
	check(t, err)
	missing := filepath.Join(t.TempDir(), "missing")
	for dir, git := range map[string]worktree.Git{plain: nil, repo: checkout} {
		folder, err := worktree.Open(dir, git)
		check(t, err)
		t.Setenv("TMPDIR", missing)
		unlock, err := folder.Lock(t.Context())
		check(t, err)

		t.Setenv("TMPDIR", os.DevNull)
		soon, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
		_, err = folder.Lock(soon)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a second lock gave %v", err)
		}
		tree, err := folder.Snapshot(t.Context())
		check(t, err)
		if len(tree.List()) > 0 {
			t.Errorf("the lock shows as %v", tree.List())
		}

		unlock()
		unlock, err = folder.Lock(t.Context())
		check(t, err)
		unlock()
		check(t, folder.Close())
	}
}
