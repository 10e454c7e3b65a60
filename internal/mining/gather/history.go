package gather

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/vcs"
	"adrbot/miner"
)

// chunk is how many commits' manifests are held in memory at once.
const chunk = 128

// maxPossible is how many changes of a history are listed as possible. A long
// one has thousands, and nobody reads past the best.
const maxPossible = 200

// Commits mines a window of the history, newest first, and reports whether
// more lies beyond it.
func (r Reader) Commits(ctx context.Context, skip, limit int) (found adr.Findings, more bool, err error) {
	seen := 0
	found, err = r.commits(ctx, vcs.Query{To: r.Head, Skip: skip, Limit: limit}, 1, func(vcs.Commit) { seen++ })
	return found, seen == limit, err
}

// Since mines the commits that Head has and another commit lacks.
func (r Reader) Since(ctx context.Context, commit string) (adr.Findings, error) {
	return r.commits(ctx, vcs.Query{From: commit, To: r.Head}, runtime.GOMAXPROCS(0), func(vcs.Commit) {})
}

// scored is a commit that has been judged, and not yet cut into sentences.
type scored struct {
	change miner.Change
	score  int
}

// batchResult is what some commits gave.
type batchResult struct {
	found    adr.Findings
	possible []scored
	// high are the commits that a model should read. Found holds nothing of them.
	high []scored
}

// commits judges every commit, a batch at a time, while git goes on printing them.
func (r Reader) commits(ctx context.Context, q vcs.Query, workers int, also func(vcs.Commit)) (adr.Findings, error) {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	var results []*batchResult
	var pending []vcs.Commit
	flush := func() {
		batch, result := pending, new(batchResult)
		pending, results = nil, append(results, result)
		group.Go(func() error { return r.judgeBatch(groupCtx, batch, result) })
	}
	read, tooOld := 0, 0
	logErr := r.History.Log(ctx, q, func(c vcs.Commit) {
		also(c)
		read++
		if read%1000 == 0 && r.Progress != nil {
			r.Progress(read)
		}
		if r.Bounds.TooOld(adr.DateOf(c.Authored)) {
			tooOld++
		} else if len(c.Parents) == 1 {
			pending = append(pending, c)
		}
		if len(pending) == 8*chunk {
			flush()
		}
	})
	flush()
	if err := cmp.Or(group.Wait(), logErr); err != nil {
		return adr.Findings{}, err
	}
	found := adr.Findings{Omitted: adr.Omitted{Commits: tooOld}}
	var possible, high []scored
	for _, result := range results {
		found.Add(result.found)
		possible, high = append(possible, result.possible...), append(high, result.high...)
	}
	found.Add(r.readPossible(best(possible), workers))
	judged, err := r.consultCommits(ctx, high)
	found.Add(judged)
	return found, err
}

// judgeBatch mines the commits that are sure, and only scores the others.
func (r Reader) judgeBatch(ctx context.Context, commits []vcs.Commit, result *batchResult) error {
	var withManifests []screened
	for _, c := range commits {
		change := commitChange(c)
		if len(r.manifests(c.Files)) > 0 && r.screen(change) {
			withManifests = append(withManifests, screened{change, c.Files})
		} else {
			r.judgeCommit(change, result)
		}
	}
	for some := range slices.Chunk(withManifests, chunk) {
		if err := r.readManifests(ctx, some...); err != nil {
			return err
		}
		for _, s := range some {
			if !r.judgeCommit(s.Change, result) {
				clear(s.Files) // its manifests are no longer needed
			}
		}
	}
	result.possible = best(result.possible)
	return nil
}

// judgeCommit reports whether it kept the commit, to be read later.
func (r Reader) judgeCommit(change miner.Change, result *batchResult) bool {
	read := r.readChange(change, reading.Sure)
	if r.Model != nil && (read.WorthACall || r.speaksOfRecord(change, read)) {
		result.high = append(result.high, scored{change, read.Score})
		return true
	}
	if r.noteLead != nil && (read.WorthACall || r.speaksOfRecord(change, read)) {
		r.noteLead(Lead{Commit: change.Commit, Score: read.Score})
	}
	read.Extras.Warnings = nil // a manifest that was broken for one commit, years ago, is nobody's concern
	result.found.Add(read.Findings())
	if read.Level == reading.Possible {
		result.possible = append(result.possible, scored{change, read.Score})
	}
	return read.Level == reading.Possible
}

func best(possible []scored) []scored {
	slices.SortStableFunc(possible, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	return slices.Clone(possible[:min(len(possible), maxPossible)])
}

// readPossible makes the candidates of some commits that were judged possible.
func (r Reader) readPossible(possible []scored, workers int) adr.Findings {
	var group errgroup.Group
	group.SetLimit(workers)
	results := make([]reading.Result, len(possible))
	for i, p := range possible {
		group.Go(func() error {
			results[i] = r.readChange(p.change, reading.Possible)
			results[i].Extras = adr.Findings{} // they were taken when it was judged
			return nil
		})
	}
	_ = group.Wait() // no reading fails
	var found adr.Findings
	for _, read := range results {
		found.Add(read.Findings())
	}
	return found
}

// consultCommits has the model read commits, best first. Once it can read no more,
// the built-in reader's verdict stands for the rest.
func (r Reader) consultCommits(ctx context.Context, high []scored) (adr.Findings, error) {
	var found adr.Findings
	slices.SortStableFunc(high, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	for some := range slices.Chunk(high, chunk) {
		results := make([]reading.Result, len(some))
		for i, s := range some {
			results[i] = r.readForModel(s.change)
			results[i].Extras.Warnings = nil
		}
		stop, err := r.consult(ctx, results)
		if err != nil {
			return adr.Findings{}, err
		}
		for _, read := range results {
			found.Add(read.Findings())
		}
		if stop {
			r.Model = nil
		}
	}
	keepBestPossible(&found)
	return found, nil
}

func keepBestPossible(found *adr.Findings) {
	slices.SortStableFunc(found.Possible, func(x, y adr.Candidate) int { return cmp.Compare(y.Score, x.Score) })
	found.Possible = found.Possible[:min(len(found.Possible), maxPossible)]
}
