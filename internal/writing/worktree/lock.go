package worktree

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"

	"adrbot/internal/adr"
)

// Lock keeps other adrbot processes from writing to the folder until unlock is
// called, so that two cannot take one number. The system releases the lock if
// the process dies.
func (f *Folder) Lock(ctx context.Context) (unlock func(), err error) {
	lock, err := f.newLock()
	if err != nil {
		return nil, fmt.Errorf("locking %s: %w", f.root.Name(), err)
	}
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return nil, fmt.Errorf("locking %s: %w", f.root.Name(), err)
	}
	return func() { _ = lock.Close() }, nil
}

// newLock picks what to lock. Every process must pick the same, whatever its
// environment, and must leave no file among the folder's own.
func (f *Folder) newLock() (*flock.Flock, error) {
	if f.git != nil {
		// Whoever shares the repository must be able to open the file.
		return flock.New(filepath.Join(f.git.GitDir(), "adrbot-lock"), flock.SetPermissions(0o666)), nil
	}
	if runtime.GOOS != "windows" {
		return flock.New(f.root.Name(), flock.SetFlag(os.O_RDONLY)), nil
	}
	// Windows cannot lock a folder, so a file in the user's profile stands for it.
	dir, err := filepath.Abs(f.root.Name())
	if err != nil {
		return nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	return flock.New(filepath.Join(cache, "adrbot-"+adr.Digest(dir)+".lock")), nil
}
