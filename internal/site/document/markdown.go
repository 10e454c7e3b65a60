package document

import (
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/lazy"
)

// This file writes the Markdown that the other markups are turned into.

// mostDepth is how deep blocks are followed. What lies deeper is shown as it is written.
const mostDepth = 12

var escapeSigns = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "]", `\]`, "<", `\<`, "&", `\&`, "~", `\~`, "!", `\!`)

// escape makes words mean nothing to Markdown within a line.
func escape(words string) string { return escapeSigns.Replace(words) }

var blockOpener = lazy.Regexp(`^(?:\d+[.)]|[-+=#>|])`)

// paragraph keeps a line of inline Markdown from opening a block.
func paragraph(line string) string {
	if opener := blockOpener().FindString(line); opener != "" {
		line = opener[:len(opener)-1] + `\` + line[len(opener)-1:]
	}
	return line + "\n\n"
}

func heading(level int, words string) string {
	return strings.Repeat("#", min(level, 6)) + " " + words + "\n\n"
}

// fenceFor returns more backticks than stand together anywhere in some code.
func fenceFor(code string, least int) string {
	run := 0
	for _, r := range code {
		run++
		if r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

func codeSpan(code string) string {
	fence := fenceFor(code, 1)
	return fence + " " + code + " " + fence
}

func codeBlock(language string, lines []string) string {
	code := strings.Trim(strings.Join(lines, "\n"), "\n")
	fence := fenceFor(code, 3)
	return fence + strings.ReplaceAll(language, "`", "") + "\n" + code + "\n" + fence + "\n\n"
}

func link(words, target string) string {
	return "[" + words + "](<" + escapeTarget.Replace(target) + ">)"
}

var escapeTarget = strings.NewReplacer(`\`, `\\`, "<", `\<`, ">", `\>`)

func image(alt, target string) string { return "!" + link(escape(alt), target) }

// emptyAnchor is an empty anchor that links can lead to.
func emptyAnchor(name string) string { return `<a id="` + Anchor(name) + `"></a>` }

// nested puts blocks behind a marker, and their later lines behind a margin.
func nested(marker, margin, blocks string) string {
	return marker + strings.ReplaceAll(strings.TrimRight(blocks, "\n"), "\n", "\n"+margin) + "\n\n"
}

func item(marker, blocks string) string {
	return nested(marker, strings.Repeat(" ", len(marker)), blocks)
}

func quote(blocks string) string { return nested("> ", "> ", blocks) }

func alert(kind, blocks string) string { return quote("[!" + kind + "]\n\n" + blocks) }

// replaceAll rewrites each match of a pattern, and the words between the matches.
// A text that is longer than any real paragraph is taken as words alone, since
// marks that never close make the search quadratic.
func replaceAll(pattern *lazy.Pattern, text string, words func(string) string, match func(part func(name string) string) string) string {
	const longestParagraph = 8 << 10
	if len(text) > longestParagraph {
		return words(text)
	}
	var out strings.Builder
	from := 0
	for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
		out.WriteString(words(text[from:at[0]]))
		out.WriteString(match(func(name string) string {
			// Several groups may have one name.
			for i, group := range pattern.SubexpNames() {
				if group == name && at[2*i] >= 0 {
					return text[at[2*i]:at[2*i+1]]
				}
			}
			return ""
		}))
		from = at[1]
	}
	return out.String() + words(text[from:])
}

// linesOf cuts a text into lines without tabs at their starts or space at their ends.
func linesOf(text string) []string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		body := strings.TrimLeft(line, "\t")
		lines[i] = strings.TrimRight(strings.Repeat("    ", len(line)-len(body))+body, " \t")
	}
	return lines
}

// title is a heading, and the lines that it takes with its adornments.
type title struct {
	text              string
	level, first, end int
}

// titlesOf asks the log's own scanner for a text's headings, so that the site
// agrees with every other command.
func titlesOf(text string, language adr.Markup) []title {
	page := markup.Scan(text, language)
	var titles []title
	free := 0
	for i, line := range page.Lines {
		if line.Kind != markup.HeadingLine {
			continue
		}
		t := title{text: page.At(i), level: line.Level, first: i, end: i + 1}
		if i > free && page.Is(i-1, markup.AdornmentLine) {
			t.first--
		}
		if page.Is(i+1, markup.AdornmentLine) {
			t.end++
		}
		titles, free = append(titles, t), t.end
	}
	return titles
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// dedent takes the common margin off some lines.
func dedent(lines []string) []string {
	margin := -1
	for _, line := range lines {
		if line != "" && (margin < 0 || indentOf(line) < margin) {
			margin = indentOf(line)
		}
	}
	out := make([]string, len(lines))
	for i, line := range lines {
		if line != "" {
			out[i] = line[margin:]
		}
	}
	return out
}

// countWhile counts the lines at the start that pass a test.
func countWhile(lines []string, passes func(string) bool) int {
	count := 0
	for count < len(lines) && passes(lines[count]) {
		count++
	}
	return count
}

func isBlank(line string) bool  { return line == "" }
func isFilled(line string) bool { return line != "" }

// isRule reports whether a line is at least some copies of one sign.
func isRule(line string, least int) bool {
	return len(line) >= least && strings.Trim(line, line[:1]) == "" && strings.ContainsAny(line[:1], "=-~^\"'`#*+_:./")
}
