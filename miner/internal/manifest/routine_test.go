package manifest

import (
	"testing"

	"adrbot/internal/adr"
)

// A record must not claim to govern a manifest, which all kinds of work touch.
func TestEveryManifestIsARoutineFile(t *testing.T) {
	for name := range formats {
		if !adr.IsRoutine(name) {
			t.Errorf("%s is missing from routineFiles in package adr", name)
		}
	}
}
