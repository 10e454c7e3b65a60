package adr

import (
	"path"
	"slices"
	"strings"
)

// Markup is the language that a record is written in.
type Markup string

// The markups.
const (
	Markdown         Markup = "markdown"
	ReStructuredText Markup = "rst"
	AsciiDoc         Markup = "asciidoc" //nolint:revive // it is a name, and spelt so
)

// extensions are those of each markup's files, without the dot. New files get the first.
var extensions = map[Markup][]string{
	Markdown:         {"md", "markdown", "mdx"},
	ReStructuredText: {"rst"},
	AsciiDoc:         {"adoc", "asciidoc"},
}

// MarkupOf tells a file's markup from its extension, or returns "" if it has none of them.
func MarkupOf(file string) Markup {
	extension := strings.TrimPrefix(strings.ToLower(path.Ext(file)), ".")
	for markup, known := range extensions {
		if slices.Contains(known, extension) {
			return markup
		}
	}
	return ""
}

// Extension is the one that a new file gets, with its dot. Markdown's is the default.
func (m Markup) Extension() string {
	if extensions[m] == nil {
		m = Markdown
	}
	return "." + extensions[m][0]
}

// AnyExtension is a pattern that matches the extension of any markup, after its dot.
func AnyExtension() string {
	var all []string
	for _, known := range extensions {
		all = append(all, known...)
	}
	slices.Sort(all)
	slices.Reverse(all) // so that "mdx" is tried before "md"
	return "(?:" + strings.Join(all, "|") + ")"
}
