package pullcache

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/adr"
	"adrbot/internal/outside/forge"
)

var update = flag.Bool("update", false, "write the fixture of the present format")

var day = time.Date(1999, 3, 2, 10, 0, 0, 0, time.UTC)

// remote is a list of pull requests, three to a page, which all have the same discussion.
type remote struct {
	pulls []forge.Pull // the latest to be updated first
	calls int
	// fail, if set, gives the error of a call, by its count.
	fail func(call int) error
}

func (r *remote) called() error {
	r.calls++
	if r.fail == nil {
		return nil
	}
	return r.fail(r.calls)
}

// touch merges a pull request, or edits it if it is merged.
func (r *remote) touch(number int, at time.Time) {
	pull := forge.Pull{
		Number: number, Title: "Use pgx", Author: forge.User{Login: "ada"}, Labels: []string{"db"}, Merged: at,
		Base: "main", Head: "pgx", HeadCommit: "9b1", Fork: true, MergeCommit: "4f2",
	}
	if i := slices.IndexFunc(r.pulls, func(p forge.Pull) bool { return p.Number == number }); i >= 0 {
		pull = r.pulls[i]
		r.pulls = slices.Delete(r.pulls, i, i+1)
	}
	pull.Updated, pull.Body = at, pull.Body+"More."
	r.pulls = slices.Insert(r.pulls, 0, pull)
}

func withPulls(count int) *remote {
	r := &remote{}
	for n := 1; n <= count; n++ {
		r.touch(n, day.AddDate(0, 0, n))
	}
	return r
}

var comment = forge.Comment{ID: 7, Author: forge.User{Login: "ci[bot]", Bot: true}, Body: "It is faster.", Created: day}

func (r *remote) WebURL() string { return "" }
func (r *remote) ClosedPulls(_ context.Context, page int) ([]forge.Pull, bool, error) {
	if err := r.called(); err != nil {
		return nil, false, err
	}
	return r.pulls[min(3*page-3, len(r.pulls)):min(3*page, len(r.pulls))], 3*page < len(r.pulls), nil
}
func (r *remote) PullCommits(context.Context, int) ([]forge.PullCommit, error) {
	return []forge.PullCommit{{Hash: "9b1", Message: "Use pgx", Author: "Ada", Authored: day, IsMerge: true}}, r.called()
}
func (r *remote) Comments(context.Context, int) ([]forge.Comment, error) {
	return []forge.Comment{comment}, r.called()
}
func (r *remote) Reviews(context.Context, int) ([]forge.Review, error) {
	return []forge.Review{{Comment: comment, State: "APPROVED"}}, r.called()
}
func (r *remote) ReviewComments(ctx context.Context, number int) ([]forge.Comment, error) {
	return r.Comments(ctx, number)
}
func (r *remote) Issue(_ context.Context, number int) (forge.Issue, error) {
	return forge.Issue{Number: number, Title: "Slow", Body: "Queries are slow.", Author: forge.User{Login: "bo"}, Created: day}, r.called()
}
func (r *remote) CanWrite(context.Context, string) (bool, error) { return true, r.called() }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(r *remote, dir string) *Cache {
	r.calls = 0
	return &Cache{GitHub: r, Dir: dir, Note: func(string) {}}
}

// readAll reads one thing of each kind, in seven calls if nothing is kept.
func readAll(ctx context.Context, c *Cache) []any {
	return []any{
		must(c.Merged(ctx, "")), must(c.PullCommits(ctx, 1)), must(c.Comments(ctx, 1)), must(c.Reviews(ctx, 1)),
		must(c.ReviewComments(ctx, 1)), must(c.Issue(ctx, 9)), must(c.CanWrite(ctx, "Bo")),
	}
}

func longLimitFrom(first int) func(int) error {
	return func(call int) error {
		if call < first {
			return nil
		}
		return &forge.Throttled{Until: time.Now().Add(time.Hour)}
	}
}

// The tests that wait or read the clock run in synctest's bubble, where it is 2000-01-01.

func TestTheStoredFormatIsPinned(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fixture, written, copied := fmt.Sprint("testdata/format-", format), t.TempDir(), t.TempDir()
		if *update {
			written = fixture
		}
		r := withPulls(1)
		want := readAll(t.Context(), open(r, written))
		for _, file := range must(os.ReadDir(written)) {
			got, pinned := must(os.ReadFile(filepath.Join(written, file.Name()))), must(os.ReadFile(filepath.Join(fixture, file.Name())))
			if diff := cmp.Diff(string(pinned), string(got)); diff != "" {
				t.Errorf("%s has changed, so raise the format's number:\n%s", file.Name(), diff)
			}
		}
		must(0, os.CopyFS(copied, os.DirFS(fixture)))
		r.fail = longLimitFrom(1)
		if diff := cmp.Diff(want, readAll(t.Context(), open(r, copied))); diff != "" {
			t.Errorf("from the fixture alone:\n%s", diff)
		}
	})
}

func TestADamagedCacheIsReadAfresh(t *testing.T) {
	for _, damage := range []string{"", "null", "{}", `{"format":1,"value":{"mer`, `{"format":1,"value":7}`, `{"format":1,"value":null}`, `{"format":99,"value":[]}`} {
		r, dir := withPulls(1), t.TempDir()
		want := readAll(t.Context(), open(r, dir))
		for _, file := range must(os.ReadDir(dir)) {
			must(0, os.WriteFile(filepath.Join(dir, file.Name()), []byte(damage), 0o600))
		}
		for _, calls := range []int{7, 1} {
			if diff := cmp.Diff(want, readAll(t.Context(), open(r, dir))); diff != "" || r.calls != calls {
				t.Errorf("%q: %d calls, want %d\n%s", damage, r.calls, calls, diff)
			}
		}
	}
}

func TestACacheThatCannotBeWrittenOnlyWarns(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(0, os.WriteFile(file, nil, 0o600))
	for _, dir := range []string{"", file} {
		c := open(withPulls(1), dir)
		readAll(t.Context(), c)
		if unread := c.Unread(); len(unread) != 1 || !strings.Contains(unread[0], "could not be kept") {
			t.Errorf("%q: %q", dir, unread)
		}
	}
}

func TestWhatMayHaveChangedIsReadAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, dir := withPulls(1), t.TempDir()
		readAll(t.Context(), open(r, dir))
		r.touch(1, day.AddDate(0, 1, 0))
		if readAll(t.Context(), open(r, dir)); r.calls != 1+4 {
			t.Errorf("%d calls after an update", r.calls)
		}
		time.Sleep(lifetime)
		if readAll(t.Context(), open(r, dir)); r.calls != 1+2 {
			t.Errorf("%d calls after a week", r.calls)
		}
	})
}

func TestAListingGoesOnFromWhereALimitStoppedIt(t *testing.T) {
	r, dir := withPulls(60), t.TempDir()
	r.fail = longLimitFrom(16)
	c := open(r, dir)
	if pulls := must(c.Merged(t.Context(), "")); len(pulls) != 45 || !strings.Contains(c.Unread()[0], "Run this again after") {
		t.Errorf("%d pull requests, and %q", len(pulls), c.Unread())
	}
	if comments := must(c.Comments(t.Context(), 60)); comments != nil || r.calls != 16 {
		t.Errorf("after the limit: %v, and %d calls", comments, r.calls)
	}
	r.fail = nil
	for _, calls := range []int{1 + 6, 1} {
		if pulls := must(open(r, dir).Merged(t.Context(), "")); len(pulls) != 60 || r.calls != calls {
			t.Errorf("%d pull requests in %d calls, want %d", len(pulls), r.calls, calls)
		}
	}
}

func TestAFirstDayEndsTheListing(t *testing.T) {
	r := withPulls(60)
	if pulls := must(open(r, t.TempDir()).Merged(t.Context(), adr.DateOf(day.AddDate(0, 0, 56)))); len(pulls) != 5 || r.calls != 2 {
		t.Errorf("%d pull requests in %d calls", len(pulls), r.calls)
	}
}

// Between runs, people merge and edit. Runs have any first day, and some are cut short.
func TestARunThatEndsHasEveryPullRequestAsItIsNow(t *testing.T) {
	for seed := range uint64(40) {
		random, r, dir, now := rand.New(rand.NewPCG(seed, 0)), &remote{}, t.TempDir(), day
		for run := range 12 {
			for range random.IntN(15) {
				now = now.AddDate(0, 0, random.IntN(2)) // so some share a time
				r.touch(1+random.IntN(60), now)
			}
			r.fail = longLimitFrom(1 + random.IntN(12))
			since := []adr.Date{"", adr.DateOf(now.AddDate(0, 0, -random.IntN(30)))}[random.IntN(2)]
			c := open(r, dir)
			got := must(c.Merged(t.Context(), since))
			want := slices.DeleteFunc(slices.Clone(r.pulls), func(p forge.Pull) bool { return adr.DateOf(p.Merged) < since })
			slices.SortFunc(want, func(a, b forge.Pull) int { return a.Number - b.Number })
			if len(c.Unread()) == 0 && fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("seed %d, run %d:\n%s", seed, run, cmp.Diff(want, got))
			}
		}
	}
}

func TestShortLimitsAndPassingFaultsAreWaitedOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, start := withPulls(1), time.Now()
		r.fail = func(call int) error {
			return map[int]error{1: &forge.Throttled{Until: start.Add(time.Minute)}, 2: errors.New("bad gateway")}[call]
		}
		c := open(r, t.TempDir())
		if pulls := must(c.Merged(t.Context(), "")); len(pulls) != 1 || len(c.Unread()) > 0 || time.Since(start) < time.Minute {
			t.Errorf("%d pull requests after %s, and %q", len(pulls), time.Since(start), c.Unread())
		}
		r.fail = func(int) error { return errors.New("bad gateway") }
		if _, err := open(r, c.Dir).Merged(t.Context(), ""); !errors.Is(err, ErrNoAnswer) || r.calls != maxTries {
			t.Errorf("%d calls: %v", r.calls, err)
		}
	})
}
