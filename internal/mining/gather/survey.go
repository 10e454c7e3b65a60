package gather

import (
	"context"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/outside/vcs"
	"adrbot/miner"
)

// maxSupportingDocuments bounds the plans or changelogs that are read beside one change.
const maxSupportingDocuments = 200

// Survey mines the documents and the whole history at or below a folder, in
// one pass over the log.
func (r Reader) Survey(ctx context.Context, dir string) (adr.Findings, error) {
	documents := r.documentsUnder(dir)
	var commits adr.Findings
	var past timeline
	if r.Head != "" {
		q := vcs.Query{To: r.Head}
		if dir != "." {
			q.Paths = []string{dir}
		}
		note := func(c vcs.Commit) {
			documents.note(c)
			r.noteInTimeline(&past, c)
		}
		var err error
		commits, err = r.commitsAndPulls(ctx, q, note)
		if err != nil {
			return adr.Findings{}, err
		}
		if err := r.followChoices(ctx, &past, &commits); err != nil {
			return adr.Findings{}, err
		}
	}
	found, err := r.mineDocuments(ctx, documents)
	found.Add(commits)
	found.Omitted.Bounds = r.Bounds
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
	return r.BuiltIn().Documents(ctx, paths...)
}

// UnshippedPlans mines the files that hold unshipped plans, and the changelogs that
// may prove them shipped.
func (r Reader) UnshippedPlans(ctx context.Context, paths []string) (adr.Findings, error) {
	return r.Documents(ctx, slices.Concat(paths, r.withRole(miner.Changelog))...)
}

func (r Reader) withRole(role miner.Role) []string {
	var paths []string
	for _, entry := range r.Tree.List() {
		if len(paths) < maxSupportingDocuments && r.Miner.Role(entry.Path) == role {
			paths = append(paths, entry.Path)
		}
	}
	return paths
}

// Policies returns the rules that the rule files state, for an item that obeys one
// to raise. It reads nothing unless some findings hold such an item.
func (r Reader) Policies(ctx context.Context, found adr.Findings) (adr.Findings, error) {
	obeys := slices.ContainsFunc(found.Dropped, func(d adr.Dropped) bool { return miner.FollowsPolicy(d.Candidate) })
	if !obeys {
		return adr.Findings{}, nil
	}
	paths := slices.Concat(r.withRole(miner.Agent), r.withRole(miner.Rules))
	if len(paths) == 0 {
		return adr.Findings{}, nil
	}
	rules, err := r.BuiltIn().Documents(ctx, paths...)
	policies := slices.Concat(rules.Candidates, rules.Possible, rules.Policies)
	return adr.Findings{Policies: slices.DeleteFunc(policies, func(c adr.Candidate) bool { return c.Kind != adr.Decision })}, err
}
