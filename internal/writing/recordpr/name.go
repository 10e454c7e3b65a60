package recordpr

import (
	"strconv"
	"strings"

	"adrbot/internal/outside/forge"
	"adrbot/internal/project/snapshot"
)

// A log's first record branch has a plain name, such as "adrbot/records". Where
// rules forbid rewriting a branch, later ones take its place, numbered from 2:
// "adrbot/records--2". No log's own name holds two hyphens in a row.
const generationMark = "--"

// IsOwnName reports whether a branch is named like one of adrbot's record branches.
func IsOwnName(branch string) bool {
	return branch == forge.BranchPrefix || strings.HasPrefix(branch, forge.BranchPrefix+"-")
}

// splitName gives a branch's plain name, and its number, which is 1 for the first.
func splitName(branch string) (plain string, generation int) {
	plain, suffix, _ := strings.Cut(branch, generationMark)
	generation, err := strconv.Atoi(suffix)
	if err != nil || generation < 2 {
		return branch, 1
	}
	return plain, generation
}

// PlainName is the name of the first of the branches that this is one of.
func PlainName(branch string) string {
	plain, _ := splitName(branch)
	return plain
}

// Newest picks, among a repository's refs, the latest branch that has a plain
// name. With none, it is the plain name itself.
func Newest(plain string, refs map[string]string) string {
	newest, highest := plain, 1
	for ref := range refs {
		branch := strings.TrimPrefix(ref, snapshot.BranchRef(""))
		name, generation := splitName(branch)
		if name == plain && generation > highest {
			newest, highest = branch, generation
		}
	}
	return newest
}

// nextName takes a name for a replacement, which has not been used before.
func (b *RecordBranch) nextName() string {
	plain, generation := splitName(b.Name)
	b.Generation = max(b.Generation, generation) + 1
	return plain + generationMark + strconv.Itoa(b.Generation)
}
