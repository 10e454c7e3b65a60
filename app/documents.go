package app

import (
	"bytes"
	"context"
	"encoding/json"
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

// load fills a value, and saves it from then on. It reports whether one was stored.
func (d *documents) load(ctx context.Context, name string, into any) (bool, error) {
	data, err := d.store.Load(ctx, d.repo, name)
	if err != nil {
		return false, err
	}
	if d.values[name], d.stored[name] = into, data; data == nil {
		// One that nobody changes is not worth storing.
		d.stored[name], err = json.Marshal(into)
		return false, err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return false, fmt.Errorf("reading the stored %s: %w", name, err)
	}
	return true, nil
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
