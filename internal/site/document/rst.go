package document

import (
	"cmp"
	"encoding/csv"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// rst rewrites one reStructuredText document as Markdown.
type rst struct {
	// targets holds the address of each named link, and substitutions the Markdown of each |name|.
	targets, substitutions map[string]string
	// anonymous holds the addresses of the unnamed links that are still to come.
	anonymous []string
	depth     int
}

func fromRST(text string, shared Definitions) string {
	r := &rst{targets: map[string]string{}, substitutions: map[string]string{}}
	lines, titles := linesOf(text), titlesOf(text, adr.ReStructuredText)
	r.define(shared)
	r.anonymous = nil // those of other entries
	r.define(lines)
	for _, t := range titles {
		name := referenceName(t.text)
		r.targets[name] = cmp.Or(r.targets[name], "#"+Anchor(t.text))
	}
	var out strings.Builder
	from := 0
	for _, t := range titles {
		out.WriteString(r.blocks(lines[from:t.first]))
		out.WriteString(heading(t.level, r.inline(t.text)))
		from = t.end
	}
	return out.String() + r.blocks(lines[from:])
}

var (
	rstTarget       = lazy.Regexp("^\\s*\\.\\. _(?:`([^`]+)`|(.+?)):(?:\\s+(.*))?$")
	rstSubstitution = lazy.Regexp(`^\.\. \|([^|]+)\| (replace|image)::\s*(.*)$`)
	rstDirective    = lazy.Regexp(`^\.\. ([\w:-]+?) ?::(?:\s+(.*))?$`)
	rstFootnote     = lazy.Regexp(`^\.\. \[#?([\w-]+)\](?: +|$)`)
	rstItem         = lazy.Regexp(`^(?:([-*+•])|\(?(\d{1,6}|#|[a-z])[.)])(?: +|$)`)
	rstField        = lazy.Regexp("^:([^:`]+):(?: +|$)")
	rstSimpleBorder = lazy.Regexp(`^=+(?: +=+)+$`)
)

func referenceName(name string) string { return strings.ToLower(prose.Flatten(name)) }

// Labels returns the names by which other records may link to a reStructuredText record.
func Labels(text string, language adr.Markup) []string {
	if language != adr.ReStructuredText {
		return nil
	}
	r := rst{targets: map[string]string{}, substitutions: map[string]string{}}
	r.define(linesOf(clean(text)))
	var labels []string
	for name, target := range r.targets {
		if strings.HasPrefix(target, "#") {
			labels = append(labels, name)
		}
	}
	return labels
}

// define reads the definitions of links and substitutions.
func (r *rst) define(lines []string) {
	for i, line := range lines {
		if address, isShort := strings.CutPrefix(line, "__ "); isShort {
			r.anonymous = append(r.anonymous, address)
		}
		if m := rstSubstitution().FindStringSubmatch(line); m != nil {
			r.substitutions[m[1]] = escape(m[3])
			if m[2] == "image" {
				r.substitutions[m[1]] = image(m[1], m[3])
			}
		}
		m := rstTarget().FindStringSubmatch(line)
		if m == nil {
			continue
		}
		// A long address goes on in the lines below.
		below := countWhile(lines[i+1:], func(next string) bool { return indentOf(next) > indentOf(line) })
		name, address := referenceName(m[1]+m[2]), strings.ReplaceAll(m[3]+strings.Join(lines[i+1:i+1+below], ""), " ", "")
		if name == "_" {
			r.anonymous = append(r.anonymous, address)
		} else {
			r.targets[name] = cmp.Or(address, "#"+Anchor(name))
		}
	}
}

func (r *rst) blocks(lines []string) string {
	if r.depth > mostDepth {
		return codeBlock("", lines)
	}
	r.depth++
	defer func() { r.depth-- }()
	var out strings.Builder
	for len(lines) > 0 {
		markdown, used := r.block(lines)
		out.WriteString(markdown)
		lines = lines[used:]
	}
	return out.String()
}

// countIndented counts the lines at the start that are indented or blank.
func countIndented(lines []string) int {
	return countWhile(lines, func(line string) bool { return line == "" || line[0] == ' ' })
}

// hanging returns the text after a marker with the indented lines below it, and how many lines that is.
func hanging(lines []string, marker string) ([]string, int) {
	used := 1 + countIndented(lines[1:])
	return append([]string{lines[0][len(marker):]}, dedent(lines[1:used])...), used
}

// block rewrites the block that opens some lines, and says how many it took.
func (r *rst) block(lines []string) (markdown string, used int) {
	first := lines[0]
	switch {
	case first == "" || strings.HasPrefix(first, "__ "):
		return "", 1
	case first[0] == ' ':
		used = countIndented(lines)
		return quote(r.blocks(dedent(lines[:used]))), used
	case first == "..":
		return "", countWhile(lines[1:], func(line string) bool { return indentOf(line) > 0 }) + 1
	case strings.HasPrefix(first, ".. "):
		return r.explicit(lines)
	case strings.HasPrefix(first, "+-") && strings.HasSuffix(first, "-+"):
		used = countWhile(lines, isFilled)
		return r.gridTable(lines[:used]), used
	case rstSimpleBorder().MatchString(first):
		return r.simpleTable(lines)
	case isRule(first, 4):
		return "***\n\n", 1
	case strings.HasPrefix(first, ">>> "):
		used = countWhile(lines, isFilled)
		return codeBlock("python", lines[:used]), used
	case strings.HasPrefix(first, "| "):
		used = countWhile(lines, isFilled)
		return paragraph(strings.ReplaceAll(r.inline(strings.Join(lines[:used], " ")[2:]), " | ", "<br>")), used
	}
	if m := rstItem().FindStringSubmatch(first); m != nil {
		return r.item(lines, m)
	}
	if m := rstField().FindStringSubmatch(first); m != nil {
		body, used := hanging(lines, m[0])
		return item("+ ", "**"+escape(m[1])+":** "+r.blocks(body)), used
	}
	return r.paragraph(lines)
}

func (r *rst) item(lines, m []string) (string, int) {
	marker := "- "
	if m[1] == "" {
		marker = cmp.Or(strings.Trim(m[2], "#abcdefghijklmnopqrstuvwxyz"), "1") + ". "
	}
	used := 1 + countIndented(lines[1:])
	// What stands further in than the item's text is a quote within it, so that margin stays.
	body := []string{lines[0][len(m[0]):]}
	for _, line := range lines[1:used] {
		body = append(body, line[min(indentOf(line), len(m[0])):])
	}
	return item(marker, r.blocks(body)), used
}

func (r *rst) paragraph(lines []string) (markdown string, used int) {
	used = countWhile(lines, func(line string) bool { return line != "" && line[0] != ' ' })
	text, below := strings.Join(lines[:used], " "), countIndented(lines[used:])
	indented := dedent(lines[used : used+below])
	if lead, announcesCode := strings.CutSuffix(text, "::"); announcesCode && !strings.HasSuffix(lead, `\`) {
		if lead != "" && !strings.HasSuffix(lead, " ") {
			lead += ":"
		}
		if slices.ContainsFunc(indented, isFilled) {
			return paragraph(r.inline(lead)) + codeBlock("", indented), used + below
		}
	}
	if isDefinition := below > 0 && indented[0] != ""; isDefinition {
		return paragraph(r.inline(text)) + r.blocks(indented), used + below
	}
	return paragraph(r.inline(text)), used
}

// explicit rewrites what opens with two dots: a target, a footnote, a directive or a comment.
func (r *rst) explicit(lines []string) (string, int) {
	body, used := hanging(lines, "")
	if m := rstTarget().FindStringSubmatch(lines[0]); m != nil {
		if name := referenceName(m[1] + m[2]); strings.HasPrefix(r.targets[name], "#") {
			return emptyAnchor(name) + "\n\n", used
		}
		return "", used
	}
	if m := rstFootnote().FindStringSubmatch(lines[0]); m != nil {
		body[0] = body[0][len(m[0]):]
		return nested("[^"+m[1]+"]: ", "    ", r.blocks(body)), used
	}
	m := rstDirective().FindStringSubmatch(lines[0])
	if m == nil {
		return "", used
	}
	d := directive{name: strings.ToLower(m[1]), argument: m[2], options: map[string]string{}, body: body[1:], written: lines[:used]}
	for len(d.body) > 0 && rstField().MatchString(d.body[0]) {
		option := rstField().FindStringSubmatch(d.body[0])
		d.options[option[1]], d.body = d.body[0][len(option[0]):], d.body[1:]
	}
	return r.directive(d), used
}

type directive struct {
	name, argument string
	options        map[string]string
	body, written  []string
}

func (r *rst) directive(d directive) string {
	switch d.name {
	case "code", "code-block", "sourcecode":
		return codeBlock(d.argument, dedent(d.body))
	case "image", "figure":
		return image(d.options["alt"], d.argument) + "\n\n" + r.blocks(d.body)
	case "note", "tip", "hint", "important", "warning", "caution", "attention", "danger", "error", "todo":
		return alert(d.name, r.blocks(append([]string{d.argument}, d.body...)))
	case "admonition", "seealso", "topic", "sidebar", "versionadded", "versionchanged":
		return alert("note", paragraph(r.inline(d.argument))+r.blocks(d.body))
	case "table", "rubric":
		return paragraph(r.inline(d.argument)) + r.blocks(d.body)
	case "container", "only", "compound":
		return r.blocks(d.body)
	case "epigraph", "pull-quote":
		return quote(r.blocks(d.body))
	case "list-table":
		return paragraph(r.inline(d.argument)) + r.listTable(d)
	case "csv-table":
		reader := csv.NewReader(strings.NewReader(d.options["header"] + "\n" + strings.Join(d.body, "\n")))
		reader.TrimLeadingSpace = true
		if rows, err := reader.ReadAll(); err == nil && len(rows) > 0 {
			return paragraph(r.inline(d.argument)) + r.table(rows, d.options["header"]+d.options["header-rows"] != "")
		}
	case "contents", "toctree", "index", "highlight", "sectnum", "meta", "role", "default-role":
		return ""
	}
	// Nothing is included or run: "raw", "include" and all others are shown as they are written.
	return codeBlock("", d.written)
}
