package pull

import (
	"path"
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/manifest"
)

// ownFiles notices a file at the top of the tree that is named after an option,
// and came with the winner or went with the loser: a tool's settings, as a rule.
func ownFiles(c *Change, p *Proposal) bool {
	if len(p.Out)+len(p.In) > 0 {
		return false
	}
	file := namedAfter(c.Removed, p.Choice.Losers())
	if file == "" && p.Choice.Dropped == "" {
		file = namedAfter(c.Added, p.Choice.Chosen)
	}
	if file == "" && (p.Choice.Dropped != "" || p.rearranges()) {
		file = packageOf(slices.Concat(c.Removed, c.Added), p.Choice.Chosen)
	}
	if file == "" && offering.Find(p.Choice.Dropped) != "" {
		file = folderOf(c.Removed, p.Choice.Dropped)
	}
	return file != ""
}

// folderOf returns a folder, named in a phrase, that holds several of the files.
func folderOf(files []string, phrase string) string {
	if len(files) < severalFiles {
		return ""
	}
	parts, counts := slices.DeleteFunc(words.Parts(phrase), func(part string) bool { return offering[part] }), map[string]int{}
	for _, file := range files {
		for dir := path.Dir(file); dir != "." && dir != "/"; dir = path.Dir(dir) {
			counts[dir]++
			if counts[dir] == severalFiles && words.Shared(words.Parts(path.Base(dir)), parts) > 0 {
				return dir
			}
		}
	}
	return ""
}

// packageOf returns the manifest of a package that a phrase names, by its folder.
func packageOf(files []string, phrase string) string {
	for _, file := range files {
		if !manifest.Is(file) || peripheral().MatchString(file) {
			continue
		}
		if own := words.Parts(path.Base(path.Dir(file))); len(own) > 0 && words.Shared(own, words.Parts(phrase)) == len(own) {
			return file
		}
	}
	return ""
}

var sourceFile = lazy.Regexp(`^[^./]+\.(?:go|rs|py|rb|java|kt|c|h|cc|cpp)$`)

func namedAfter(files []string, option string) string {
	if len(files) == 0 {
		return ""
	}
	parts := words.Parts(option)
	for _, file := range files {
		name := strings.TrimPrefix(strings.TrimPrefix(file, ".github/"), "workflows/")
		if strings.Contains(name, "/") && name[0] != '.' || sourceFile().MatchString(name) {
			continue
		}
		name, _, _ = strings.Cut(strings.TrimPrefix(name, "."), "/")
		name, _, _ = strings.Cut(name, ".")
		if own := words.Parts(strings.TrimSuffix(name, "rc")); len(own) > 0 && len(parts) <= len(own)+1 && words.Shared(own, parts) == len(own) {
			return file
		}
	}
	return ""
}

// The sizes of a change, in files.
const (
	severalFiles = 5
	manyFiles    = 10 // from this, it does several things
)

// isRootSetting reports whether a file sets the rules for the whole repository, as
// the settings and the licence at its root do.
func isRootSetting(file string) bool {
	name := strings.TrimPrefix(file, ".github/")
	isDotfile := strings.HasPrefix(name, ".") && !strings.HasSuffix(name, "ignore")
	settings := name != file || isDotfile || strings.HasPrefix(name, "LICEN") || name == "Dockerfile"
	return !strings.Contains(name, "/") && (settings || isBuildFile(name))
}
