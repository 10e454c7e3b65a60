package markup

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"adrbot/internal/text/lazy"
)

type rst struct{ adornments []Adornment }

var (
	// rstSpecial matches a sign to escape, or a snake_case name, which needs none.
	rstSpecial = lazy.Regexp("(?:[\\pL\\d]+_)+[\\pL\\d]+|[\\\\*`|_]|<!")
	// rstOpener matches the start of a list, a field, a directive, a table or an
	// adornment.
	rstOpener = lazy.Regexp("^(?:[-+•‣⁃—.:=#>~^\"'/]|\\(?(?:\\d+|[A-Za-z]|[ivxlcdmIVXLCDM]+)[.)](?: |$)|[^\\pL\\d\\\\]+$)")
)

func (r rst) heading(level int, text string) string {
	adornment := r.adornmentAt(level)
	if first, _ := utf8.DecodeRuneInString(text); strings.ContainsRune("-+.:=#>~", first) {
		text = `\` + text
	}
	rule := strings.Repeat(string(adornment.Mark), max(columns(text), 4))
	if adornment.Overline {
		return rule + "\n" + text + "\n" + rule
	}
	return text + "\n" + rule
}

// adornmentAt gives a level its adornment, and takes unused ones for levels that the log lacks.
func (r rst) adornmentAt(level int) Adornment {
	adornments := slices.Clone(r.adornments)
	for _, mark := range []byte(`=-~^"'+#*`) {
		if !slices.Contains(adornments, Adornment{Mark: mark}) {
			adornments = append(adornments, Adornment{Mark: mark})
		}
	}
	return adornments[min(level, len(adornments))-1]
}

// columns is the width of text in a terminal, which an underline must reach.
func columns(text string) (n int) {
	for _, r := range text {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
		n++
	}
	return n
}

func (rst) rule() string { return "----" }

func (rst) line(pieces []piece) string {
	var out string
	for i, p := range pieces {
		text := rstPiece(p)
		// Inline markup counts only beside a space or punctuation.
		opens := p.kind != words && out != "" && !strings.ContainsAny(out[len(out)-1:], ` ([{<'"/-`) && !strings.HasSuffix(out, "“")
		closes := i > 0 && pieces[i-1].kind != words && !strings.ContainsAny(text[:1], ` )]}>'"/-.,:;!?`) && !strings.HasPrefix(text, "”")
		if opens || closes {
			out += `\ `
		}
		out += text
	}
	return strings.TrimSpace(out)
}

func rstPiece(p piece) string {
	text := rstSpecial().ReplaceAllStringFunc(p.text, func(s string) string {
		if len(s) > len("<!") {
			return s
		}
		return s[:len(s)-1] + `\` + s[len(s)-1:]
	})
	switch {
	case p.kind == code && !strings.Contains(p.text, "`"):
		return "``" + p.text + "``"
	case p.kind == emphasis:
		return "*" + text + "*"
	case p.kind == strong:
		return "**" + text + "**"
	case p.kind == link:
		return "`" + strings.TrimSpace(strings.ReplaceAll(text, "<", `\<`)+" <"+p.target+">") + "`__"
	}
	return text
}

func (rst) paragraph(line string) string {
	if rstOpener().MatchString(line) {
		line = `\` + line
	}
	if strings.HasSuffix(line, "::") {
		line = line[:len(line)-1] + `\:` // it would announce a literal block
	}
	return line
}

func (rst) quote(blocks string, afterList bool) string {
	if afterList {
		return "..\n\n" + indent(blocks, "    ") // an empty comment ends the list
	}
	return indent(blocks, "    ")
}

func (rst) item(ordered bool, _ int, blocks []string) string {
	marker := "- "
	if ordered {
		marker = "#. "
	}
	return marker + strings.TrimLeft(indent(strings.Join(blocks, "\n\n"), strings.Repeat(" ", len(marker))), " ")
}

func indent(text, by string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = by + line
		}
	}
	return strings.Join(lines, "\n")
}
