package miner

import (
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/claim"
	"adrbot/miner/internal/learn"
)

// Part is a piece of a repository that goes by one name, which its files or its
// folder bear too. No manifest lists it: "kcp" for a transport, "vendor" for vendoring.
type Part string

var (
	shellRemoval = lazy.Regexp(`^(?:git )?rm(?: -\w+)? `)
	// kindsOfPart may follow a part's name, and still mean all of it.
	kindsOfPart = words.NewSet("dir directory folder code package module support integration plugin backend")
)

// DroppedParts returns the parts that a commit's subject gives up whole. "Remove the KCP
// support" names one; "Remove the KCP flag" and "Remove KCP from the tests" name none.
func DroppedParts(subject string) []Part {
	var parts []Part
	for _, clause := range choice.Clauses(choice.ParseTitle(subject).Text) {
		stated := choice.Read(shellRemoval().ReplaceAllString(clause, "remove "))
		isFiller := func(word string) bool { return word == "the" || kindsOfPart[word] }
		names := slices.DeleteFunc(words.Split(stated.Dropped), isFiller)
		if len(names) == 1 && stated.Subject == "" {
			parts = append(parts, Part(names[0]))
		}
	}
	return parts
}

func (p Part) isNamedIn(text string) bool {
	own := words.Parts(string(p))
	return len(own) > 0 && words.Shared(own, words.Parts(text)) == len(own)
}

// Home returns the shortest of the files and their folders that bears the part's name, or "".
// A folder ends in a slash.
func (p Part) Home(files []string) string {
	home := ""
	for _, file := range files {
		at := strings.Index(words.Lower(file), string(p))
		if at < 0 {
			continue
		}
		if slash := strings.IndexByte(file[at+len(p):], '/'); slash >= 0 {
			file = file[:at+len(p)+slash+1]
		}
		if (home == "" || len(file) < len(home)) && p.isNamedIn(path.Base(file)) {
			home = file
		}
	}
	return home
}

// IsChosenBy reports whether a candidate's choice rests on the part, as its words tell.
func (p Part) IsChosenBy(c adr.Candidate) bool {
	return p.isNamedIn(c.Claim.Chosen) && !claim.Of(c.Claim).Negative()
}

// IsEverydayWord reports whether a sentence may hold the part's name and mean something else.
func (p Part) IsEverydayWord() bool { return learn.IsEverydayWord(string(p)) }

// IsGone reports whether no path, manifest, workflow or build script names a part now.
func (m *Miner) IsGone(p Part) (bool, error) {
	if m.tree == nil {
		return false, nil
	}
	for _, entry := range m.tree.List() {
		if strings.Contains(words.Lower(entry.Path), string(p)) && !m.layout.InLog(entry.Path) {
			return false, nil
		}
	}
	unused, err := m.Unused([]Dependency{{Name: string(p)}})
	return len(unused) > 0, err
}
