package reading

import (
	"fmt"
	"runtime"
)

// Guarded reads one thing, and turns a panic into a failure on its result. Readers
// meet any text that anyone has ever written, and one bad unit must stop no other.
func Guarded(name string, read func() Result) (result Result) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case runtime.Error:
			result = Result{Failures: []string{fmt.Sprintf("%s could not be read, through a fault in adrbot: %v", name, cause)}}
		default: // the value could hold a repository's text
			result = Result{Failures: []string{name + " could not be read, through a fault in adrbot"}}
		}
	}()
	return read()
}
