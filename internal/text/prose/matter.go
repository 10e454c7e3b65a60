package prose

import "strings"

// The lines that open and close front matter.
const (
	YAMLFence = "---"
	TOMLFence = "+++"
)

// Matter is the front matter of a file: YAML or TOML between two fences at its top.
type Matter struct {
	// Body is the lines between the fences, and Lines includes the fences.
	Body, Lines Span
	TOML        bool
}

// FindMatter finds a text's front matter. Blank lines may come before it. YAML must
// open with a key, comments apart: a page that only starts with a rule has none.
func FindMatter(text string) (Matter, bool) {
	top := strings.TrimLeft(strings.TrimPrefix(text, BOM), " \t\r\n")
	opening, rest, _ := strings.Cut(top, "\n")
	fence := strings.TrimRight(opening, " \t\r")
	if fence != YAMLFence && fence != TOMLFence {
		return Matter{}, false
	}
	start, body := len(text)-len(top), len(text)-len(rest)
	at, hasKey := body, fence == TOMLFence
	for line := range strings.Lines(rest) {
		bare := strings.TrimSpace(line)
		switch {
		case strings.TrimRight(line, " \t\r\n") == fence:
			return Matter{Body: Span{body, at}, Lines: Span{start, at + len(line)}, TOML: fence == TOMLFence}, hasKey
		case hasKey || bare == "":
		case bare[0] == '#':
			_, _, hasKey = CutCommentedKey(bare)
		default:
			_, _, hasKey = CutKey(bare)
			if !hasKey {
				return Matter{}, false
			}
		}
		at += len(line)
	}
	return Matter{}, false
}

// maxKeyWords is the most words that a key has. More before a colon are a sentence.
const maxKeyWords = 4

// CutKey splits a line of front matter at the colon or equals sign that ends its key.
// The rest keeps its spaces, so its length tells where it starts. A line that is
// indented, a comment or an item of a list has no key of its own.
func CutKey(line string) (key, rest string, found bool) {
	end := strings.IndexAny(line, ":=")
	if end <= 0 || strings.IndexByte(" \t#-*|>", line[0]) >= 0 {
		return "", "", false
	}
	key, rest = strings.TrimRight(line[:end], " \t"), line[end+1:]
	if strings.Count(key, " ") >= maxKeyWords || strings.HasPrefix(rest, "//") {
		return "", "", false
	}
	return key, rest, true
}

// CutCommentedKey is [CutKey] for a key that a template has commented out. Such
// a key is one word in lower case, which tells it from a remark or a heading.
func CutCommentedKey(line string) (key, rest string, found bool) {
	line, isComment := strings.CutPrefix(line, "#")
	key, rest, found = CutKey(strings.TrimPrefix(line, " "))
	return key, rest, isComment && found && key == strings.ToLower(key) && !strings.Contains(key, " ")
}

// WithoutComment cuts the comment from a value of front matter that starts at its
// first character. A hash between quotes starts none.
func WithoutComment(value string) string {
	for i := 0; i < len(value); i++ {
		opensItem := i == 0 || value[0] == '[' && strings.IndexByte("[, ", value[i-1]) >= 0
		switch {
		case value[i] == '#' && (i == 0 || value[i-1] == ' '):
			return strings.TrimRight(value[:i], " ")
		case opensItem && (value[i] == '"' || value[i] == '\''):
			i += max(ClosingQuote(value[i:]), 0)
		}
	}
	return value
}

// ClosingQuote returns the index of the quote that ends the YAML string with which s starts, or -1.
func ClosingQuote(s string) int {
	for i := 1; i < len(s); i++ {
		switch {
		case s[0] == '"' && s[i] == '\\', s[0] == '\'' && strings.HasPrefix(s[i:], "''"):
			i++
		case s[i] == s[0]:
			return i
		}
	}
	return -1
}
