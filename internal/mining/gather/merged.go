package gather

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
)

// discussionsPerRow is how many pull requests have their comments read for each row
// that a limit asks for.
const discussionsPerRow = 10

// Merged are merged pull requests that are already listed.
type Merged struct {
	Pulls  []forge.Pull
	GitHub Discussions
	// Progress is told how many have been read, of those that are in the surveyed history.
	Progress func(done, total int)
}

// commitsAndPulls mines a history and any pull requests that landed in it. It is a
// [Backfill] that is never stored, and so can read the likeliest pull requests first.
func (r Reader) commitsAndPulls(ctx context.Context, q vcs.Query, also func(vcs.Commit)) (adr.Findings, error) {
	workers := runtime.GOMAXPROCS(0)
	if r.Merged == nil {
		return r.commits(ctx, q, workers, also)
	}
	b, builtIn := &Backfill{Bounds: r.Bounds}, r.BuiltIn()
	if r.Model != nil {
		builtIn.noteLead, workers = b.addLead, 1 // leads are noted one at a time
	}
	landed := newLandings(r.Merged.Pulls)
	var err error
	b.Found, err = builtIn.commits(ctx, q, workers, func(c vcs.Commit) {
		also(c)
		landed.note(c)
	})
	if err != nil {
		return adr.Findings{}, err
	}
	if len(q.Paths) > 0 { // the log of a folder has left out the merge commits
		q.FirstParent = true
		if err := r.History.Log(ctx, q, landed.note); err != nil {
			return adr.Findings{}, fmt.Errorf("reading the merges: %w", err)
		}
	}
	if err := b.readLikeliestFirst(ctx, builtIn, landed); err != nil {
		return adr.Findings{}, err
	}
	b.rankLeads()
	for len(b.Leads) > 0 && !b.Done {
		if err := b.consult(ctx, r, r.Merged.GitHub); err != nil {
			return adr.Findings{}, err
		}
	}
	return b.Found, nil
}

// landings picks out, as a history goes by, the pull requests that landed in it.
type landings struct {
	unseen map[string][]forge.Pull // by merge commit
	pulls  []forge.Pull
	// mayBeRebased holds the numbers of those that landed as neither a merge nor a plain squash.
	mayBeRebased map[int]bool
}

func newLandings(pulls []forge.Pull) *landings {
	l := &landings{unseen: map[string][]forge.Pull{}, mayBeRebased: map[int]bool{}}
	for _, pull := range pulls {
		l.unseen[pull.MergeCommit] = append(l.unseen[pull.MergeCommit], pull)
	}
	return l
}

func (l *landings) note(c vcs.Commit) {
	if len(c.Parents) == 0 { // the oldest commit of a shallow clone seems to add every file
		return
	}
	for _, pull := range l.unseen[c.Hash] {
		l.pulls = append(l.pulls, pull)
		l.mayBeRebased[pull.Number] = len(c.Parents) == 1 && !strings.HasSuffix(c.Subject, fmt.Sprintf("(#%d)", pull.Number))
	}
	delete(l.unseen, c.Hash)
}

// readLikeliestFirst mines pull requests in the order that spends a rate limit best.
func (b *Backfill) readLikeliestFirst(ctx context.Context, r Reader, landed *landings) error {
	pulls := landed.pulls
	scores := map[int]int{}
	for _, pull := range pulls {
		scores[pull.Number] = r.readChange(PullChange(pull, nil), reading.Sure).Score
	}
	slices.SortFunc(pulls, func(x, y forge.Pull) int {
		return cmp.Or(cmp.Compare(scores[y.Number], scores[x.Number]), cmp.Compare(y.Number, x.Number))
	})
	var threads Threads = r.Merged.GitHub
	discussed := 0
	for done, pull := range pulls {
		r.Merged.Progress(done, len(pulls))
		if landed.mayBeRebased[pull.Number] && r.screen(PullChange(pull, nil)) {
			// A list does not count commits, and without that only the last would be read.
			own, err := threads.PullCommits(ctx, pull.Number)
			if err != nil {
				return fmt.Errorf("counting the commits of #%d: %w", pull.Number, err)
			}
			pull.Commits = len(own)
		}
		fetched, err := b.readPull(ctx, r, threads, pull, skipNone)
		if err != nil {
			return err
		}
		if fetched {
			discussed++
		}
		if b.Bounds.Limit > 0 && discussed/discussionsPerRow >= b.Bounds.Limit {
			threads = noThreads{}
		}
	}
	r.Merged.Progress(len(pulls), len(pulls))
	return nil
}

// noThreads leaves a pull request with its title and description alone.
type noThreads struct{}

func (noThreads) PullCommits(context.Context, int) ([]forge.PullCommit, error) { return nil, nil }
func (noThreads) Comments(context.Context, int) ([]forge.Comment, error)       { return nil, nil }
func (noThreads) Reviews(context.Context, int) ([]forge.Review, error)         { return nil, nil }
func (noThreads) ReviewComments(context.Context, int) ([]forge.Comment, error) { return nil, nil }
func (noThreads) CanWrite(context.Context, string) (bool, error)               { return false, nil }

func (noThreads) Issue(context.Context, int) (forge.Issue, error) {
	return forge.Issue{}, forge.Missing("reading an issue")
}
