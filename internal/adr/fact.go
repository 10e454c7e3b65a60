package adr

import (
	"fmt"
	"slices"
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
	// earlier holds the names before Name, in a sentence that [JoinFacts] made. It is not stored.
	earlier []string
}

// Fact states what a diff shows. The file and the name stand in code spans, so
// neither can carry a sentence of its own.
func Fact(seen Origin, kind FactKind, file, name string) (Quote, error) {
	seen.Tier = TierB
	return excerpt{Origin: seen, Fact: &fact{Kind: kind, File: file, Name: name}}.quote()
}

func (f fact) sentence() (string, error) {
	pattern, known := factSentences[f.Kind]
	if !known {
		return "", fmt.Errorf("unknown kind of fact %q", f.Kind)
	}
	if f.File == "" || strings.ContainsAny(f.File+f.Name, "`\r\n") {
		return "", fmt.Errorf("%q and %q are not a file and a name", f.File, f.Name)
	}
	names := f.Name
	if len(f.earlier) > 0 {
		names = strings.Join(f.earlier, "`, `") + "` and `" + f.Name
	}
	return strings.NewReplacer("{file}", f.File, "{name}", names).Replace(pattern), nil
}

// JoinFacts makes one sentence, for display, of each run of facts that say the same of one manifest.
func JoinFacts(quotes []Quote) []Quote {
	var joined []Quote
	for _, q := range quotes {
		last := len(joined) - 1
		if last < 0 || !q.continuesFact(joined[last]) {
			joined = append(joined, q)
			continue
		}
		before, both := joined[last].excerpt.Fact, *q.excerpt.Fact
		both.earlier = append(slices.Clone(before.earlier), before.Name)
		joined[last], _ = excerpt{Origin: q.Origin(), Fact: &both}.quote() // each name has passed the checks
	}
	return joined
}

func (q Quote) continuesFact(before Quote) bool {
	if !q.IsFact() || q.FactFile() != before.FactFile() {
		return false
	}
	kind := q.excerpt.Fact.Kind
	return kind == before.excerpt.Fact.Kind && (kind == RequiredBefore || kind == RequiredAfter)
}

// TellsWhatWas reports whether q is a fact about the time before a change.
func (q Quote) TellsWhatWas() bool { return q.IsFact() && q.excerpt.Fact.Kind == RequiredBefore }

// TellsWhatLeft reports whether q is a fact about a package or a file that a change took out.
func (q Quote) TellsWhatLeft() bool {
	return q.TellsWhatWas() || q.IsFact() && q.excerpt.Fact.Kind == FileRemoved
}
