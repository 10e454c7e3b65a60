package record

import (
	"html"
	"regexp"
	"strconv"
	"strings"

	"adrbot/internal/adr"
)

var (
	// inlinePart matches an escape, a code span, a link, an address, bold and italics.
	inlinePart = regexp.MustCompile("\\\\([[:punct:]])|``\\s?(.+?)\\s?``|`([^`]+)`" +
		`|!?\[((?:\\.|[^\[\]\\])*)\]\(([^\s()]+)\)|<(https?://[^\s<>]+)>` +
		`|\*\*((?:\\.|[^*\\])+)\*\*|\*([^\s*\\](?:\\.|[^*\\])*)\*`)
	backslashed = regexp.MustCompile(`\\([[:punct:]])`)

	rstSigns      = strings.NewReplacer(`\`, `\\`, "*", `\*`, "`", "\\`", "_", `\_`, "|", `\|`, "::", `:\:`)
	asciiDocSigns = regexp.MustCompile("[*_`#^~+{\\[\\]]|<<|::|;;|\\(\\(")

	rstLink      = regexp.MustCompile("`([^`<]+?)\\s*<([^`>]+)>`__?")
	asciiDocLink = regexp.MustCompile(`(?:link:|xref:|\b(https?:))([^\s\[]+)\[([^\]]*)\]`)
)

// fromMarkdown writes safe inline Markdown in another markup, in which it is as safe.
func fromMarkdown(text string, markup adr.Markup) string {
	if markup == adr.Markdown {
		return text
	}
	var out strings.Builder
	var plain string
	for text != "" {
		m := inlinePart.FindStringSubmatchIndex(text)
		if m == nil {
			break
		}
		group := func(n int) string { return text[max(m[2*n], 0):max(m[2*n+1], 0)] }
		plain += html.UnescapeString(text[:m[0]]) + group(1)
		if group(1) == "" {
			part := inline{code: group(2) + group(3), words: group(4) + group(6), target: group(5) + group(6), bold: group(7), italic: group(8)}
			out.WriteString(escape(plain, markup))
			out.WriteString(part.write(markup, out.String(), text[m[1]:]))
			plain = ""
		}
		text = text[m[1]:]
	}
	return out.String() + escape(plain+html.UnescapeString(text), markup)
}

// inline is one marked-up part of a line: a code span, a link, bold or italics.
type inline struct{ code, words, target, bold, italic string }

func (p inline) write(markup adr.Markup, before, after string) string {
	if markup == adr.AsciiDoc {
		return p.asciiDoc(before, after)
	}
	// reStructuredText sees markup only between spaces or punctuation.
	text := p.rst()
	if before != "" && !strings.ContainsAny(before[len(before)-1:], ` ("'-/:[`) && !strings.HasSuffix(before, "“") {
		text = `\ ` + text
	}
	if after != "" && !strings.ContainsAny(after[:1], ` )"'-/:.,;!?]`) && !strings.HasPrefix(after, "”") {
		text += `\ `
	}
	return text
}

func (p inline) rst() string {
	words := func(s string) string { return escape(strings.TrimSpace(unmarked(s)), adr.ReStructuredText) }
	switch {
	case p.target != "":
		return "`" + strings.ReplaceAll(words(p.words), "<", `\<`) + " <" + strings.NewReplacer("`", "%60", ">", "%3E").Replace(p.target) + ">`__"
	case p.bold != "":
		return "**" + words(p.bold) + "**"
	case p.italic != "":
		return "*" + words(p.italic) + "*"
	}
	return "``" + strings.TrimSpace(p.code) + "``"
}

func (p inline) asciiDoc(before, after string) string {
	sign, text := "`", p.code
	switch {
	case p.target != "":
		return "link:" + strings.NewReplacer("[", "%5B", "]", "%5D", "{", "%7B").Replace(p.target) + "[" + escape(unmarked(p.words), adr.AsciiDoc) + "]"
	case p.bold != "":
		sign, text = "*", unmarked(p.bold)
	case p.italic != "":
		sign, text = "_", unmarked(p.italic)
	}
	// Inside a word, AsciiDoc wants its signs doubled.
	if before != "" && !strings.ContainsAny(before[len(before)-1:], " (") || after != "" && !strings.ContainsAny(after[:1], " ).,;:!?") {
		sign += sign
	}
	return sign + escape(text, adr.AsciiDoc) + sign
}

// unmarked drops what cannot nest in the other markups.
func unmarked(markdown string) string { return Unescape(strings.ReplaceAll(markdown, "`", "")) }

// Unescape undoes Markdown's escapes, and keeps its code spans and emphasis.
func Unescape(markdown string) string {
	if !strings.ContainsAny(markdown, `\&`) {
		return markdown
	}
	return html.UnescapeString(backslashed.ReplaceAllString(markdown, "$1"))
}

func escape(text string, markup adr.Markup) string {
	if markup == adr.ReStructuredText {
		return rstSigns.Replace(text)
	}
	return asciiDocSigns.ReplaceAllStringFunc(text, func(sign string) string {
		return "&#" + strconv.Itoa(int(sign[0])) + ";" + sign[1:]
	})
}

// toMarkdown rewrites the links and code spans of another markup.
func toMarkdown(text string, markup adr.Markup) string {
	switch markup {
	case adr.ReStructuredText:
		return strings.ReplaceAll(rstLink.ReplaceAllString(text, "[$1]($2)"), "``", "`")
	case adr.AsciiDoc:
		return asciiDocLink.ReplaceAllString(text, "[$3]($1$2)")
	default:
		return text
	}
}
