package config

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"adrbot/internal/text/files"
)

// pathKeys are the settings whose values name files.
var pathKeys = []string{"handoffs", "primary", "prds", "ignore.paths"}

// mostPathsChecked bounds the work, since each path is tried on every file.
const mostPathsChecked = 100

// Warnings lists what a tree's settings file says that can be obeyed but is
// probably not what was meant. A file that cannot be read gives none, since
// [Parse] reports that.
func Warnings(tree files.Tree) []string {
	name, text, err := Find(tree)
	if err != nil {
		return nil
	}
	root, err := document(name, text)
	if root == nil || err != nil {
		return nil
	}
	var warnings []string
	warn := func(line int, why string) { warnings = append(warnings, (&Error{name, line, why}).Error()) }
	for _, line := range straighten(root) {
		warn(line, `this line has curly quotes, which were read as straight ones (")`)
	}
	for _, dir := range valuesAt(root, "dir") {
		if meant := misspelledDir(tree, dir.Value); meant != "" {
			warn(dir.Line, fmt.Sprintf("dir names %q, which does not exist, so a new log would start there; the repository has %q", dir.Value, meant))
		}
	}
	for _, key := range pathKeys {
		values := valuesAt(root, key)
		for _, value := range values[:min(len(values), mostPathsChecked)] {
			if why := unmatched(tree, value.Value); why != "" {
				warn(value.Line, fmt.Sprintf("%s holds %q, which %s", key, value.Value, why))
			}
		}
	}
	return warnings
}

// valuesAt returns the values of a key, which may be dotted. A list gives its entries.
func valuesAt(node *yaml.Node, dotted string) []*yaml.Node {
	for key := range strings.SplitSeq(dotted, ".") {
		node = valueOf(node, key)
		if node == nil {
			return nil
		}
	}
	values := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		values = slices.Clone(node.Content)
	}
	return slices.DeleteFunc(values, func(v *yaml.Node) bool {
		return v.Kind != yaml.ScalarNode || v.Tag == "!!null" || strings.TrimSpace(v.Value) == ""
	})
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	if mapping.Kind != yaml.MappingNode {
		return nil
	}
	for pair := range slices.Chunk(mapping.Content, 2) {
		if strings.EqualFold(pair[0].Value, key) {
			return pair[1]
		}
	}
	return nil
}

// unmatched says that a pattern matches no file, with the likely cause. It
// returns "" if one matches.
func unmatched(tree files.Tree, pattern string) string {
	pattern = strings.ReplaceAll(strings.TrimSpace(pattern), `\`, "/")
	matches := func(pattern string, spell func(string) string) bool {
		return slices.ContainsFunc(tree.List(), func(e files.Entry) bool { return Patterns{pattern}.Match(spell(e.Path)) })
	}
	asIs := func(path string) string { return path }
	switch {
	case matches(pattern, asIs):
		return ""
	case strings.ContainsAny(pattern, curlyQuotes):
		return `matches no file; its curly quotes should be straight ones (")`
	case matches(strings.ToLower(pattern), strings.ToLower):
		return "matches no file; it would in another letter case"
	case matches("**/"+pattern, asIs):
		return fmt.Sprintf("matches no file; paths start at the repository's root, and %q would match", "**/"+pattern)
	case strings.Contains(pattern, ", "):
		return "matches no file; several paths go in brackets: [a, b]"
	}
	return "matches no file"
}

// misspelledDir returns the folder that a missing log folder is nearly the name
// of, or "". A missing folder alone is no mistake: the first record creates it.
func misspelledDir(tree files.Tree, typed string) string {
	dir, ok := CleanDir(strings.TrimSpace(typed))
	_, isFile := files.Lookup(tree, dir)
	if !ok || isFile || len(files.Under(tree, dir)) > 0 {
		return ""
	}
	depth := strings.Count(dir, "/") + 1
	for _, entry := range tree.List() {
		parts := strings.SplitN(entry.Path, "/", depth+1)
		folder := strings.Join(parts[:min(depth, len(parts))], "/")
		if roughPath(folder) == roughPath(dir) {
			return folder
		}
	}
	return ""
}

// roughPath is the same for paths that differ only in letter case and plurals.
func roughPath(path string) string { return strings.ReplaceAll(strings.ToLower(path)+"/", "s/", "/") }
