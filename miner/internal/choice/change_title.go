package choice

import (
	"cmp"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
)

// ChangeTitle is the title of a pull request or a commit, split into its
// prefixes and its text.
type ChangeTitle struct {
	Prefix   Prefix // the conventional prefix, if there is one
	Breaking bool   // the prefix has the "!" of a breaking change
	Step     string // a tag that numbers the change in a series, such as "[4/N]"
	Scope    string // the last area that a prefix names, such as "store" in "fix(store):"
	Text     string // what is left
}

// Prefix is the type of a conventional commit in lower case, such as "fix".
type Prefix string

// The prefixes that the rules treat specially. The others only name features.
const (
	PrefixFeat    Prefix = "feat"
	PrefixFix     Prefix = "fix"
	PrefixMinor   Prefix = "minor"
	PrefixRelease Prefix = "release"
	PrefixRevert  Prefix = "revert"
)

var (
	prefixes = words.NewSet(`feat feature fix bugfix hotfix bug chore docs doc test tests ci build perf refactor ref style revert release
		deps dep minor wip dev ux security cleanup meta misc nit typo improve improvement enhancement`)
	ticketPrefix = lazy.Regexp(`^(?:[A-Z][A-Z0-9]+-\d+|(?i:issue )?#\d+|gh-\d+)[\s:;,.-]+`)
	// prefixEnd spares the dashes of a flag.
	prefixEnd = lazy.Regexp(`^(?:[ :]|-+ )*`)
)

// ParseTitle takes ticket ids, tags, "feat:" and "area:" prefixes and "(#41)"
// off a title.
func ParseTitle(title string) ChangeTitle {
	t := ChangeTitle{Text: words.Clean(title)}
	for t.cutPrefix() {
		t.Text = t.Text[len(prefixEnd().FindString(t.Text)):]
	}
	t.Text = strings.TrimRight(strings.TrimRightFunc(words.WithoutReferences(t.Text), isDecoration), ". ")
	return t
}

// isDecoration reports whether a rune is an emoji, a symbol or a space.
func isDecoration(r rune) bool {
	const emojiStyle = 0xfe0f // the variation selector that follows some emoji
	isSymbol := r >= 0x2190 && r < 0x2c00
	isEmoji := r >= 0x1f000 && r < 0x20000
	return isSymbol || isEmoji || r == emojiStyle || r == ' '
}

// cutPrefix takes one prefix off the text, and reports whether there was one.
func (t *ChangeTitle) cutPrefix() bool {
	text := strings.TrimLeftFunc(t.Text, isDecoration)
	t.Text = text
	var prefix, rest string
	if strings.HasPrefix(text, "[") {
		prefix, rest, _ = strings.Cut(text[1:], "]")
		if strings.Contains(prefix, "/") {
			t.Step = "[" + prefix + "]"
		}
	} else if id := ticketPrefix().FindString(text); id != "" && !strings.HasPrefix(id, "SHA-") && !strings.HasPrefix(id, "UTF-") {
		rest = text[len(id):]
	} else if before, after, ok := strings.Cut(text, ": "); ok && isScope(before) {
		prefix, rest = before, after
	} else if before, after, ok := strings.Cut(text, "; "); ok && prefixes[words.Lower(before)] {
		prefix, rest = before, after
	}
	if strings.TrimSpace(rest) == "" {
		return false
	}
	if word := words.First(prefix); prefixes[word] && (t.Prefix == "" || t.Prefix == PrefixMinor) {
		t.Prefix = Prefix(word)
	}
	t.Scope = cmp.Or(scopeIn(prefix), t.Scope)
	t.Text, t.Breaking = rest, t.Breaking || strings.HasSuffix(prefix, "!")
	return true
}

// scopeIn returns the area that a prefix names. Of the conventional types, only
// those for documents and tests name one.
func scopeIn(prefix string) string {
	kind, scope, _ := strings.Cut(strings.TrimRight(prefix, ")!"), "(")
	switch lower := words.Lower(kind); {
	case scope != "":
		return scopeIn(scope)
	case lower == "doc", lower == "docs", lower == "test", lower == "tests":
		return strings.TrimSuffix(lower, "s") + "s"
	case lower == "ci":
		return "CI"
	case prefixes[lower]:
		return ""
	}
	return kind
}

var areaSeparators = strings.NewReplacer(", ", ",", " + ", ",", " & ", ",", " / ", ",")

// isScope reports whether the text before a colon is a list of areas, not words.
func isScope(prefix string) bool {
	prefix, _, _ = strings.Cut(prefix, "(")
	return !strings.Contains(areaSeparators.Replace(strings.TrimSpace(prefix)), " ")
}
