package words

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// RefersTo is a pattern for the word before the number of an issue.
const RefersTo = `(?i:fix(?:e[sd])?|address(?:es)?|close[sd]?|resolve[sd]?|refs?|see|issue|part of|towards?)`

var (
	titlePrefix      = lazy.Regexp(`^\s*(?:\S+: +|\[[^\]]*\] +)*`)
	closingReference = lazy.Regexp(`\s*[(\[](?:` + RefersTo + `:? )?(?:(?:[\w.-]+/[\w.-]+)?[#!]\d+|[A-Z][A-Z0-9]+-\d+|\d+/(?:\d+|[nN])|(?i:skip ci|ci skip))(?:, ?#\d+)*[)\]]$|` +
		`[,;.]?(?: -+)?(?: (?:to |partially |partly )?(?:` + RefersTo + `|for|per|and):?)?\s+(?:[\w.-]+/[\w.-]+)?#\d+$`)
)

// WithoutReferences takes such ends as "(#41)" and ", fixes #12" off a change's title.
func WithoutReferences(title string) string {
	const longestReference = 80
	for title != "" && strings.IndexByte(")]0123456789", title[len(title)-1]) >= 0 {
		tail := max(len(title)-longestReference, 0)
		at := closingReference().FindStringIndex(title[tail:])
		if at == nil {
			break
		}
		title = title[:tail+at[0]]
	}
	return title
}

// InTitle locates a title's own words: after a prefix such as "fix(db): ", and before its references.
func InTitle(title string) prose.Span {
	const closing = ". \t\r\n"
	title = strings.TrimRight(WithoutReferences(strings.TrimRight(title, closing)), closing)
	return prose.Span{Start: len(titlePrefix().FindString(title)), End: len(title)}
}
