package store

import (
	"encoding/json"
	"errors"
	"fmt"

	"adrbot/internal/outside/forge"
)

// eventColumns are the columns of the inbox that [storedEvent.fields] reads.
const eventColumns = `delivery, installation, repo, kind, event`

// storedEvent is an event as the inbox holds it: the whole as JSON, and a few
// of its fields again in columns of their own.
type storedEvent struct {
	delivery           string
	installation, repo int64
	kind               string
	body               []byte
}

func (e *storedEvent) fields() []any {
	return []any{&e.delivery, &e.installation, &e.repo, &e.kind, &e.body}
}

// decode reads the event. If that fails, it returns what the other columns say
// of it, which is enough to name it in a log or a list.
func (e *storedEvent) decode() (forge.Event, error) {
	var event forge.Event
	err := json.Unmarshal(e.body, &event)
	matchesRow := event.Repo.ID == e.repo && string(event.Kind) == e.kind
	if err == nil && !matchesRow {
		err = errors.New("it does not name the repository and the kind that it was stored under")
	}
	if err == nil {
		return event, nil
	}
	outline := forge.Event{
		Delivery: e.delivery,
		Kind:     forge.EventKind(e.kind),
		Repo:     forge.Repo{ID: e.repo, Installation: e.installation},
	}
	return outline, fmt.Errorf("the stored event cannot be read: %w", err)
}
