package notes

import (
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

// stating finds a pattern in an item's statement, outside code spans.
func stating(pattern string) func(item) string {
	re := lazy.Regexp(pattern)
	return func(it item) string { return find(re(), it.statement) }
}

// outsideAsides is stating, blind to what stands in brackets.
func outsideAsides(pattern string) func(item) string {
	re := lazy.Regexp(pattern)
	return func(it item) string { return find(re(), words.WithoutAsides(it.statement)) }
}

// find returns the first match of a lower-case pattern, outside code spans.
func find(re *lazy.Pattern, text string) string {
	return re.FindString(words.Lower(prose.Mask(text)))
}

// unless makes a finder that finds nothing in the items that an exception matches.
func unless(exception, finder func(item) string) func(item) string {
	return func(it item) string {
		if exception(it) != "" {
			return ""
		}
		return finder(it)
	}
}
