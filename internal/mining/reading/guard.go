package reading

import (
	"fmt"
	"runtime"
)

// Guarded reads one thing, and turns a panic into a failure on its sheet. Readers
// meet any text that anyone has ever written, and one bad unit must stop no other.
func Guarded(name string, read func() Sheet) (sheet Sheet) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case runtime.Error:
			sheet = Sheet{Failures: []string{fmt.Sprintf("%s could not be read, through a fault in adrbot: %v", name, cause)}}
		default: // the value could hold a repository's text
			sheet = Sheet{Failures: []string{name + " could not be read, through a fault in adrbot"}}
		}
	}()
	return read()
}
