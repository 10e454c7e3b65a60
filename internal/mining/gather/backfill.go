package gather

import (
	"context"
	"fmt"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/miner"
)

// What one step of a backfill may do.
const (
	commitsPerStep = 5000
	pullsPerStep   = 10 // that cost calls to GitHub
)

// Backfill is the mining of a whole repository, in short steps between which
// it can be stored.
type Backfill struct {
	Head  string       `json:"head"` // where the history starts, which must not move
	Steps int          `json:"steps"`
	Found adr.Findings `json:"found"`
	// Bounds are set before the first step.
	Bounds adr.Bounds `json:"bounds,omitzero"`

	Commits     int  `json:"commits"` // read so far
	HistoryDone bool `json:"history_done,omitempty"`
	// Pages of pull requests are done, and Offset more on the next.
	Pages     int  `json:"pages"`
	Offset    int  `json:"offset"`
	PullsDone bool `json:"pulls_done,omitempty"`

	// Leads wait for the model, best first. It has read Consulted others.
	Leads     []Lead `json:"leads,omitempty"`
	Consulted int    `json:"consulted,omitempty"`

	Done bool `json:"done,omitempty"`
}

// Discussions reads a pull request, and what was said around it.
type Discussions interface {
	Threads
	Pull(ctx context.Context, number int) (forge.Pull, error)
}

// Pulls lists a repository's pull requests, and reads around them.
type Pulls interface {
	Discussions
	OldestPulls(ctx context.Context, page int) (pulls []forge.Pull, more bool, err error)
	RecentPulls(ctx context.Context, page int) (pulls []forge.Pull, more bool, err error)
}

// Progress says how far the backfill has come.
func (b *Backfill) Progress() string {
	if b.PullsDone {
		return fmt.Sprintf("The model is reading the likeliest sources, best first: %d of %d so far.", b.Consulted, b.Consulted+len(b.Leads))
	}
	if !b.HistoryDone {
		return fmt.Sprintf("Reading the history: %d commits so far.", b.Commits)
	}
	return fmt.Sprintf("The documents and the history are read. Reading pull requests: %d so far.", 100*b.Pages+b.Offset)
}

// Step does the next piece: the documents, then the commits, then the merged
// pull requests other than those that skip names. A model, if there is one, then
// reads the best of all those. The last step also looks at which choices lasted. After an error, the backfill must be loaded again.
func (b *Backfill) Step(ctx context.Context, r Reader, gh Pulls, skip func(forge.Pull) (bool, error)) error {
	b.Steps++
	r.Bounds = b.Bounds
	if err := b.mine(ctx, r, gh, skip); err != nil {
		return err
	}
	if !b.Done || len(b.Found.Candidates)+len(b.Found.Possible) == 0 {
		return nil
	}
	var past timeline
	if err := r.History.Log(ctx, vcs.Query{To: b.Head}, func(c vcs.Commit) { r.noteInTimeline(&past, c) }); err != nil {
		return fmt.Errorf("reading the history again: %w", err)
	}
	return r.followChoices(ctx, &past, &b.Found)
}

func (b *Backfill) mine(ctx context.Context, r Reader, gh Pulls, skip func(forge.Pull) (bool, error)) error {
	if b.PullsDone {
		return b.consult(ctx, r, gh)
	}
	if r.Model != nil {
		r.noteLead = b.addLead
	}
	r = r.BuiltIn()
	defer b.rankLeads()
	if b.Steps == 1 {
		found, err := r.Documents(ctx)
		if err != nil {
			return err
		}
		b.Head, b.Found = r.Head, found
		b.Found.Omitted.Bounds = b.Bounds
	}
	if b.HistoryDone {
		return b.readPulls(ctx, r, gh, skip)
	}
	r.Head = b.Head
	found, more, err := r.Commits(ctx, b.Commits, commitsPerStep)
	b.add(found)
	b.Commits, b.HistoryDone = b.Commits+commitsPerStep, !more
	return err
}

func (b *Backfill) readPulls(ctx context.Context, r Reader, gh Pulls, skip func(forge.Pull) (bool, error)) error {
	page, more, err := b.nextPage(ctx, gh)
	if err != nil {
		return fmt.Errorf("listing the merged pull requests: %w", err)
	}
	for costly := 0; b.Offset < len(page); b.Offset++ {
		if costly == pullsPerStep {
			return nil
		}
		fetched, err := b.readPull(ctx, r, gh, page[b.Offset], skip)
		if err != nil {
			return err
		}
		if fetched {
			costly++
		}
	}
	b.Pages, b.Offset, b.PullsDone = b.Pages+1, 0, !more
	b.Done = b.PullsDone && len(b.Leads) == 0
	return nil
}

// readPull mines one listed pull request, and reports whether it called GitHub.
func (b *Backfill) readPull(ctx context.Context, r Reader, gh Threads, pull forge.Pull, skip func(forge.Pull) (bool, error)) (fetched bool, err error) {
	if pull.Merged.IsZero() || b.Bounds.TooOld(adr.DateOf(pull.Merged)) {
		return false, nil
	}
	// A dependency swap under an ordinary title is found only from its commit's diff.
	if !b.hasCandidateFrom(pull.MergeCommit) && !r.screen(PullChange(pull, nil)) {
		return false, nil
	}
	result, fetched, err := r.listedPull(ctx, gh, pull, skip)
	if err != nil {
		return false, fmt.Errorf("reading #%d: %w", pull.Number, err)
	}
	b.addPullFindings(result.Findings(), pull.MergeCommit)
	if fetched && r.noteLead != nil {
		r.noteLead(Lead{Commit: pull.MergeCommit, Pull: pull.Number, Score: result.Score})
	}
	return fetched, nil
}

func skipNone(forge.Pull) (bool, error) { return false, nil }

// nextPage lists pull requests. From the oldest on, the order holds still between
// steps. With a first day, the list starts at the latest, and ends at that day.
func (b *Backfill) nextPage(ctx context.Context, gh Pulls) (page []forge.Pull, more bool, err error) {
	if b.Bounds.Since == "" {
		return gh.OldestPulls(ctx, b.Pages+1)
	}
	page, more, err = gh.RecentPulls(ctx, b.Pages+1)
	reachedSince := len(page) > 0 && b.Bounds.TooOld(adr.DateOf(page[len(page)-1].Updated))
	return page, more && !reachedSince, err
}

func (r Reader) listedPull(ctx context.Context, gh Threads, pull forge.Pull, skip func(forge.Pull) (bool, error)) (_ reading.Result, fetched bool, err error) {
	skipped, err := skip(pull)
	if err != nil {
		return reading.Result{}, false, err
	}
	if skipped {
		return reading.Result{}, false, nil
	}
	landing, err := r.Landing(ctx, gh, pull)
	if err != nil {
		return reading.Result{}, false, err
	}
	return r.pull(ctx, gh, pull, landing)
}

func isFromCommit(c adr.Candidate, commit string) bool {
	return c.Primary.Origin.Place == adr.InCommit && c.Primary.Origin.Commit == commit
}

// hasCandidateFrom reports whether a commit has given a candidate, sure or possible.
func (b *Backfill) hasCandidateFrom(commit string) bool {
	from := func(c adr.Candidate) bool { return isFromCommit(c, commit) }
	return slices.ContainsFunc(b.Found.Candidates, from) || slices.ContainsFunc(b.Found.Possible, from)
}

// addPullFindings adds what a pull request gave. It is a better source than its commit,
// whose candidates it replaces, but only with ones of their kind that are as sure.
func (b *Backfill) addPullFindings(found adr.Findings, commit string) {
	replacedBy := func(better []adr.Candidate) func(adr.Candidate) bool {
		return func(c adr.Candidate) bool {
			return isFromCommit(c, commit) && slices.ContainsFunc(better, func(other adr.Candidate) bool { return other.Kind == c.Kind })
		}
	}
	b.Found.Candidates = slices.DeleteFunc(b.Found.Candidates, replacedBy(found.Candidates))
	b.Found.Possible = slices.DeleteFunc(b.Found.Possible, replacedBy(slices.Concat(found.Candidates, found.Possible)))
	// Beside a commit's surer candidate, a possible one may add its reasons, but not a second row.
	found.Possible = slices.DeleteFunc(found.Possible, func(c adr.Candidate) bool {
		return slices.ContainsFunc(b.Found.Candidates, func(sure adr.Candidate) bool {
			return isFromCommit(sure, commit) && sure.Kind == c.Kind && !miner.Same(sure, c)
		})
	})
	b.add(found)
}

// add keeps only the best of what is possible, since the backfill is stored at each step.
func (b *Backfill) add(found adr.Findings) {
	b.Found.Add(found)
	keepBestPossible(&b.Found)
}
