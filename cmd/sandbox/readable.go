package main

import (
	"html"
	"regexp"
	"strings"

	"adrbot/internal/conversation/mark"
)

const previewsNote = "(On GitHub, each row's record is previewed here. `/adr cancel` prints them.)"

var (
	hiddenMark = regexp.MustCompile(`(?ms)^<!-- adrbot:.*?-->| <!-- adrbot:offer \w+ -->$`)
	previews   = regexp.MustCompile(`(?ms)(?:^<details><summary>Preview .*?(?:^</details>\s*)+)+`)
	foldStart  = regexp.MustCompile(`(?m)^<details><summary>(.*)</summary>$`)
	foldEnd    = regexp.MustCompile(`(?m)^</details>$`)
	blankLines = regexp.MustCompile(`\n{3,}`)
	// No browser can open the stand-in's pages, so its links keep only their words.
	localLink = regexp.MustCompile(`\[((?:\\.|[^\[\]\\])*)\]\(http://127\.0\.0\.1:\d+/[^)\s]*\)`)
	// escape matches a code span, which is kept, or what only Markdown needs.
	escape = regexp.MustCompile("`+[^`\n]+`+|\\\\[[:punct:]]|&#?\\w+;|<br>\n?")
)

// readable turns one of adrbot's comments into Markdown for a terminal, which
// can neither hide nor fold anything.
func readable(comment string) string {
	if _, isTable := mark.ReadTable(comment); isTable {
		comment = previews.ReplaceAllLiteralString(comment, previewsNote+"\n\n")
	}
	comment = hiddenMark.ReplaceAllString(comment, "")
	comment = foldStart.ReplaceAllString(comment, "**$1**")
	comment = foldEnd.ReplaceAllString(comment, "")
	comment = localLink.ReplaceAllString(comment, "$1")
	comment = escape.ReplaceAllStringFunc(comment, unescape)
	comment = strings.ReplaceAll(comment, "\u200b", "")
	return strings.TrimSpace(blankLines.ReplaceAllString(comment, "\n\n"))
}

func unescape(match string) string {
	switch {
	case match == "<br>\n":
		return "\n"
	case match == "<br>":
		return " · "
	case match[0] == '&':
		return html.UnescapeString(match)
	case match[0] == '\\' && match != `\|`: // a bare bar would read as a new cell
		return match[1:]
	}
	return match
}
