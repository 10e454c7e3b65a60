package main

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// style is an ANSI graphic rendition.
type style string

const (
	bold   style = "1"
	red    style = "31"
	green  style = "32"
	banner style = "1;36"
)

// screen prints paragraphs, in colour where a person is reading.
type screen struct {
	w      io.Writer
	colour bool
}

func newScreen(w io.Writer) screen {
	return screen{w: w, colour: isTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (s screen) heading(text string) { s.paragraph(s.paint(banner, "── "+inert(text)+" ──")) }

func (s screen) text(text string) { s.paragraph(inert(text)) }

var strong = regexp.MustCompile(`\*\*[^*\n]+\*\*|(?m)^#+ .*`)

func (s screen) markdown(text string) {
	text = inert(text)
	if s.colour {
		text = strong.ReplaceAllStringFunc(text, func(match string) string { return s.paint(bold, strings.TrimLeft(strings.Trim(match, "*"), "# ")) })
	}
	s.paragraph(text)
}

func (s screen) diff(diff string) {
	lines := strings.Split(strings.TrimSuffix(inert(diff), "\n"), "\n")
	for i, line := range lines {
		switch {
		case strings.HasPrefix(line, "diff "):
			lines[i] = s.paint(bold, line)
		case strings.HasPrefix(line, "+"):
			lines[i] = s.paint(green, line)
		case strings.HasPrefix(line, "-"):
			lines[i] = s.paint(red, line)
		}
	}
	s.paragraph(strings.Join(lines, "\n"))
}

// prompt asks for a line, or shows one that came from a script.
func (s screen) prompt(line string) { fmt.Fprint(s.w, "\n"+s.paint(banner, "> ")+inert(line)) }

func (s screen) endLine() { fmt.Fprintln(s.w) }

func (s screen) paragraph(text string) {
	if text != "" {
		fmt.Fprint(s.w, "\n"+text+"\n")
	}
}

func (s screen) paint(st style, text string) string {
	if !s.colour {
		return text
	}
	return "\x1b[" + string(st) + "m" + text + "\x1b[0m"
}

// inert drops control characters, by which a repository's text could command
// the terminal.
func inert(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}
