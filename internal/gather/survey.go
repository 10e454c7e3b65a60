package gather

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"adrbot/internal/adr"
	"adrbot/internal/vcs"
	"adrbot/miner"
)

// chunk is how many commits' manifests are held in memory at once.
const chunk = 128

// maxAside bounds the plans or changelogs that are read beside one change.
const maxAside = 200

// Survey mines the documents and the whole history at or below a folder, in
// one pass over the log.
func (r Reader) Survey(ctx context.Context, dir string) (adr.Findings, error) {
	documents := r.documentsUnder(dir)
	var commits adr.Findings
	if r.Head != "" {
		q := vcs.Query{To: r.Head}
		if dir != "." {
			q.Paths = []string{dir}
		}
		var err error
		if commits, err = r.commits(ctx, q, runtime.GOMAXPROCS(0), documents.note); err != nil {
			return adr.Findings{}, err
		}
	}
	found, err := r.mineDocuments(ctx, documents)
	found.Add(commits)
	return found, err
}

// Documents mines the documents as they stand: those named, or else all.
func (r Reader) Documents(ctx context.Context, paths ...string) (adr.Findings, error) {
	documents := r.documentsUnder(".")
	for path := range documents {
		if len(paths) > 0 && !slices.Contains(paths, path) {
			delete(documents, path)
		}
	}
	if r.Head != "" && len(documents) > 0 {
		if err := r.History.Log(ctx, vcs.Query{To: r.Head, Paths: paths}, documents.note); err != nil {
			return adr.Findings{}, err
		}
	}
	return r.mineDocuments(ctx, documents)
}

// Plans mines the PRDs, whose reasons a change that ships one may borrow.
func (r Reader) Plans(ctx context.Context) (adr.Findings, error) {
	paths := r.withRole(miner.PRD)
	if len(paths) == 0 {
		return adr.Findings{}, nil
	}
	return r.Documents(ctx, paths...)
}

// Parked mines the files that hold unshipped plans, and the changelogs that
// may prove them shipped.
func (r Reader) Parked(ctx context.Context, paths []string) (adr.Findings, error) {
	return r.Documents(ctx, slices.Concat(paths, r.withRole(miner.Changelog))...)
}

func (r Reader) withRole(role miner.Role) []string {
	var paths []string
	for _, entry := range r.Tree.List() {
		if len(paths) < maxAside && r.Miner.Role(entry.Path) == role {
			paths = append(paths, entry.Path)
		}
	}
	return paths
}

// Commits mines a window of the history, newest first, and reports whether
// more lies beyond it.
func (r Reader) Commits(ctx context.Context, skip, limit int) (found adr.Findings, more bool, err error) {
	seen := 0
	found, err = r.commits(ctx, vcs.Query{To: r.Head, Skip: skip, Limit: limit}, 1, func(vcs.Commit) { seen++ })
	return found, seen == limit, err
}

// Since mines the commits that Head has and another commit lacks.
func (r Reader) Since(ctx context.Context, commit string) (adr.Findings, error) {
	return r.commits(ctx, vcs.Query{From: commit, To: r.Head}, 1, func(vcs.Commit) {})
}

// commits screens each commit as git prints it, and mines the few that pass
// while git goes on.
func (r Reader) commits(ctx context.Context, q vcs.Query, workers int, also func(vcs.Commit)) (adr.Findings, error) {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	var results []*adr.Findings
	var pending []screened
	flush := func() {
		changes, result := pending, new(adr.Findings)
		pending, results = nil, append(results, result)
		group.Go(func() error {
			err := r.fill(groupCtx, changes...)
			for i := 0; i < len(changes) && err == nil; i++ {
				result.Add(r.Miner.Change(changes[i].Change))
			}
			return err
		})
	}
	read := 0
	logErr := r.History.Log(ctx, q, func(c vcs.Commit) {
		also(c)
		if read++; read%1000 == 0 && r.Progress != nil {
			r.Progress(read)
		}
		if change := commitChange(c); len(c.Parents) == 1 && r.Miner.Screen(change) {
			if pending = append(pending, screened{change, c.Files}); len(pending) == chunk {
				flush()
			}
		}
	})
	flush()
	if err := group.Wait(); err != nil {
		return adr.Findings{}, err
	}
	var found adr.Findings
	for _, result := range results {
		// A manifest that was broken for one commit, years ago, is nobody's concern.
		result.Warnings = nil
		found.Add(*result)
	}
	return found, logErr
}
