package prose

import (
	"regexp"
	"strings"

	"adrbot/internal/text/lazy"
)

var (
	autolink   = lazy.Regexp(`^<https?://[^\s<>]+>`)
	listMarker = lazy.Regexp(`^(?:[-+*]|\d{1,9}[.)])[ \t]+`)
	// blockStart matches what would open a heading, quote, list, rule, fence,
	// table, tick box or link definition at the start of a line.
	blockStart = lazy.Regexp(`^(?:[>=|]|#+(?: |$)|[-+*](?: |$)|[-*_: |]+$|~~~|\[.?\](?: |$)|\[[^\]]*\]:|\d{1,9}[.)](?: |$))`)

	literal = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "~", `\~`, "<", "&lt;", "&", "&amp;")
)

// Inline makes people's Markdown safe inside one line of ours. Code spans,
// emphasis and links keep working; HTML, and so every marker, becomes text.
func Inline(text string) string {
	text = Flatten(WithoutControls(text))
	var out strings.Builder
	for text != "" {
		piece, width := text[:1], 1
		switch text[0] {
		case '\\':
			piece, width = escapeAfterBackslash(text)
		case '`':
			piece, width = escapeCode(text)
		case '<':
			piece = "&lt;"
			if link := autolink().FindString(text); link != "" {
				piece, width = link, len(link)
			}
		}
		out.WriteString(piece)
		text = text[width:]
	}
	return out.String()
}

func escapeAfterBackslash(text string) (piece string, width int) {
	switch {
	case len(text) == 1:
		return `\\`, 1 // it would escape whatever we write next
	case text[1] == '<':
		return "&lt;", 2
	}
	return text[:2], 2
}

// escapeCode keeps the code span that starts text. Backticks that close
// nothing would pair with ours, and a comment inside them is still a marker to
// any tool that searches bytes, so both become plain text.
func escapeCode(text string) (piece string, width int) {
	fence := backticks(text)
	for i := fence; i < len(text); {
		run := backticks(text[i:])
		if run != fence {
			i += max(run, 1)
			continue
		}
		span := text[:i+run]
		if strings.Contains(span, "<!--") {
			return literal.Replace(span), len(span)
		}
		return span, len(span)
	}
	return strings.Repeat("\\`", fence), fence
}

func backticks(text string) int { return len(text) - len(strings.TrimLeft(text, "`")) }

// Line is Inline for text that starts a line, where it could open a block.
func Line(text string) string {
	text = Inline(text)
	if !blockStart().MatchString(text) {
		return text
	}
	digits := len(text) - len(strings.TrimLeft(text, "0123456789"))
	return text[:digits] + `\` + text[digits:]
}

// Paragraphs makes people's Markdown safe as whole lines of ours. It keeps
// paragraphs and list items, each on one line, one level of nesting, and no other structure.
func Paragraphs(text string) string {
	var lines []string
	var marker, words string
	var indent, parentIndent, parentWidth int
	flush := func() {
		switch line := Line(words); {
		case line == "":
		case marker != "" && parentWidth > 0 && indent > parentIndent+1:
			lines = append(lines, strings.Repeat(" ", parentWidth)+marker+line)
		default:
			lines, parentIndent, parentWidth = append(lines, marker+line), indent, len(marker)
		}
		marker, words = "", ""
	}
	for whole := range strings.Lines(text) {
		line := strings.TrimSpace(whole)
		if m := listMarker().FindString(line); m != "" || line == "" {
			flush()
			if line == "" && len(lines) > 0 && lines[len(lines)-1] != "" {
				lines = append(lines, "")
			}
			if m != "" {
				marker, line = strings.TrimSpace(m)+" ", line[len(m):]
				indent = len(whole) - len(strings.TrimLeft(whole, " \t"))
			}
		}
		words += " " + line
	}
	flush()
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// Literal escapes text that is not Markdown, such as a path, or that must hold
// no markup, such as the words of a link.
func Literal(text string) string {
	return literal.Replace(Flatten(strings.Map(dropControl, text)))
}

// TableCell fits one line of safe Markdown into a table, where a pipe ends the
// cell even inside a code span.
func TableCell(markdown string) string {
	return unescapedPipe.ReplaceAllLiteralString(Flatten(markdown), `\|`)
}

var unescapedPipe = regexp.MustCompile(`\\*\|`)

// Quoted puts safe Markdown in a block quote.
func Quoted(markdown string) string {
	lines := strings.Split(strings.TrimRight(markdown, "\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight("> "+line, " ")
	}
	return strings.Join(lines, "\n")
}
