package command

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"adrbot/internal/text/lazy"
)

// argReader reads one argument into a command and returns the rest of the input.
// Its error finishes a sentence that starts with the command.
type argReader func(c *Command, input string) (string, error)

// maxRange bounds the rows that one range can name.
const maxRange = 1000

var (
	// A row is a whole word: "2FA" and "1.5" start a text.
	rowOrRange    = lazy.Regexp(`^[ \t]*(?:and[ \t]+)?#?(\d+)(?:[ \t]?[-–][ \t]?(\d+))?(?:(,)|[.:]?(?:[ \t]|(\n)|$))`)
	singleRow     = lazy.Regexp(`^[ \t]*#?(\d+)((?:[-–,]\d+)*)[.:,]?(?:\s|$)`)
	frameworkFlag = lazy.Regexp(`(?i)^[ \t]*(?:--|—|–)framework(?:[= \t]+(\S+)|\b)`)
)

func cutWord(input string) (word, rest string) {
	input = strings.TrimLeftFunc(input, unicode.IsSpace)
	if i := strings.IndexFunc(input, unicode.IsSpace); i >= 0 {
		return input[:i], input[i:]
	}
	return input, ""
}

func rowNumber(digits string) (int, error) {
	n, err := strconv.Atoi(digits)
	if err != nil {
		return 0, fmt.Errorf("names a row that cannot exist, %s", Shown(digits))
	}
	return n, nil
}

func rows(c *Command, input string) (string, error) {
	for {
		m := rowOrRange().FindStringSubmatch(input)
		if m == nil {
			return input, nil
		}
		first, err := rowNumber(m[1])
		last := first
		if m[2] != "" && err == nil {
			last, err = rowNumber(m[2])
		}
		if err != nil {
			return "", err
		}
		if last < first || last-first >= maxRange {
			return "", fmt.Errorf("cannot take the range %d-%d; a range runs upwards, like `2-5`", first, last)
		}
		for i := range last - first + 1 {
			if !slices.Contains(c.Rows, first+i) {
				c.Rows = append(c.Rows, first+i)
			}
		}
		input = input[len(m[0]):]
		if endsLine := m[4] != ""; endsLine {
			return "\n" + input, nil
		}
	}
}

func oneRow(c *Command, input string) (string, error) {
	m := singleRow().FindStringSubmatch(input)
	if m == nil {
		return input, nil
	}
	if m[2] != "" {
		return "", errors.New("takes one row at a time")
	}
	n, err := rowNumber(m[1])
	c.Rows = []int{n}
	return input[len(strings.TrimRight(m[0], "\n")):], err
}

func framework(c *Command, input string) (string, error) {
	m := frameworkFlag().FindStringSubmatch(input)
	if m == nil {
		return input, nil
	}
	c.Framework = strings.ToLower(m[1])
	if c.Framework == "" {
		return "", errors.New("needs a template's name after `--framework`")
	}
	return input[len(m[0]):], nil
}

func record(c *Command, input string) (string, error) {
	label, rest := cutWord(input)
	c.Record = strings.TrimLeft(strings.TrimRight(label, ":,"), "#")
	if !strings.ContainsFunc(label, unicode.IsDigit) {
		return "", errors.New("needs the number of a record")
	}
	return rest, nil
}

func word(c *Command, input string) (string, error) {
	typed, rest := cutWord(input)
	c.Word = strings.ToLower(strings.Trim(typed, ":.`"))
	if c.Word == "" {
		return "", errors.New("is not complete")
	}
	return rest, nil
}

// Alphabet is how many sentences have a single letter. The next are "aa", "bb" and so on.
const Alphabet = 26

var (
	// letterList matches "a", "a,c", "(a) and (c)" and "z, aa".
	letterList = lazy.Regexp(`^\(?[a-z]{1,2}\)?(?:(?:,\s*|\s+)(?:and\s+)?\(?[a-z]{1,2}\)?)*$`)
	// runTogether matches "ac".
	runTogether = lazy.Regexp(`^[a-h]{1,8}$`)

	errLetters = errors.New("needs the letters of the sentences, such as `a` or `a,c`, or `none`")
)

func letters(c *Command, input string) (string, error) {
	line, _, _ := strings.Cut(input, "\n")
	line = strings.ToLower(strings.Trim(line, " \t.!`"))
	if line == "none" {
		return "", nil
	}
	if runTogether().MatchString(line) && letterIndex(line) < 0 {
		line = strings.Join(strings.Split(line, ""), ",")
	}
	c.Letters = Letters(line)
	if c.Letters == nil {
		return "", errLetters
	}
	return "", nil
}

// Letters returns the indexes that a list such as "a, c" names, or nil for any other text.
func Letters(text string) []int {
	text = strings.ToLower(strings.Trim(text, " \t\r\n.!`"))
	if !letterList().MatchString(text) {
		return nil
	}
	var indexes []int
	for name := range strings.FieldsFuncSeq(strings.ReplaceAll(text, "and ", " "), func(r rune) bool { return r < 'a' || r > 'z' }) {
		index := letterIndex(name)
		if index < 0 {
			return nil
		}
		if !slices.Contains(indexes, index) {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

// letterIndex returns the index of the sentence that "c" or "cc" names, and -1 for other letters.
func letterIndex(name string) int {
	if len(name) > 2 || name[0] != name[len(name)-1] {
		return -1
	}
	return int(name[0]-'a') + (len(name)-1)*Alphabet
}

func optionalText(c *Command, input string) (string, error) {
	c.Text = strings.TrimSpace(input)
	return "", nil
}

// placeholder is what a suggested command holds in place of a person's words.
var placeholder = lazy.Regexp(`^(?:<[\pL ]+>|TEXT)$`)

func text(c *Command, input string) (string, error) {
	c.Text = strings.TrimSpace(input)
	if c.Text == "" || placeholder().MatchString(c.Text) {
		return "", errors.New("needs some words of your own")
	}
	return "", nil
}

// nothingMore refuses stray words on the command's line, which are more likely
// a mistyped row than chatter. Later lines are free.
func nothingMore(_ *Command, input string) (string, error) {
	line, _, _ := strings.Cut(input, "\n")
	line = strings.Trim(line, " \t.!")
	if line != "" {
		return "", fmt.Errorf("cannot use %s", Shown(line))
	}
	return "", nil
}
