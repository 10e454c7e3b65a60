package prose

import (
	"html"
	"regexp"
	"strings"
)

var (
	link          = regexp.MustCompile(`!?\[((?:\\.|[^\[\]\\]|\[[^\[\]]*\])*)\](?:\((?:[^()]|\([^()]*\))*\))`)
	escaped       = regexp.MustCompile("\\\\+([[:punct:]])")
	underscores   = regexp.MustCompile(`(^|[^\pL\pN_])_{1,2}([^_\s](?:[^_]*[^_\s])?)_{1,2}($|[^\pL\pN_])`)
	inlineMarkers = strings.NewReplacer("`", "", "*", "", zeroWidth, "")
)

// Plain reduces inline Markdown to its words, on one line. A text and its
// escaped form give the same result, so it is the form in which to compare them.
func Plain(markdown string) string {
	text := markdown
	if strings.ContainsAny(text, `\[_&`) {
		text = link.ReplaceAllString(escaped.ReplaceAllString(text, "$1"), "$1")
		text = html.UnescapeString(underscores.ReplaceAllString(text, "$1$2$3"))
	}
	return Flatten(inlineMarkers.Replace(text))
}
