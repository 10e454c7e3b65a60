package adopt

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/render/internal/layout"
)

// entry is a key of the front matter.
type entry struct {
	key string
	// value is as written, with its quotes. A list or a text on the lines below
	// is brought onto one.
	value string
	role  layout.Field
}

func (e entry) unquoted() string { return strings.Trim(e.value, `"'`) }

func (e entry) isQuoted() bool { return e.value != e.unquoted() }

// plainKey matches a key that can be written again without quotes.
var plainKey = lazy.Regexp(`^[\pL_][\pL\d_-]*$`)

// entries lists the keys of the front matter, with those that a template has commented out.
func (p *page) entries() []entry {
	var entries []entry
	for i, line := range p.matter {
		if p.toml && strings.HasPrefix(line, "[") {
			break // the keys below belong to a table
		}
		key, rest, found := prose.CutKey(line)
		if !found {
			key, rest, found = prose.CutCommentedKey(line)
		}
		if !found || !plainKey().MatchString(key) {
			continue
		}
		value := prose.WithoutComment(strings.TrimSpace(rest))
		entries = append(entries, entry{key, withLinesBelow(value, p.matter[i+1:]), layout.FieldOfLabel(key)})
	}
	return entries
}

// withLinesBelow completes a value that YAML continues on further lines.
func withLinesBelow(value string, below []string) string {
	var lines []string
	for _, line := range below {
		if !strings.HasPrefix(line, " ") && !strings.HasPrefix(line, "- ") {
			break
		}
		lines = append(lines, strings.TrimPrefix(strings.TrimSpace(line), "- "))
	}
	switch {
	case len(lines) == 0:
		return value
	case strings.HasPrefix(value, "|") || strings.HasPrefix(value, ">"):
		return strings.Join(lines, " ")
	case value == "" && strings.HasPrefix(strings.TrimSpace(below[0]), "- "):
		return "[" + strings.Join(lines, ", ") + "]"
	case value == "":
		return "{" + strings.Join(lines, ", ") + "}"
	}
	return value
}

// use is one record's value for a key.
type use struct {
	entry
	page *page
}

// keyUses lists the records that have a key, the newest first.
func (l *Log) keyUses(key string) []use {
	var uses []use
	for _, p := range l.samples {
		entries := p.entries()
		if i := slices.IndexFunc(entries, func(e entry) bool { return e.key == key }); i >= 0 {
			uses = append(uses, use{entries[i], p})
		}
	}
	return uses
}

// inEveryRecord reports whether every record has a key, and there are several.
func (l *Log) inEveryRecord(uses []use) bool { return len(uses) > 1 && len(uses) == len(l.samples) }

// all reports whether there are uses, and a test holds for each.
func all(uses []use, holds func(use) bool) bool {
	return len(uses) > 0 && !slices.ContainsFunc(uses, func(u use) bool { return !holds(u) })
}
