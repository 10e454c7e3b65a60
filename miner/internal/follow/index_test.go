package follow

import (
	"fmt"
	"reflect"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/project/config"
	"adrbot/miner/internal/claim"
	"adrbot/miner/internal/layout"
	"adrbot/miner/internal/manifest"
)

// watchOver returns a watch over enough records to be read on several cores.
func watchOver(t *testing.T) (*Watch, []adr.Record) {
	records := make([]adr.Record, 3*leastShare+1)
	for i := range records {
		records[i] = adr.Record{
			Path: fmt.Sprintf("docs/adr/%d.md", i), Status: adr.Accepted,
			Title: fmt.Sprintf("Use tool%d", i), Decision: fmt.Sprintf("We chose tool%d over rival%[1]d.", i),
		}
	}
	where, _, err := layout.Read(config.Config{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return New(records, where, nil), records
}

func TestReusedClaimsGiveTheSameEntriesAsFreshOnes(t *testing.T) {
	w, records := watchOver(t)
	records[1].Decision = "We chose pgx over lib/pq."
	records = append(records, adr.Record{Path: "docs/adr/new.md", Title: "Use Vite instead of webpack"})
	for i, entry := range w.index().entries(records) {
		if want := claim.Record(records[i]); !reflect.DeepEqual(entry, want) {
			t.Errorf("%s gave %+v, want %+v", records[i].Path, entry, want)
		}
	}
}

func TestAnOrdinaryChangeReadsNoRecord(t *testing.T) {
	w, _ := watchOver(t)
	w.index = func() *index {
		t.Fatal("the records were read")
		return nil
	}
	changed := []manifest.File{{Path: "src/retry.go", Status: "modified"}}
	said, err := w.FromText(Event{}, "Fix the retry count", "", nil)
	if w.Empty() || w.TouchesFiles(Event{}, changed) || w.TouchesOptions(changed) || len(said) > 0 || err != nil {
		t.Errorf("the change was taken to bear on a record: %v, %v", said, err)
	}
}

func TestAPanicWhileReadingReachesTheCaller(t *testing.T) {
	_, records := watchOver(t)
	defer func() {
		if got := recover(); got != "broken" {
			t.Errorf("recovered %v", got)
		}
	}()
	mapInParallel(records, func(adr.Record) int { panic("broken") })
}
