package worktree

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"adrbot/internal/adr"
)

// Lock keeps other adrbot processes from writing to the folder until unlock is
// called, so that two cannot take one number. The lock file lives outside the
// folder, and the system releases it if the process dies.
func (f *Folder) Lock(ctx context.Context) (unlock func(), err error) {
	dir, err := filepath.Abs(f.root.Name())
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("adrbot-%d-%s.lock", os.Getuid(), adr.Digest(dir))))
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return nil, fmt.Errorf("locking %s: %w", dir, err)
	}
	return func() { _ = lock.Close() }, nil
}
