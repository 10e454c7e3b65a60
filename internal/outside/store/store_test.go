package store

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/store/storetest"
)

func TestAddIsDurableAndDropsDuplicates(t *testing.T) {
	onBoth(t, func(d database) {
		var adding errgroup.Group
		for i := range 200 {
			adding.Go(func() error { return d.Add(d.ctx, command(1, fmt.Sprint(i%50))) })
		}
		d.must(adding.Wait())
		d.add(command(1, "twice"), command(1, "twice"))
		d.again().wantCounts(51, 0)
		if d.Add(d.ctx, command(1, "named"), command(1, "")) == nil {
			d.Error("an event with no id was taken")
		}
		for delivery, want := range map[string]bool{"twice": true, "named": false} {
			if has, err := d.Has(d.ctx, delivery); has != want || err != nil {
				d.Errorf("Has(%q) = %v, %v", delivery, has, err)
			}
		}
	})
}

func TestDocuments(t *testing.T) {
	onBoth(t, func(d database) {
		d.must(d.Save(d.ctx, 1, map[string][]byte{"changed": []byte("old"), "deleted": []byte("old"), "empty": {}}))
		d.must(d.Save(d.ctx, 1, map[string][]byte{"changed": []byte("\x00\xff"), "deleted": nil}))
		d.must(d.Save(d.ctx, 2, map[string][]byte{"theirs": []byte("x")}))
		for name, want := range map[string][]byte{"changed": []byte("\x00\xff"), "empty": {}, "deleted": nil, "theirs": nil} {
			got, err := d.Load(d.ctx, 1, name)
			d.must(err)
			if diff := cmp.Diff(want, got); diff != "" {
				d.Errorf("%s: %s", name, diff)
			}
		}
	})
}

func TestForgetDeletesOneRepository(t *testing.T) {
	onBoth(t, func(d database) {
		gone, kept := Known{Repo: command(1, "").Repo}, Known{Repo: forge.Repo{ID: 1 << 40, Owner: "acme"}, Archived: true}
		for _, repo := range []Known{gone, kept} {
			d.must(d.Remember(d.ctx, repo))
			d.must(d.Save(d.ctx, repo.ID, map[string][]byte{"state": []byte("x")}))
		}
		moved := command(1, "moved")
		moved.Repo.Installation++
		d.add(command(1, "old"), moved, command(kept.ID, "other"))
		d.must(d.Forget(d.ctx, gone.Repo))

		d.wantCounts(2, 0)
		if repos, err := d.Repos(d.ctx); err != nil || !slices.Equal(repos, []Known{kept}) {
			d.Errorf("repos = %v, %v", repos, err)
		}
		for id, want := range map[int64]string{gone.ID: "", kept.ID: "x"} {
			if got, err := d.Load(d.ctx, id, "state"); string(got) != want || err != nil {
				d.Errorf("state of %d = %q, %v", id, got, err)
			}
		}
	})
}

func TestPruneKeepsWhatIsStillNeeded(t *testing.T) {
	onBoth(t, func(d database) {
		d.add(command(1, "done"), command(1, "aside"), command(1, "pending"))
		d.sql(`UPDATE inbox SET state = delivery`)
		for _, step := range []struct {
			days int
			want []string
		}{{7, []string{"done", "aside", "pending"}}, {9, []string{"aside", "pending"}}, {31, []string{"pending"}}} {
			d.must(d.Prune(d.ctx, time.Now().AddDate(0, 0, step.days)))
			got, err := collect(d.ctx, d.reads, column[string], `SELECT delivery FROM inbox ORDER BY seq`)
			if err != nil || !slices.Equal(got, step.want) {
				d.Errorf("after %d days: %q, %v", step.days, got, err)
			}
		}
	})
}

func TestWritesAreSharedAndNewestFirst(t *testing.T) {
	onBoth(t, func(d database) {
		for _, second := range []int64{20, 10, 30} {
			d.must(d.AddWrite(d.ctx, 1, time.Unix(second, 0)))
		}
		d.must(d.AddWrite(d.ctx, 2, time.Unix(40, 0)))
		got, err := d.again().Writes(d.ctx, 1, time.Unix(15, 0))
		if err != nil || !cmp.Equal(got, []time.Time{time.Unix(30, 0), time.Unix(20, 0)}) {
			d.Errorf("writes = %v, %v", got, err)
		}
	})
}

func TestADatabaseFromANewerVersionIsRefused(t *testing.T) {
	onBoth(t, func(d database) {
		d.sql(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`)
		if _, err := Open(d.ctx, d.url, d.dir); err == nil || !strings.Contains(err.Error(), "newer adrbot") {
			d.Errorf("err = %v", err)
		}
	})
}

func TestReplicasCanStartTogether(t *testing.T) {
	url := storetest.Postgres(t)
	var starting errgroup.Group
	for range 3 {
		starting.Go(func() error {
			s, err := Open(t.Context(), url, "")
			if err != nil {
				return err
			}
			return s.Close()
		})
	}
	if err := starting.Wait(); err != nil {
		t.Fatal(err)
	}
}

func TestABadURLDoesNotShowItsPassword(t *testing.T) {
	if _, err := Open(t.Context(), "postgres://ada:hunter2%zz@127.0.0.1:x/", ""); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("err = %v", err)
	}
}

func TestSQLiteIsPrivateAndSynchronous(t *testing.T) {
	d := newDatabase(t, "")
	for _, name := range []string{FileName, FileName + "-wal"} {
		if info, err := os.Stat(filepath.Join(d.dir, name)); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
	const full = 2
	if got, err := collect(d.ctx, d.db, column[int], `PRAGMA synchronous`); err != nil || got[0] != full {
		t.Errorf("synchronous = %v, %v", got, err)
	}
}

func TestAFullDiskStoresNothingUntilThereIsRoom(t *testing.T) {
	d := newDatabase(t, "")
	d.sql(`PRAGMA max_page_count = 1`) // which SQLite raises to the present size
	large := command(1, "large")
	large.Comment.Body = strings.Repeat("x", 1<<20)
	if err := d.Add(d.ctx, command(1, "small"), large); err == nil || !strings.Contains(err.Error(), "disk is full") {
		t.Fatalf("err = %v", err)
	}
	d.wantCounts(0, 0)
	d.sql(`PRAGMA max_page_count = 100000`)
	d.add(large)
	d.wantCounts(1, 0)
}

func TestNamesPagesThroughOneRepositorysDocuments(t *testing.T) {
	onBoth(t, func(d database) {
		body := []byte("{}")
		d.must(d.Save(d.ctx, 1, map[string][]byte{"backfill/1": body, "thread/1": body, "thread/10": body, "thread/2": body, "zebra": body}))
		d.must(d.Save(d.ctx, 2, map[string][]byte{"thread/3": body}))
		for after, want := range map[string]string{"": "[thread/1 thread/10]", "thread/10": "[thread/2]", "thread/2": "[]"} {
			if names, err := d.Names(d.ctx, 1, "thread/", after, 2); err != nil || fmt.Sprint(names) != want {
				d.Errorf("after %q: %v, %v; want %s", after, names, err, want)
			}
		}
	})
}
