package gather

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
	"adrbot/miner"
)

// sceptic is a model that sees no decision, until its budget is spent.
type sceptic struct {
	budget int
	asked  []string
}

func (*sceptic) Name() string { return "sceptic" }

func (s *sceptic) Ask(_ context.Context, questions []reading.Question) (replies []reading.Reply, _ error) {
	for _, q := range questions {
		if len(s.asked) == s.budget {
			replies = append(replies, reading.Reply{Failure: "the budget is spent", Stop: true})
		} else {
			s.asked, replies = append(s.asked, q.Text), append(replies, reading.Reply{JSON: `{"findings": []}`})
		}
	}
	return replies, nil
}

// byHash is a history that also finds one commit.
type byHash struct{ listed }

func (h byHash) Log(ctx context.Context, q vcs.Query, each func(vcs.Commit)) error {
	if q.Limit == 1 {
		h.commits = slices.DeleteFunc(slices.Clone(h.commits), func(c vcs.Commit) bool { return c.Hash != q.To })
	}
	return h.listed.Log(ctx, q, each)
}

func (byHash) Blobs(context.Context, ...string) (map[string]files.File, error) { return nil, nil }

type noPulls struct{ Pulls }

func (noPulls) OldestPulls(context.Context, int) ([]forge.Pull, bool, error) { return nil, false, nil }

func TestAModelReadsHistoryBestFirstWithinItsBudget(t *testing.T) {
	m, err := miner.New(config.Config{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var history byHash
	for i, title := range []string{"Fix a typo", "Replace Moment with Luxon", "Switch the build from webpack to Vite", "Replace Mocha with Vitest"} {
		history.commits = append(history.commits, vcs.Commit{Hash: fmt.Sprintf("%07d", i), Parents: []string{"parent"}, Subject: title})
	}
	reader := Reader{Miner: m, Tree: files.Map{}, History: history, Head: "head"}
	builtIn, err := reader.Survey(t.Context(), ".")
	if err != nil || len(builtIn.Candidates) != 3 {
		t.Fatalf("the built-in reader found %d: %v", len(builtIn.Candidates), err)
	}
	best := builtIn.Candidates[0]
	for _, c := range builtIn.Candidates {
		if c.Score > best.Score {
			best = c
		}
	}
	for name, scan := range map[string]func(Reader) (Backfill, error){
		"a survey": func(r Reader) (b Backfill, err error) {
			b.Found, err = r.Survey(t.Context(), ".")
			return b, err
		},
		"a backfill": func(r Reader) (b Backfill, err error) {
			for !b.Done && err == nil {
				err = b.Step(t.Context(), r, noPulls{}, nil)
			}
			return b, err
		},
	} {
		for budget, left := range map[int]int{1: 2, 100: 0} {
			model := &sceptic{budget: budget}
			reader.Model = model
			b, err := scan(reader)
			if err != nil || len(b.Found.Candidates) != left || len(model.asked) != 3-left || !strings.Contains(model.asked[0], best.Title) {
				t.Errorf("%s with a budget of %d left %d rows, and asked %q: %v", name, budget, len(b.Found.Candidates), model.asked, err)
			}
			if warned := slices.ContainsFunc(b.Found.Warnings, IsModelFailure); warned != (left > 0) {
				t.Errorf("%s with a budget of %d warned %q", name, budget, b.Found.Warnings)
			}
		}
	}
}
