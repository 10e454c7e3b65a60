package action

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

const (
	journalFile = "action.json"
	// format rises with any change to the state that an older adrbot would misread.
	format = 1
)

// journal is what one run tells the next: what is left to do, and how far the
// repository has been heard.
type journal struct {
	Format int `json:"format"`
	// Started is when the workflow took the repository on. What came before is left alone.
	Started time.Time `json:"started"`
	// App is the login of the App that the workflow has stood down for, if any.
	App string `json:"app,omitempty"`

	Inbox    inbox  `json:"inbox,omitempty"`
	Comments cursor `json:"comments,omitzero"`
	Pulls    cursor `json:"pulls,omitzero"`
	Ticks    ticks  `json:"ticks,omitempty"`

	// queuedOwn says that the run's own comment or tick has been queued.
	queuedOwn bool
}

var errDamaged = errors.New("the state cannot be read")

// readJournal returns an empty journal if the repository has no state yet.
func readJournal(s *store) (*journal, error) {
	j := &journal{}
	if s.commit == "" {
		return j, nil
	}
	data := s.get(journalFile)
	if data == nil {
		return nil, fmt.Errorf("%w: it has no %s", errDamaged, journalFile)
	}
	err := json.Unmarshal(data, j)
	switch {
	case j.Format > format:
		return nil, fmt.Errorf("a newer adrbot wrote %s, in format %d, and this one reads format %d: "+
			"use the newer version in the workflow", StateRef, j.Format, format)
	case err != nil:
		return nil, fmt.Errorf("%w: %s: %w", errDamaged, journalFile, err)
	case j.Format != format || j.Started.IsZero():
		return nil, fmt.Errorf("%w: %s lacks its format or its starting time", errDamaged, journalFile)
	}
	return j, nil
}

// saveJournal hands the journal's changes to the store, for its next push.
func (r *run) saveJournal() {
	data, _ := json.MarshalIndent(r.journal, "", "\t") // it holds only plain values, and times that came from JSON
	r.store.put(map[string][]byte{journalFile: append(data, '\n')})
}
