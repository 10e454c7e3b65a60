package manifest

import "strings"

// onlyBumped reports whether two texts differ in nothing but their versions.
// Most changes to a manifest do, and then there is no need to parse it.
func onlyBumped(before, after string) bool {
	for before != "" || after != "" {
		var old, current string
		old, before = nextLine(before)
		current, after = nextLine(after)
		if old != current && withoutVersions(old) != withoutVersions(current) {
			return false
		}
	}
	return true
}

// nextLine returns the next line that could name a direct dependency, and the rest.
func nextLine(text string) (line, rest string) {
	for text != "" {
		line, text, _ = strings.Cut(text, "\n")
		line = strings.TrimSpace(line)
		if line != "" && !isIndirect(line) {
			return line, text
		}
	}
	return "", ""
}

func isIndirect(line string) bool { return strings.HasSuffix(strings.TrimSpace(line), "// indirect") }

// withoutVersions leaves out each word that starts as a version does. A digit
// inside a name, as in psycopg2, stays.
func withoutVersions(line string) string {
	const separators = " \t\"'^~<>=@:,"
	var kept strings.Builder
	for line != "" {
		end := strings.IndexAny(line, separators)
		if end < 0 {
			end = len(line) - 1
		}
		if word := strings.TrimPrefix(line[:end+1], "v"); word == "" || word[0] < '0' || word[0] > '9' {
			kept.WriteString(line[:end+1])
		}
		line = line[end+1:]
	}
	return kept.String()
}
