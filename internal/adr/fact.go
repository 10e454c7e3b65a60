package adr

import (
	"fmt"
	"strings"
)

// FactKind is a sentence that adrbot may say in its own words, because git
// shows it to be true.
type FactKind string

// The facts. Each is about a file, and some about a name as well.
const (
	RequiredBefore   FactKind = "required-before"    // a manifest listed a dependency
	RequiredAfter    FactKind = "required-after"     // a change added one to it
	NotRequiredAfter FactKind = "not-required-after" // or took one from it
	FileGone         FactKind = "file-gone"          // the diff does not show whether it lives on under another name
	FileRemoved      FactKind = "file-removed"
	FileAdded        FactKind = "file-added"
	FileMoved        FactKind = "file-moved" // the name is the new path
)

var factSentences = map[FactKind]string{
	RequiredBefore:   "`{file}` required `{name}` before this change.",
	RequiredAfter:    "This change added `{name}` to `{file}`.",
	NotRequiredAfter: "This change removed `{name}` from `{file}`.",
	FileGone:         "`{file}` was removed or renamed.",
	FileRemoved:      "`{file}` was removed.",
	FileAdded:        "`{file}` was added.",
	FileMoved:        "`{file}` moved to `{name}`.",
}

type fact struct {
	Kind FactKind `json:"kind"`
	File string   `json:"file"`
	Name string   `json:"name,omitempty"`
}

// Fact states what a diff shows. The file and the name stand in code spans, so
// neither can carry a sentence of its own.
func Fact(seen Origin, kind FactKind, file, name string) (Quote, error) {
	seen.Tier = TierB
	return excerpt{Origin: seen, Fact: &fact{kind, file, name}}.quote()
}

func (f fact) sentence() (string, error) {
	pattern, known := factSentences[f.Kind]
	if !known {
		return "", fmt.Errorf("unknown kind of fact %q", f.Kind)
	}
	if f.File == "" || strings.ContainsAny(f.File+f.Name, "`\r\n") {
		return "", fmt.Errorf("%q and %q are not a file and a name", f.File, f.Name)
	}
	return strings.NewReplacer("{file}", f.File, "{name}", f.Name).Replace(pattern), nil
}

// TellsWhatWas reports whether q is a fact about the time before a change.
func (q Quote) TellsWhatWas() bool { return q.IsFact() && q.excerpt.Fact.Kind == RequiredBefore }
