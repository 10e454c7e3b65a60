package pullcache

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"
)

// format numbers the shape of the files. One of another format is read afresh.
const format = 1

// entry is one file of the cache.
type entry[T any] struct {
	Format int `json:"format"`
	// AsOf is the pull request's last update, or for anything else, when it was read.
	AsOf  time.Time `json:"as_of"`
	Value T         `json:"value"`
}

// load reads an entry. One that is damaged is not found.
func load[T any](dir, name string) (e entry[T], found bool) {
	if dir == "" {
		return entry[T]{}, false
	}
	stored, err := os.ReadFile(filepath.Join(dir, name+".json"))
	if err != nil || json.Unmarshal(stored, &e) != nil || e.Format != format {
		return entry[T]{}, false
	}
	return e, true
}

// store writes a file that only its owner can read, and that is whole or absent.
func store[T any](dir, name string, asOf time.Time, value T) error {
	if dir == "" {
		return errors.New("this user has no cache folder")
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(dir, "partial-")
	if err != nil {
		return err
	}
	err = json.NewEncoder(file).Encode(entry[T]{format, asOf.UTC(), value})
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), filepath.Join(dir, name+".json"))
	}
	if err != nil {
		_ = os.Remove(file.Name()) // at worst, a stray file is left
	}
	return err
}
