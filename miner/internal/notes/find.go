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

// unless silences a finder on the items in which another finds something.
func unless(excuse, finder func(item) string) func(item) string {
	return func(it item) string {
		if excuse(it) != "" {
			return ""
		}
		return finder(it)
	}
}
