package state

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
)

// DamagedError says that a stored document cannot be decoded.
type DamagedError struct {
	Name  string
	cause error
}

func (e *DamagedError) Error() string {
	return fmt.Sprintf("the stored document %q cannot be read, and is left as it is: %v", e.Name, e.cause)
}

// IsDamaged reports whether err is a [DamagedError].
func IsDamaged(err error) bool {
	_, damaged := errors.AsType[*DamagedError](err)
	return damaged
}

// SkipDamaged logs a [DamagedError] and returns any other error. It is for a
// conversation that the event can do without, which must hold up no other.
func (s *State) SkipDamaged(ctx context.Context, err error) error {
	if !IsDamaged(err) {
		return err
	}
	s.log.ErrorContext(ctx, "passed over a damaged conversation", "error", err)
	return nil
}

// documents are the values that have been loaded, by name, and how each is
// stored, so that saving writes only what changed.
type documents struct {
	store  Store
	repo   int64
	values map[string]any // nil for one that is to be deleted
	stored map[string][]byte
}

func newDocuments(store Store, repo int64) documents {
	return documents{store: store, repo: repo, values: map[string]any{}, stored: map[string][]byte{}}
}

// load fills a value, and saves it from then on. It reports whether one was
// stored. A damaged document is never saved, since only part of it was decoded.
func (d documents) load(ctx context.Context, name string, into any) (exists bool, _ error) {
	data, err := d.store.Load(ctx, d.repo, name)
	if err != nil {
		return false, fmt.Errorf("loading the document %q: %w", name, err)
	}
	exists = data != nil
	if exists {
		if err := json.Unmarshal(data, into); err != nil {
			return false, &DamagedError{name, err}
		}
	} else {
		// A new value counts as stored, so it is written only once it is changed.
		data, err = json.Marshal(into)
		if err != nil {
			return false, fmt.Errorf("encoding the new document %q: %w", name, err)
		}
	}
	d.values[name], d.stored[name] = into, data
	return exists, nil
}

// remove deletes a loaded document at the next save.
func (d documents) remove(name string) { d.values[name] = nil }

func (d documents) save(ctx context.Context) error {
	changed := map[string][]byte{}
	for name, value := range d.values {
		var data []byte
		if value != nil {
			var err error
			data, err = json.Marshal(value)
			if err != nil {
				return fmt.Errorf("encoding the document %q: %w", name, err)
			}
		}
		if !bytes.Equal(data, d.stored[name]) {
			changed[name] = data
		}
	}
	if len(changed) == 0 {
		return nil
	}
	if err := d.store.Save(ctx, d.repo, changed); err != nil {
		return fmt.Errorf("saving the repository's state: %w", err)
	}
	maps.Copy(d.stored, changed)
	return nil
}
