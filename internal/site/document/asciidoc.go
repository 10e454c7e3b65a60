package document

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
)

// asciiDoc rewrites one AsciiDoc document as Markdown.
type asciiDoc struct {
	attributes map[string]string
	footnotes  []string
	depth      int
}

var (
	adocAttribute = lazy.Regexp(`^:(!?[\w-]+!?):(?:\s+(.*))?$`)
	adocAnchor    = lazy.Regexp(`^\[(?:\[([\w.-]+)(?:,.*)?\]|#([\w-]+).*)\]$`)
	adocStyle     = lazy.Regexp(`^\[([^\[\]]*)\]$`)
	adocTitle     = lazy.Regexp(`^\.([^\s.].*)$`)
	adocImage     = lazy.Regexp(`^image::([^\[]+)\[(.*)\]$`)
	adocAlert     = lazy.Regexp(`^(NOTE|TIP|IMPORTANT|WARNING|CAUTION): +`)
	adocItem      = lazy.Regexp(`^\s*(?:(\*{1,5}|-)|(\.{1,5})|(\d+\.|<\d+>)) +`)
	adocTerm      = lazy.Regexp(`^\s*(\S.*?)(?::{2,4}|;;)(?: +|$)`)
)

func fromAdoc(text string, shared Definitions) string {
	a := &asciiDoc{attributes: map[string]string{"empty": "", "sp": " ", "nbsp": "\u00a0", "plus": "&#43;", "vbar": "|", "startsb": "&#91;", "endsb": "&#93;"}}
	lines, from := linesOf(text), 0
	for _, line := range slices.Concat(shared, lines) {
		// A long value that is used many times could make a small file a huge one.
		const longestValue = 300
		if m := adocAttribute().FindStringSubmatch(line); m != nil && len(m[2]) <= longestValue {
			a.attributes[m[1]] = m[2]
		}
	}
	var out strings.Builder
	for _, t := range titlesOf(text, adr.AsciiDoc) {
		out.WriteString(a.blocks(lines[from:t.first]))
		out.WriteString(heading(t.level, a.inline(t.text)))
		from = t.end
	}
	out.WriteString(a.blocks(lines[from:]))
	for i, note := range a.footnotes {
		out.WriteString("[^" + strconv.Itoa(i+1) + "]: " + note + "\n\n")
	}
	return out.String()
}

func (a *asciiDoc) blocks(lines []string) string {
	var out strings.Builder
	for len(lines) > 0 {
		markdown, used := a.block(lines, nil)
		out.WriteString(markdown)
		lines = lines[used:]
	}
	return out.String()
}

// block rewrites the block that opens some lines, with the lines above it that
// give its style and title, and says how many it took. Lists holds the markers
// of the lists that it stands in.
func (a *asciiDoc) block(lines, lists []string) (markdown string, used int) {
	if a.depth > mostDepth {
		return codeBlock("", lines), len(lines)
	}
	a.depth++
	defer func() { a.depth-- }()
	var above strings.Builder
	style := ""
	for ; used < len(lines); used++ {
		line := lines[used]
		if m := adocAnchor().FindStringSubmatch(line); m != nil {
			above.WriteString(emptyAnchor(m[1]+m[2]) + "\n\n")
		} else if m := adocStyle().FindStringSubmatch(line); m != nil {
			style = m[1]
		} else if m := adocTitle().FindStringSubmatch(line); m != nil {
			above.WriteString("**" + a.inline(m[1]) + "**\n\n")
		} else if line != "" {
			markdown, more := a.styledBlock(lines[used:], style, lists)
			return above.String() + markdown, used + more
		}
	}
	return above.String(), used
}

func isDelimiter(line string) bool {
	isRepeated := isRule(line, 4) && strings.ContainsAny(line[:1], "-.+/_=*")
	return line == "--" || isRepeated || strings.HasPrefix(line, "|===") || strings.HasPrefix(line, "```")
}

func (a *asciiDoc) styledBlock(lines []string, style string, lists []string) (markdown string, used int) {
	first := lines[0]
	if m := adocAttribute().FindStringSubmatch(first); m != nil {
		return a.attribute(m[1], m[2]), 1
	}
	if m := adocImage().FindStringSubmatch(first); m != nil {
		return a.image(m[1], m[2]) + "\n\n", 1
	}
	switch {
	case isDelimiter(first):
		return a.delimited(lines, style)
	case strings.HasPrefix(first, "//"), first == "+", first == "<<<", first == "toc::[]":
		return "", 1
	case first == "'''" || first == "---" || first == "***":
		return "***\n\n", 1
	case strings.Contains(first, "::") && strings.HasSuffix(first, "]") && !strings.Contains(first, " "):
		return codeBlock("", lines[:1]), 1 // nothing is included
	case first[0] == '>':
		used = countWhile(lines, func(line string) bool { return strings.HasPrefix(line, ">") })
		quoted := make([]string, used)
		for i := range quoted {
			quoted[i] = strings.TrimPrefix(lines[i][1:], " ")
		}
		return quote(a.blocks(quoted)), used
	case markerOf(first) != "":
		return a.item(lines, lists)
	}
	used = 1 + countWhile(lines[1:], func(line string) bool { return continuesText(line) && (lists == nil || markerOf(line) == "") })
	kind, _, _ := strings.Cut(style, ",")
	if first[0] == ' ' || slices.Contains([]string{"source", "listing", "literal"}, kind) {
		return codeBlock(languageOf(style), dedent(lines[:used])), used
	}
	text := a.text(lines[:used])
	if m := adocAlert().FindStringSubmatch(text); m != nil {
		return alert(m[1], paragraph(text[len(m[0]):])), used
	}
	return styled(kind, paragraph(text)), used
}

// continuesText reports whether a line belongs to the paragraph above it.
func continuesText(line string) bool {
	if line == "" || line == "+" {
		return false
	}
	return !isDelimiter(line) && !adocStyle().MatchString(line) && !adocAttribute().MatchString(line)
}

// text joins the lines of a paragraph.
func (a *asciiDoc) text(lines []string) string {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return strings.HasPrefix(line, "//") })
	parts := strings.Split(strings.Join(lines, "\n"), " +\n")
	for i, part := range parts {
		parts[i] = a.inline(part)
	}
	return strings.Join(parts, "\\\n")
}

// attribute shows the attributes that say something of the decision, and hides the settings.
func (a *asciiDoc) attribute(name, value string) string {
	if !slices.Contains([]string{"status", "date", "revdate", "author", "authors", "deciders"}, name) {
		return ""
	}
	return item("+ ", strings.TrimPrefix(name, "rev")+": "+a.inline(value))
}

func languageOf(style string) string {
	_, options, _ := strings.Cut(style, ",")
	language, _, _ := strings.Cut(options, ",")
	return strings.TrimSpace(language)
}

func styled(kind, blocks string) string {
	switch {
	case kind == "quote":
		return quote(blocks)
	case adocAlert().MatchString(kind + ": "):
		return alert(kind, blocks)
	}
	return blocks
}

func (a *asciiDoc) delimited(lines []string, style string) (markdown string, used int) {
	first, closing := lines[0], lines[0]
	if strings.HasPrefix(first, "```") {
		closing, style = "```", ","+first[3:]
	}
	inside := lines[1 : 1+countWhile(lines[1:], func(line string) bool { return line != closing })]
	used = min(len(inside)+2, len(lines))
	kind, _, _ := strings.Cut(style, ",")
	switch {
	case first[0] == '/':
		return "", used
	case first[0] == '|':
		return a.table(inside, style), used
	case first[0] == '_':
		return quote(a.blocks(inside)), used
	case first == "--" || first[0] == '=' || first[0] == '*':
		return styled(kind, a.blocks(inside)), used
	}
	// A passthrough block is raw HTML, and is shown as code too.
	return codeBlock(languageOf(style), inside), used
}

// markerOf returns the marker of a list item, which is the same for all items of a list, or "".
func markerOf(line string) string {
	m := adocItem().FindStringSubmatch(line)
	switch {
	case m != nil:
		return cmp.Or(m[1], m[2], "1.")
	case adocTerm().MatchString(line) && !strings.HasPrefix(line, "//"):
		return "::"
	}
	return ""
}

// item rewrites one item, with the blocks that are attached to it and the lists inside it.
func (a *asciiDoc) item(lines, lists []string) (markdown string, used int) {
	marker := markerOf(lines[0])
	lists = append(slices.Clip(lists), marker)
	used = 1 + countWhile(lines[1:], func(line string) bool { return continuesText(line) && markerOf(line) == "" })
	text, lead, bullet := slices.Clone(lines[:used]), "", "- "
	if marker == "::" {
		m := adocTerm().FindStringSubmatch(text[0])
		text[0], lead = text[0][len(m[0]):], "**"+a.inline(m[1])+":** "
	} else {
		text[0] = text[0][len(adocItem().FindString(text[0])):]
	}
	if strings.HasSuffix(marker, ".") {
		bullet = "1. "
	}
	for _, box := range []string{"[ ] ", "[x] "} {
		if rest, found := strings.CutPrefix(text[0], box); found {
			text[0], lead = rest, box
		}
	}
	var body strings.Builder
	body.WriteString(paragraph(lead + a.text(text)))
	for used < len(lines) {
		next := used + countWhile(lines[used:], isBlank)
		isAttached := lines[used] == "+" && used+1 < len(lines)
		isInnerList := next < len(lines) && markerOf(lines[next]) != "" && !slices.Contains(lists, markerOf(lines[next]))
		if isAttached {
			next = used + 1
		} else if !isInnerList {
			break
		}
		inner, more := a.block(lines[next:], lists)
		body.WriteString(inner)
		used = next + more
	}
	return item(bullet, body.String()), used
}

func (a *asciiDoc) image(target, options string) string {
	target = a.expand(target)
	if !strings.Contains(target, ":") && !path.IsAbs(target) && a.attributes["imagesdir"] != "" {
		target = strings.TrimSuffix(a.attributes["imagesdir"], "/") + "/" + target
	}
	alt, _, _ := strings.Cut(options, ",")
	if strings.Contains(alt, "=") {
		alt = ""
	}
	return image(strings.Trim(alt, `"`), target)
}
