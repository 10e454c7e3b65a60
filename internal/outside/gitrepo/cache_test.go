package gitrepo

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// cacheRig is a cache whose clones all fetch from one local repository.
type cacheRig struct {
	*testing.T
	*Cache
	remote Remote
	log    *strings.Builder
}

func newCacheRig(t *testing.T, limit int64) cacheRig {
	c, origin := cacheRig{T: t}, &Repo{dir: t.TempDir(), env: append(environment(), "GIT_CONFIG_GLOBAL="+os.DevNull)}
	c.must(os.WriteFile(filepath.Join(origin.dir, "a.txt"), []byte("text\n"), 0o600))
	for _, args := range [][]string{
		{"init", "--initial-branch=main"}, {"config", "uploadpack.allowFilter", "true"}, {"add", "."},
		{"-c", "user.name=Ada", "-c", "user.email=ada@example.test", "commit", "--message=First"},
	} {
		_, err := origin.git(t.Context(), args...)
		c.must(err)
	}
	c.remote = Remote{URL: "file://" + origin.dir, Token: func(context.Context) (string, error) { return "t", nil }}
	var err error
	c.Cache, err = OpenCache(t.TempDir(), limit)
	c.must(err)
	c.log = new(strings.Builder)
	c.Log = slog.New(slog.NewTextHandler(c.log, nil))
	return c
}

func (c cacheRig) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

// read opens a clone and reads its file, leaving it in use.
func (c cacheRig) read(id int64) error {
	r, err := c.Open(c.Context(), id, c.remote)
	c.must(err)
	refs, err := r.Fetch(c.Context(), "refs/heads/")
	c.must(err)
	tree, err := r.Tree(c.Context(), refs["refs/heads/main"])
	if err == nil {
		_, err = tree.Read("a.txt")
	}
	return err
}

func (c cacheRig) use(id int64) {
	c.Helper()
	c.must(errors.Join(c.read(id), c.Done(c.Context(), id, nil)))
}

func (c cacheRig) want(names ...string) {
	c.Helper()
	if got, err := fs.Glob(os.DirFS(c.dir), "*"); err != nil || !slices.Equal(got, names) {
		c.Errorf("clones = %v, %v; want %v", got, err, names)
	}
}

func TestCacheEvictsTheLeastRecentlyUsedButNoneInUse(t *testing.T) {
	c := newCacheRig(t, 1<<30)
	c.use(1)
	c.limit = c.Size() * 5 / 2
	c.use(2)
	c.use(1)
	c.use(3)
	c.want("1.git", "3.git")

	c.must(c.read(1))
	c.limit = 1
	c.use(2)
	c.must(c.Drop(func(int64) bool { return true }))
	c.want("1.git")
	if _, err := OpenCache(c.dir, 1); err != nil {
		t.Fatal(err)
	}
	c.want()
}

func TestCacheHealsAfterAFailedRead(t *testing.T) {
	c := newCacheRig(t, 1<<30)
	c.must(errors.Join(c.read(1), c.Done(t.Context(), 1, errors.New("nothing to do with the clone"))))
	c.want("1.git")

	packs, err := filepath.Glob(filepath.Join(c.path(1), "objects", "pack", "*.pack"))
	c.must(err)
	var blobs string // the smaller pack, which a fetch of commits never reads
	var pack []byte
	for _, path := range packs {
		content, err := os.ReadFile(path)
		if c.must(err); pack == nil || len(content) < len(pack) {
			blobs, pack = path, content
		}
	}
	copy(pack[14:], "damage")
	c.must(errors.Join(os.Remove(blobs), os.WriteFile(blobs, pack, 0o600)))
	failure := c.read(1)
	if failure == nil {
		t.Fatal("the damage went unnoticed")
	}
	c.must(c.Done(t.Context(), 1, failure))
	c.use(1)
}

func TestCacheJoinsPacksAndKeepsTheirContents(t *testing.T) {
	c := newCacheRig(t, 1<<30)
	c.mostPacks = 1
	for range 2 { // the second would add a pack if the first had lost an object
		c.must(c.read(1))
		c.must(c.Done(t.Context(), 1, nil))
		if packs, err := filepath.Glob(filepath.Join(c.path(1), "objects", "pack", "*.pack")); err != nil || len(packs) != 1 {
			t.Errorf("packs = %v, %v", packs, err)
		}
		c.mostPacks = 100
	}
}

// enlarge makes a clone that is in the cache larger than the cache.
func (c cacheRig) enlarge(id int64) {
	c.Helper()
	c.must(os.WriteFile(filepath.Join(c.path(id), "ballast"), make([]byte, c.limit), 0o600))
	c.use(id)
}

func TestACloneLargerThanTheCacheIsKeptAndEvictsNoSmallOne(t *testing.T) {
	c := newCacheRig(t, 1<<20)
	c.use(1)
	c.use(2)
	c.enlarge(2)
	for _, id := range []int64{1, 2, 3, 2} {
		c.use(id)
	}
	c.want("1.git", "2.git", "3.git")
	if warnings := strings.Count(c.log.String(), "ADRBOT_CACHE_MB"); warnings != 1 || c.Refetches() != 0 {
		t.Errorf("%d refetches, and the log holds:\n%s", c.Refetches(), c.log)
	}
	if !strings.Contains(c.log.String(), "repo_id=2 clone_mb=2 cache_mb=1") {
		t.Errorf("the warning does not give the sizes:\n%s", c.log)
	}

	c.enlarge(3)
	c.want("1.git", "3.git")
}

func TestFetchingAnEvictedCloneAgainIsReported(t *testing.T) {
	c := newCacheRig(t, 1<<30)
	c.use(1)
	c.limit = c.Size() * 3 / 2
	c.use(2)
	c.want("2.git")
	if c.log.Len() > 0 {
		t.Errorf("an eviction alone was reported:\n%s", c.log)
	}
	c.use(1)
	if c.Refetches() != 1 || !strings.Contains(c.log.String(), "fetching a clone again") {
		t.Errorf("%d refetches, and the log holds:\n%s", c.Refetches(), c.log)
	}
}
