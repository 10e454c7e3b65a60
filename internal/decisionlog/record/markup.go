package record

import (
	"html"
	"regexp"
	"strings"

	"adrbot/internal/adr"
)

var (
	backslashed = regexp.MustCompile(`\\([[:punct:]])`)

	rstLink = regexp.MustCompile("`([^`<]+?)\\s*<([^`>]+)>`__?")
	// An escaped space only parts markup from the word beside it.
	rstSigns = strings.NewReplacer("``", "`", `\\`, `\\`, `\ `, "")

	asciiDocLink    = regexp.MustCompile(`(?:link:|xref:|\b(https?:))([^\s\[]+)\[([^\]]*)\]`)
	asciiDocLiteral = regexp.MustCompile("`+\\+([^`]+)\\+`+")
)

// Unescape undoes Markdown's escapes, and keeps its code spans and emphasis.
func Unescape(markdown string) string {
	if !strings.ContainsAny(markdown, `\&`) {
		return markdown
	}
	return html.UnescapeString(backslashed.ReplaceAllString(markdown, "$1"))
}

// toMarkdown rewrites the links and code spans of another markup. Its escapes
// mean the same in Markdown.
func toMarkdown(text string, markup adr.Markup) string {
	switch markup {
	case adr.ReStructuredText:
		return rstSigns.Replace(rstLink.ReplaceAllString(text, "[$1]($2)"))
	case adr.AsciiDoc:
		text = asciiDocLiteral.ReplaceAllString(asciiDocLink.ReplaceAllString(text, "[$3]($1$2)"), "`$1`")
		return strings.ReplaceAll(text, "{empty}", "")
	default:
		return text
	}
}
