package record

import (
	"html"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/lazy"
)

// page is a scanned file, with the methods that read a record from it.
type page struct{ *markup.Page }

func scan(text string, language adr.Markup) *page { return &page{markup.Scan(text, language)} }

var backslashed = lazy.Regexp(`\\([[:punct:]])`)

// Unescape undoes Markdown's escapes, and keeps its code spans and emphasis.
func Unescape(markdown string) string {
	if !strings.ContainsAny(markdown, `\&`) {
		return markdown
	}
	return html.UnescapeString(backslashed().ReplaceAllString(markdown, "$1"))
}
