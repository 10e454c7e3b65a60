package app

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
)

// documents are the values that a job has loaded, by name, and how each was
// stored, so that saving writes only what changed.
type documents struct {
	store  Store
	repo   int64
	values map[string]any
	stored map[string][]byte
}

// damagedError says that a stored document cannot be decoded.
type damagedError struct {
	name  string
	cause error
}

func (e *damagedError) Error() string {
	return fmt.Sprintf("the stored document %q cannot be read, and is left as it is: %v", e.name, e.cause)
}

func isDamaged(err error) bool {
	_, damaged := errors.AsType[*damagedError](err)
	return damaged
}

// load fills a value, and saves it from then on. It reports whether one was
// stored. A damaged document is never saved, since only part of it was decoded.
func (d *documents) load(ctx context.Context, name string, into any) (bool, error) {
	data, err := d.store.Load(ctx, d.repo, name)
	if err != nil {
		return false, err
	}
	exists := data != nil
	if exists {
		if err := json.Unmarshal(data, into); err != nil {
			return false, &damagedError{name, err}
		}
	} else if data, err = json.Marshal(into); err != nil { // one that nobody changes is not worth storing
		return false, fmt.Errorf("encoding the new document %q: %w", name, err)
	}
	d.values[name], d.stored[name] = into, data
	return exists, nil
}

// passOver logs a damaged conversation that the event can do without, so that
// it holds up no other. It returns any other error.
func (j *job) passOver(ctx context.Context, err error) error {
	if !isDamaged(err) {
		return err
	}
	j.Log.ErrorContext(ctx, "passed over a damaged conversation", "repository", j.event.Repo.ID, "error", err)
	return nil
}

// drop deletes a document at the next save.
func (d *documents) drop(name string) { d.values[name] = nil }

func (d *documents) save(ctx context.Context) error {
	changed := map[string][]byte{}
	for name, value := range d.values {
		var data []byte
		if value != nil {
			var err error
			if data, err = json.Marshal(value); err != nil {
				return err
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
		return err
	}
	maps.Copy(d.stored, changed)
	return nil
}
