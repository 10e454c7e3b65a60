package mcpserver

import (
	"encoding/json"
	"errors"
	"fmt"

	"adrbot/internal/decisionlog/lookup"
	"adrbot/internal/text/words"
)

const (
	// maxOutput is the most bytes of JSON in a result. The SDK sends it twice, as
	// data and as text, and even both are well under the 10,000 tokens at which clients warn.
	maxOutput = 10_000
	// maxPhrase is the most bytes of a title, an option or a path, and maxList the most of them in one list.
	maxPhrase, maxList = 200, 8
	maxError           = 1500
)

// fit shrinks a result until it is small enough.
func fit(out result) error {
	for {
		encoded, err := json.Marshal(out)
		if err != nil {
			return fmt.Errorf("encoding the result: %w", err)
		}
		if len(encoded) <= maxOutput {
			return nil
		}
		if !out.shrink() {
			return errors.New("the result is too large to send")
		}
	}
}

func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return words.Shorten(text, limit) + " …"
}

// clipAll shortens a list of phrases, and says how many it left out.
func clipAll(list []string) []string {
	clipped := make([]string, 0, maxList+1)
	for _, text := range list[:min(len(list), maxList)] {
		clipped = append(clipped, clip(text, maxPhrase))
	}
	if more := len(list) - maxList; more > 0 {
		clipped = append(clipped, fmt.Sprintf("… and %d more", more))
	}
	return clipped
}

// clipRecord shortens the parts of a record that have no limit of their own.
func clipRecord(r *lookup.Listed) {
	r.Title, r.Chosen, r.Under = clip(r.Title, maxPhrase), clip(r.Chosen, maxPhrase), clip(r.Under, maxPhrase)
	r.Rejected, r.Paths, r.Successors = clipAll(r.Rejected), clipAll(r.Paths), clipAll(r.Successors)
	r.FollowUps = clipAll(r.FollowUps)
}

// briefly shortens an error, which may repeat whatever the agent sent.
func briefly(err error) error { return errors.New(clip(err.Error(), maxError)) }
