package audit

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"adrbot/internal/adr"
	"adrbot/internal/text/files"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// sources loads each cited text once.
type sources struct {
	tree    files.Tree
	history History
	loaded  map[adr.Anchor]source
}

type source struct {
	text string // in the form for comparing
	// missing says why the cited commit is not to be had. A file's text is then
	// as it is now, which still holds a quote that nobody has changed since.
	missing error
}

func (s sources) at(a adr.Anchor) (source, error) {
	a = adr.Anchor{Path: a.Path, Commit: a.Commit}
	if found, ok := s.loaded[a]; ok {
		return found, nil
	}
	var found source
	text, err := s.fromHistory(a)
	if errors.Is(err, ErrNoCommit) || errors.Is(err, ErrNoHistory) {
		found.missing, err = err, nil
	}
	if err == nil && a.Path != "" && (a.Commit == "" || found.missing != nil) {
		text, _, err = files.Text(s.tree, a.Path)
	}
	if err != nil {
		return source{}, err
	}
	found.text = forComparing(text)
	s.loaded[a] = found
	return found, nil
}

func (s sources) fromHistory(a adr.Anchor) (string, error) {
	switch {
	case a.Commit == "":
		return "", nil
	case s.history == nil:
		return "", ErrNoHistory
	case a.Path == "":
		return s.history.Message(a.Commit)
	}
	return s.history.File(a.Commit, a.Path)
}

var (
	// A record spells out the links that its source gave by reference.
	linkReference = lazy.Regexp(`\]\[[^\[\]]*\]`)
	// How these pair up depends on where a quote was cut.
	unpaired = strings.NewReplacer("_", "", `\`, "", "[", "", "]", "")
)

func forComparing(markdown string) string {
	return prose.Flatten(unpaired.Replace(prose.Plain(linkReference().ReplaceAllString(markdown, "]"))))
}

// holds reports whether the source has a quote, as whole words. The other
// markups escape signs in their own ways, so there only the words count.
func (s source) holds(quote string, markup adr.Markup) bool {
	text, quote := s.text, forComparing(quote)
	if markup != adr.Markdown {
		text, quote = strings.Join(wordsOf(text), " "), strings.Join(wordsOf(quote), " ")
	}
	for at := 0; ; at++ {
		next := strings.Index(text[at:], quote)
		if next < 0 {
			return false
		}
		at += next
		if !insideWord(text, at) && !insideWord(text, at+len(quote)) {
			return true
		}
	}
}

func isWordSign(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !isWordSign(r) })
}

func insideWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return isWordSign(before) && isWordSign(after)
}
