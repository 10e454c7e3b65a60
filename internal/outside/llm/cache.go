package llm

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
)

// cache is a folder of replies, one to a file. It only saves calls, so none of
// its faults is an error. The empty cache keeps nothing.
type cache string

func (c cache) path(key string) string { return filepath.Join(string(c), key+".json") }

func (c cache) get(key string) (reply string, found bool) {
	if c == "" {
		return "", false
	}
	stored, err := os.ReadFile(c.path(key))
	if err != nil || !json.Valid(stored) || stored[0] != '{' {
		return "", false
	}
	return string(stored), true
}

// put writes a file that only its owner can read, and that is whole or absent.
func (c cache) put(key, reply string) {
	if c == "" || os.MkdirAll(string(c), 0o700) != nil {
		return
	}
	file, err := os.CreateTemp(string(c), "partial-")
	if err != nil {
		return
	}
	_, err = file.WriteString(reply)
	if errors.Join(err, file.Close()) != nil || os.Rename(file.Name(), c.path(key)) != nil {
		_ = os.Remove(file.Name()) // at worst, a stray file is left
	}
}
