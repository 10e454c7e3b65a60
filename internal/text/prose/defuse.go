package prose

import (
	"strings"

	"adrbot/internal/text/lazy"
)

// zeroWidth is invisible to a reader and breaks GitHub's patterns.
const zeroWidth = "\u200b"

var (
	// live matches a mention or an issue reference, however its sign is
	// spelled. A URL is matched first, so that it is passed over whole, and so is
	// a character reference to punctuation, which can spell no name or number.
	live = lazy.Regexp(`(?i)(https?://[^\s)<>\]"'*|\\]+|&#(?:3[489]|6[02]|160|82[12]\d);)|((?:\B|_)@|&#0*(?:64|35);|&#x0*(?:40|23);|&commat;|&num;)(\w)|(#|\bGH-)(\d)`)

	closesURL = lazy.Regexp(`(?i)\b(clos|fi|resolv)((?:e[sd]?|xe[sd]|x)[\s:*_]+[\[<]?https?://)`)
)

// Defuse keeps text from mentioning anyone, or linking or closing an issue,
// when it is posted as a comment, a pull request or a commit message. Code
// spans are defused too: a squash can copy them into a commit message, where
// backticks protect nothing.
func Defuse(text string) string {
	text = live().ReplaceAllStringFunc(strings.Map(dropControl, text), func(match string) string {
		if live().FindStringSubmatch(match)[1] != "" {
			return match
		}
		return match[:len(match)-1] + zeroWidth + match[len(match)-1:]
	})
	return closesURL().ReplaceAllString(text, "$1"+zeroWidth+"$2")
}
