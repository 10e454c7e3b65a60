package gather

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
	"adrbot/miner"
)

// listed is a history that only lists commits.
type listed struct {
	vcs.History
	commits []vcs.Commit
}

func (l listed) Log(_ context.Context, _ vcs.Query, each func(vcs.Commit)) error {
	for _, c := range l.commits {
		each(c)
	}
	return nil
}

// fragile is a miner that panics on one title.
type fragile struct{ *miner.Miner }

func (f fragile) ReadChange(c miner.Change, least reading.Level) reading.Result {
	if c.Title == "Poison" {
		panic("secret text")
	}
	return f.Miner.ReadChange(c, least)
}

func TestAPanicInOneCommitIsReportedAndStopsNoOther(t *testing.T) {
	m, err := miner.New(config.Config{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var history listed
	for i, title := range []string{"Replace Moment with Luxon", "Poison", "Replace webpack with Vite"} {
		history.commits = append(history.commits, vcs.Commit{Hash: fmt.Sprintf("%07d", i), Parents: []string{"parent"}, Subject: title})
	}
	found, err := Reader{Miner: fragile{m}, Tree: files.Map{}, History: history, Head: "head"}.Survey(t.Context(), ".")
	if err != nil || len(found.Candidates) != 2 {
		t.Errorf("got %d candidates, and %v", len(found.Candidates), err)
	}
	if warnings := strings.Join(found.Warnings, "\n"); !strings.Contains(warnings, "git:0000001 could not be read") || strings.Contains(warnings, "secret") {
		t.Errorf("the warnings are %q", warnings)
	}
}
