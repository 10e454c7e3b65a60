package config

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"adrbot/internal/text/lazy"
)

// curlyQuotes are what word processors and chat programs make of straight ones.
const curlyQuotes = "“”„‘’‚"

const curlyQuotesWhy = `this line has curly quotes, which YAML does not take for quotes; type straight ones (")`

// A typo is a way of mistyping a line, for which YAML's own message is of no help.
type typo struct {
	// line matches such a line. Its first group, if it has one, goes into why.
	line func() *lazy.Pattern
	why  string
}

// valueStart matches up to where a value begins: after a key, after a list's
// dash, or inside a list in brackets.
const valueStart = `^\s*(?:- +|[\w.-]+: +)(?:\[ *(?:(?:"[^"]*"|'[^']*'|[^,"'#]*), *)*?)?`

// typos are in order of how sure each is to be the cause.
var typos = []typo{
	{lazy.Regexp(`^ *\t[ \t]*[^\s#]|^ *-\t`), "this line is indented with a tab; YAML takes only spaces"},
	{lazy.Regexp(`^(?: *| *- *| *[\w.-]+:)[\x{a0}\x{2007}\x{202f}\x{3000}]`), "this line has a no-break or wide space, as text copied from a web page can; type a plain one"},
	{lazy.Regexp(`^(?:<{7}|>{7}) `), "this line is a conflict marker left by a merge; keep one side, and delete the markers"},
	{lazy.Regexp("^```"), "this line is a Markdown code fence, copied along with the settings; delete it"},
	{lazy.Regexp(valueStart + `[` + curlyQuotes + `]`), curlyQuotesWhy},
	{lazy.Regexp(valueStart + `(\*[^\s,\]]*|\{[^\s{}]*\}[^\s,\]]+)`), `YAML cannot read a glob that starts so; put it in quotes: "%s"`},
	{lazy.Regexp(`^\s*[\w.-]+: +\[(?:[^"'#\[]*, *)?([^\s,"'\[{]+(?:\[[^\s\]]*\]|\{[^\s}]*\})[^\s,\]]*)`), `inside a list in brackets, a value with brackets or braces of its own needs quotes: "%s"`},
	{lazy.Regexp(valueStart + `(@[^\s,\]]*)`), `YAML cannot read a value that starts with @; put it in quotes: "%s"`},
	{lazy.Regexp(`^\s*[\w.-]+: +([^\s"'\[{|>&#][^#"]*: [^#"]*[^\s#"])`), `a value with a colon needs quotes: "%s"`},
	{lazy.Regexp(`^\s*(?:- +|[\w.-]+: +)[^#]*"[^"]*\\[^"\\nt]`), `inside double quotes a backslash starts an escape; write paths with /`},
	{lazy.Regexp(`^\s*([\w.-]+:)[^\s/]`), "%s needs a space after it"},
}

// typoIn explains a line that has a known typo, or returns "".
func typoIn(line string) string {
	for _, s := range typos {
		switch match := s.line().FindStringSubmatch(line); len(match) {
		case 0:
		case 1:
			return s.why
		default:
			return fmt.Sprintf(s.why, match[1])
		}
	}
	return ""
}

var yamlLine = lazy.Regexp(`line (\d+): (.*)`)

// syntaxError explains why a text is not YAML. The library gives no line for
// some errors, and for others the line where the enclosing block began, so the
// first line with a known typo is named if YAML cannot get past that line.
func syntaxError(name, text string, err error) *Error {
	lines := splitLines(text)
	for i, line := range lines[:min(len(lines), mostLinesTried)] {
		why := typoIn(line)
		if why != "" && !isMapping(lines[:i+1]) {
			return &Error{name, i + 1, why}
		}
	}
	match := yamlLine().FindStringSubmatch(err.Error())
	if match == nil {
		return &Error{name, 1, strings.TrimPrefix(err.Error(), "yaml: ")}
	}
	line, _ := strconv.Atoi(match[1]) // the pattern matched only digits
	return &Error{name, line, match[2]}
}

// mostLinesTried bounds the search for a typo, since each try parses the text again.
const mostLinesTried = 200

// isMapping reports whether YAML reads some lines as keys and their values.
func isMapping(lines []string) bool {
	var root yaml.Node
	err := yaml.Unmarshal([]byte(strings.Join(lines, "\n")), &root)
	return err == nil && len(root.Content) > 0 && root.Content[0].Kind == yaml.MappingNode
}

func splitLines(text string) []string {
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(text), "\n")
}

// explain replaces the cause of an error if a typo on its line made YAML read
// something other than what was meant.
func (e *Error) explain(text string) {
	lines := splitLines(text)
	if e.Line < 1 || e.Line > len(lines) {
		return
	}
	if why := typoIn(lines[e.Line-1]); why != "" {
		e.Why = why
	}
}

// straighten takes the curly quotes from around each unquoted value, where YAML
// would keep them as part of it. It returns the lines that had some.
func straighten(node *yaml.Node) (lines []int) {
	for _, child := range node.Content {
		lines = append(lines, straighten(child)...)
	}
	runes := []rune(node.Value)
	isPlain := node.Kind == yaml.ScalarNode && node.Style == 0 && len(runes) >= 2
	if !isPlain {
		return slices.Compact(lines)
	}
	first, inner, last := runes[0], string(runes[1:len(runes)-1]), runes[len(runes)-1]
	enclosed := strings.ContainsRune(curlyQuotes, first) && strings.ContainsRune(curlyQuotes, last)
	if !enclosed || strings.ContainsRune(inner, last) {
		return nil
	}
	node.Value = inner
	return []int{node.Line}
}
