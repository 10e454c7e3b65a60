package gather

import (
	"cmp"
	"context"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
)

// How many leads a backfill keeps, and how many changes one step reads.
const (
	maxLeads     = 5000
	leadsPerStep = 8
)

// Lead is a source that a backfill has the model read: a document, a commit, or a
// pull request with its commit.
type Lead struct {
	Path   string `json:"path,omitempty"`
	Commit string `json:"commit,omitempty"`
	Pull   int    `json:"pull,omitempty"`
	Score  int    `json:"score"`
}

func bestScore(result reading.Result) int {
	score := 0
	for _, u := range result.Units {
		score = max(score, u.Readings[0].Score)
	}
	return score
}

// addLead adds a lead. A pull request takes the place of its commit.
func (b *Backfill) addLead(lead Lead) {
	if lead.Pull != 0 {
		b.Leads = slices.DeleteFunc(b.Leads, func(other Lead) bool { return other.Commit == lead.Commit })
	}
	b.Leads = append(b.Leads, lead)
}

func (b *Backfill) rankLeads() {
	slices.SortStableFunc(b.Leads, func(x, y Lead) int { return cmp.Compare(y.Score, x.Score) })
	b.Leads = b.Leads[:min(len(b.Leads), maxLeads)]
}

// gave reports whether a candidate came from the lead's source.
func (l Lead) gave(c adr.Candidate) bool {
	o := c.Primary.Origin
	if o.Place == adr.InFile || l.Path != "" {
		return o.Place == adr.InFile && o.Path == l.Path
	}
	return isFromCommit(c, l.Commit) || l.Pull != 0 && o.Number == l.Pull
}

// consult has the model read the next leads, and puts what they give in the place
// of what the built-in reader found there. It ends when the model can read no more.
// Replies are kept, so a later scan goes on from here at no cost.
func (b *Backfill) consult(ctx context.Context, r Reader, gh Discussions) error {
	if r.Model == nil { // it was turned off meanwhile
		b.Leads, b.Done = nil, true
		return nil
	}
	leads := b.Leads[:min(len(b.Leads), leadsPerStep)]
	stopped := false
	r.Model = stopAwareModel{r.Model, &stopped}
	found, read, err := r.readLeads(ctx, gh, leads)
	if err != nil {
		return err
	}
	isReplaced := func(c adr.Candidate) bool {
		return c.Kind != adr.FollowUp && c.Reading.Unit != "" && slices.ContainsFunc(read, func(l Lead) bool { return l.gave(c) })
	}
	b.Found.Candidates = slices.DeleteFunc(b.Found.Candidates, isReplaced)
	b.Found.Possible = slices.DeleteFunc(b.Found.Possible, isReplaced)
	b.Found.Dropped = slices.DeleteFunc(b.Found.Dropped, func(d adr.Dropped) bool { return isReplaced(d.Candidate) })
	found.Traces, found.Policies = nil, nil // the first reading gave them
	b.add(found)
	b.Found.Warnings = slices.Compact(slices.Sorted(slices.Values(b.Found.Warnings)))
	b.Leads, b.Consulted = b.Leads[len(leads):], b.Consulted+len(leads)
	b.Done = stopped || len(b.Leads) == 0
	return nil
}

// stopAwareModel notes when a model says that further calls would fail.
type stopAwareModel struct {
	Model
	stopped *bool
}

func (w stopAwareModel) Ask(ctx context.Context, questions []reading.Question) ([]reading.Reply, error) {
	replies, err := w.Model.Ask(ctx, questions)
	*w.stopped = *w.stopped || slices.ContainsFunc(replies, func(reply reading.Reply) bool { return reply.Stop })
	return replies, err
}

// readLeads mines some leads with the model, and returns those that still exist.
func (r Reader) readLeads(ctx context.Context, gh Discussions, leads []Lead) (found adr.Findings, read []Lead, err error) {
	var paths []string
	for _, lead := range leads {
		if lead.Path != "" {
			paths, read = append(paths, lead.Path), append(read, lead)
		}
	}
	// Documents go first: waiting for their replies costs no call to GitHub.
	if len(paths) > 0 {
		found, err = r.Documents(ctx, paths...)
		if err != nil {
			return adr.Findings{}, nil, err
		}
	}
	var results []reading.Result
	for _, lead := range leads {
		if lead.Path != "" {
			continue
		}
		result, err := r.readLead(ctx, gh, lead)
		if err != nil {
			return adr.Findings{}, nil, err
		}
		result.Extras.Warnings = nil
		if len(result.Units) > 0 {
			results, read = append(results, result), append(read, lead)
		}
	}
	changes, err := r.findings(ctx, results...)
	found.Add(changes)
	return found, read, err
}

// readLead reads a change. The result is empty if the change is gone.
func (r Reader) readLead(ctx context.Context, gh Discussions, lead Lead) (reading.Result, error) {
	var commits []vcs.Commit
	err := r.History.Log(ctx, vcs.Query{To: lead.Commit, Limit: 1}, func(c vcs.Commit) { commits = append(commits, c) })
	isGone := err != nil || len(commits) == 0 // history was rewritten meanwhile
	if isGone {
		return reading.Result{}, ctx.Err()
	}
	if lead.Pull == 0 {
		change, err := r.withManifests(ctx, commits[0])
		return r.readForModel(change), err
	}
	pull, err := gh.Pull(ctx, lead.Pull)
	if forge.IsMissing(err) {
		return reading.Result{}, nil
	}
	if err != nil {
		return reading.Result{}, err
	}
	result, _, err := r.listedPull(ctx, gh, pull, skipNone)
	return result, err
}
