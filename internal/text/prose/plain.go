package prose

import (
	"html"
	"strings"

	"adrbot/internal/text/lazy"
)

var (
	link = lazy.Regexp(`!?\[((?:\\.|[^\[\]\\]|\[[^\[\]]*\])*)\](?:\((?:[^()]|\([^()]*\))*\))`)
	// referenceLink is not an index, as in grid[i][j].
	referenceLink = lazy.Regexp(`(^|[^\pL\pN_\]])!?\[([^\[\]]+)\]\[[^\[\]]*\]`)
	escaped       = lazy.Regexp(`\\+([[:punct:]])`)
	underscores   = lazy.Regexp(`(^|[^\pL\pN_])_{1,2}([^_\s](?:[^_]*[^_\s])?)_{1,2}($|[^\pL\pN_])`)
	inlineMarkers = strings.NewReplacer("`", "", "*", "", zeroWidth, "")
)

// Plain reduces inline Markdown to its words, on one line. A text and its
// escaped form give the same result, so it is the form in which to compare them.
func Plain(markdown string) string {
	text := strings.Map(dropControl, markdown)
	if strings.ContainsAny(text, `\[_&`) {
		text = link().ReplaceAllString(escaped().ReplaceAllString(Flatten(text), "$1"), "$1")
		if strings.Contains(text, "][") {
			text = referenceLink().ReplaceAllString(text, "$1$2")
		}
		if strings.Contains(text, "_") {
			// Twice, since a match takes the space that its neighbour needs.
			text = underscores().ReplaceAllString(underscores().ReplaceAllString(text, "$1$2$3"), "$1$2$3")
		}
		text = strings.Map(dropControl, html.UnescapeString(text))
	}
	return Flatten(inlineMarkers.Replace(text))
}
