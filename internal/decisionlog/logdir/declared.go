package logdir

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// declaringFiles may say where the log is, in this order of trust.
var declaringFiles = []string{"claude.md", ".claude/claude.md", "agents.md", ".adr-dir", ".log4brains.yml"}

// declares reports whether a file may say where a log is. A sub-project may
// have an .adr-dir of its own.
func declares(file, base string) bool {
	return base == ".adr-dir" || len(file) <= len(".claude/claude.md") && slices.Contains(declaringFiles, strings.ToLower(file))
}

func declared(tree files.Tree, declarations []string, texts map[string]files.File) (places []place, warnings []Warning) {
	trust := func(file string) uint { return uint(slices.Index(declaringFiles, strings.ToLower(file))) } // -1 sorts last
	slices.SortStableFunc(declarations, func(a, b string) int { return cmp.Compare(trust(a), trust(b)) })
	for _, file := range declarations {
		from, atRoot := path.Dir(file), slices.Contains(declaringFiles, strings.ToLower(file))
		if atRoot {
			from = "."
		}
		// The first file to name a log gives the main one. Logs that later files name are further logs.
		decides := atRoot && len(places) == 0
		for _, written := range pathsDeclared(file, strings.TrimPrefix(texts[file].Text, prose.BOM)) {
			p, err := placeAt(tree, from, written)
			if err != nil {
				warnings = append(warnings, Warning{file, 0, BadLocation, err.Error()})
			} else if !slices.ContainsFunc(places, p.overlaps) {
				// A declared log counts as in use even while it is empty.
				p.declared, p.records = decides, 1
				places = append(places, p)
			}
		}
	}
	return places, warnings
}

func pathsDeclared(file, text string) []string {
	var paths []string
	switch strings.ToLower(path.Base(file)) {
	case ".adr-dir":
		first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
		paths = []string{first}
	case ".log4brains.yml":
		paths = log4brainsFolders(text)
	default:
		paths = []string{inMarkerBlocks(file, text)}
	}
	return slices.DeleteFunc(paths, func(p string) bool { return strings.TrimSpace(p) == "" })
}

func log4brainsFolders(text string) []string {
	type folder struct {
		ADRFolder string `yaml:"adrFolder"`
	}
	var settings struct {
		Project struct {
			ADRFolder string   `yaml:"adrFolder"`
			Packages  []folder `yaml:"packages"`
		} `yaml:"project"`
	}
	if yaml.Unmarshal([]byte(text), &settings) != nil {
		return nil // another tool's file; the log is then found by its name
	}
	paths := []string{settings.Project.ADRFolder}
	for _, p := range settings.Project.Packages {
		paths = append(paths, p.ADRFolder)
	}
	return paths
}

var (
	blockMarker = lazy.Regexp(`(?i)<!--\s*(BEGIN|END)\s+([^\s>]+)`)
	// writtenPath matches a code span, a link's target, or a bare word with a slash.
	writtenPath = lazy.Regexp("`([^`\n]+)`|\\]\\(<?([^)>\n]+)>?\\)|(?:^|\\s)([\\w.-]+/[\\w./-]*)")
	// filePattern matches the last part of "docs/adr/NNNN-slug.md".
	filePattern  = lazy.Regexp(`[*<{]|NNN|XXX|YYYY`)
	decisionsRow = lazy.Regexp(`(?i)^(?:(?:architectur\w+|design|technical) )?(?:decisions?|adrs?)\b`)
)

// inMarkerBlocks finds the path in the Decisions row of a routing table, or
// else the first one in adrbot's own block.
func inMarkerBlocks(file, text string) string {
	if !blockMarker().MatchString(text) {
		return ""
	}
	doc, err := prose.Parse(file, text)
	if err != nil {
		return ""
	}
	var block, own string
	for b := range doc.All() {
		switch {
		case b.Kind == prose.HTML:
			for _, m := range blockMarker().FindAllStringSubmatch(b.Span.Of(text), -1) {
				block = ""
				if strings.EqualFold(m[1], "begin") {
					block = strings.ToLower(m[2])
				}
			}
		case block == "" || doc.Hides(b.Span):
		case b.Kind == prose.Row && len(b.Children) > 1 && decisionsRow().MatchString(prose.Plain(b.Children[0].Span.Of(text))):
			if found := firstPath(text[b.Children[0].Span.End:max(b.Span.End, b.Children[0].Span.End)]); found != "" {
				return found
			}
		case b.Kind == prose.Paragraph && own == "" && strings.HasPrefix(block, "skill:decisions-logger"):
			own = firstPath(b.Span.Of(text))
		}
	}
	return own
}

func firstPath(text string) string {
	for _, m := range writtenPath().FindAllStringSubmatch(text, -1) {
		written := m[1] + m[2] + strings.TrimRight(m[3], ".")
		if plain, err := url.PathUnescape(written); err == nil {
			written = plain
		}
		// Only the words before it tell a plain folder name from any other code.
		if !isPath(written, m[3] != "") && (m[1] == "" || !strings.Contains(text, "recorded in "+m[0])) {
			continue
		}
		base := path.Base(written)
		if !filePattern().MatchString(base) && !record.IsFrontPage(base) && !strings.EqualFold(base, ledgerName) {
			return written
		}
		if dir := path.Dir(written); dir != "." {
			return dir
		}
	}
	return ""
}

// isPath tells a path from a command, an address and, in bare text, "and/or".
func isPath(written string, bare bool) bool {
	switch {
	case written == "/adr" || strings.HasPrefix(written, "/adr ") || strings.Contains(written, "://"):
		return false
	case bare:
		return strings.HasSuffix(written, "/") || namesLog(path.Base(written))
	}
	return strings.Contains(written, "/") || adr.MarkupOf(written) != "" || namesLog(written) && !strings.Contains(written, " ")
}
