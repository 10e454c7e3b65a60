package manifest

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
)

// byLine is the format of a manifest that has no parser but its own language,
// and lists one dependency to a line.
func byLine(read func(line string) string) format {
	lines := func(lines []string) names {
		found := names{}
		for _, line := range lines {
			found.add(read(strings.TrimSpace(line)))
		}
		return found
	}
	return format{func(text string) (names, error) { return lines(strings.Split(text, "\n")), nil }, lines}
}

// capture returns a reader of the first group of a pattern.
func capture(pattern string) func(string) string {
	re := lazy.Regexp(pattern)
	return func(line string) string {
		if m := re().FindStringSubmatch(line); m != nil {
			return m[1]
		}
		return ""
	}
}

var (
	goRequire   = capture(`^(?:require\s+)?([\w.-]+\.\w+(?:/[\w.~/-]+)?)\s+v\d\S*$`)
	requirement = capture(`^([A-Za-z][\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:$|[<>=!~;@#(\\])`)
	gemLine     = capture(`^(?:gem|\w+\.add_(?:runtime_|development_)?dependency)[\s(]+["']([\w.-]+)["']`)
	gradleLine  = capture(`^\w[^"']*["']([a-z][\w-]*(?:\.[\w-]+)*:[A-Za-z][\w.-]+)(?::[^"']*)?["']`)
	mixLine     = capture(`^\{:(\w+),\s*(?:"[~>=\d]|git)`)
	nugetLine   = capture(`^<Package(?:Reference|Version)\s+Include="([^"]+)"`)
	quotedEntry = capture(`^["']([^"']+)["'],?\s*(?:#.*)?$`)
	mavenGroup  = capture(`^<groupId>([^<]+)<`)
	mavenName   = capture(`^<artifactId>([^<]+)<`)

	goModLines = byLine(goRequire).lines
)

// requirementLine reads a Python requirement, whose name ignores case and
// the difference between - and _.
func requirementLine(line string) string {
	return strings.ReplaceAll(strings.ToLower(requirement(line)), "_", "-")
}

// pulledIn matches the note that a compiled list puts under a package which only
// another package needs. A direct requirement comes "via -r" or from a project's file.
var pulledIn = lazy.Regexp(`^# via [\w.-]+$`)

// requirementsFile is the format of a list of Python requirements.
var requirementsFile = format{func(text string) (names, error) { return requirementLines(strings.Split(text, "\n")), nil }, requirementLines}

func requirementLines(lines []string) names {
	found := names{}
	for i, line := range lines {
		if i+1 == len(lines) || !pulledIn().MatchString(strings.TrimSpace(lines[i+1])) {
			found.add(requirementLine(strings.TrimSpace(line)))
		}
	}
	return found
}

var (
	jsonPair    = lazy.Regexp(`^"([^"]+)"\s*:\s*"([^"]*)"`)
	npmVersion  = lazy.Regexp(`^(?:[\^~<>=v ]*\d[\w.*+|<>=^~ -]*|\*|latest|next|(?:npm|catalog|github|git\+\w+):.*)$`)
	notPackages = words.NewSet("version node npm pnpm yarn php vscode edition rust-version resolver python requires-python target-version line-length")
)

func packageJSONLines(lines []string) names {
	found := names{}
	for _, line := range lines {
		if m := jsonPair().FindStringSubmatch(line); m != nil && (m[1] == "packageManager" || !notPackages[m[1]] && npmVersion().MatchString(m[2])) {
			found.addNPM(m[1], m[2])
		}
	}
	return found
}

var (
	tomlDependency = lazy.Regexp(`^([A-Za-z][\w-]*)(\.workspace\s*=|\s*=\s*(?:"[\^~<>=]*[\d*]|\{.*\b(?:version|git|workspace)\s*=))`)
	packageKeys    = words.NewSet("authors license repository homepage documentation description readme keywords categories publish lints opt-level debug")
)

// tomlLines reads "name = version" lines, outside tables that are seen to hold
// something else.
func tomlLines(lines []string, add func(name, line string)) {
	inOtherTable := false
	for _, line := range lines {
		if line == hunkBreak || strings.HasPrefix(line, "[") {
			inOtherTable = line != hunkBreak && !strings.HasSuffix(line, "dependencies]") && !strings.HasSuffix(line, "packages]")
		}
		if inOtherTable || strings.Contains(line, "path =") {
			continue
		}
		if m := tomlDependency().FindStringSubmatch(line); m != nil && !notPackages[m[1]] && !packageKeys[m[1]] {
			add(m[1], line)
		}
	}
}

func cargoLines(lines []string) names {
	found := names{}
	tomlLines(lines, func(name, line string) { found[name] = strings.Contains(line, "workspace") })
	return found
}

func pyprojectLines(lines []string) names {
	found := names{}
	tomlLines(lines, func(name, _ string) { found.add(requirementLine(name)) })
	inList := false
	for _, line := range lines {
		key, value, _ := strings.Cut(line, " = [")
		if line == hunkBreak || strings.Contains(line, " = [") {
			inList = strings.HasSuffix(key, "dependencies") || key == "requires" || key == "dev" || key == "test"
		}
		entries := []string{line}
		if inList && value != "" {
			entries = strings.Split(strings.TrimSuffix(value, "]"), ", ")
		}
		for _, entry := range entries {
			entry = quotedEntry(entry)
			// Outside a list known to hold them, only a version marks a requirement.
			if inList || strings.ContainsAny(entry, "<>=") {
				found.add(requirementLine(entry))
			}
		}
	}
	return found
}

func pomLines(lines []string) names {
	found := names{}
	group, other := "", false
	for _, line := range lines {
		switch line {
		case "<exclusion>", "<parent>", "<plugin>":
			other = true
		case "<dependency>", hunkBreak:
			group, other = "", false
		}
		if g := mavenGroup(line); g != "" {
			group = g
		}
		if !other {
			found.addMaven(group, mavenName(line))
		}
	}
	return found
}
