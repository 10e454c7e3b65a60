package lookup

import (
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/files"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

const pastedBullet = `[` + prose.BulletSigns + `]\s*`

var (
	// appliesTo matches the label as a field, a table's cell or a heading, in any markup.
	appliesTo = lazy.Regexp(`(?i)^(?:[-*+|] +|` + pastedBullet + `|[#=]+ +|:)?[*_]*applies[ _-]?to[*_]* *(?:[:=|]+[*_]*(?: |$)|$)`)
	pathsKey  = lazy.Regexp(`^paths *[:=]`)
	listItem  = lazy.Regexp(`^\s*(?:[-*+]+ |` + pastedBullet + `)`)
	codeSpan  = lazy.Regexp("`+\\+?([^`]+?)\\+?`+")
	// bareValue is a value in quotation marks, or a word. A glob's braces may hold commas.
	bareValue = lazy.Regexp(`"([^"]+)"|'([^']+)'|((?:\{[^{}]*\}|[^\s,;|\[\]"'])+)`)

	windowsSeparator = lazy.Regexp(`\\[\pL\d]`)
)

// declared returns the paths under a record's "Applies to" field or "paths" key.
// Words that are no path, as in "Applies to: all services", are left out.
func (c *Catalog) declared(r *Record) []string {
	value := r.appliesTo()
	if value == "" {
		return nil
	}
	values := codeSpan().FindAllStringSubmatch(value, -1)
	isCode := values != nil
	if !isCode {
		values = bareValue().FindAllStringSubmatch(value, -1)
	}
	isProse := !isCode && slices.ContainsFunc(values, func(m []string) bool { return words.Function[strings.ToLower(m[0])] && m[0] != "and" })
	var paths []string
	for _, m := range values {
		written := withSlashes(strings.Join(m[1:], ""))
		if !isCode {
			written = strings.ReplaceAll(strings.TrimSuffix(written, "."), `\`, "")
		}
		name := path.Clean(strings.TrimPrefix(written, "/"))
		isFolder := len(files.Under(c.tree, name)) > 0
		_, isFile := files.Lookup(c.tree, name)
		exists := isFolder || isFile
		isPath := isCode || !isProse && exists || strings.ContainsAny(written, "/*.")
		if !isPath || strings.HasPrefix(name, "..") || strings.Contains(written, "://") {
			continue
		}
		if isFolder || strings.HasSuffix(written, "/") {
			name += "/"
		}
		if !slices.Contains(paths, name) {
			paths = append(paths, name)
		}
	}
	return paths
}

// withSlashes rewrites a path that was typed as on Windows. A backslash before a letter
// or a digit shows that it was, since neither Markdown nor a glob needs to escape those.
func withSlashes(written string) string {
	if !windowsSeparator().MatchString(written) {
		return written
	}
	return strings.ReplaceAll(written, `\`, "/")
}

// declaration returns the value of the field, with any list that stands under it.
// Quotes, code blocks and comments declare nothing.
func declaration(text string, language adr.Markup) string {
	if !strings.Contains(text, "pplies") && !strings.Contains(text, "PPLIES") && !strings.Contains(text, "\npaths") {
		return ""
	}
	page := markup.Scan(text, language)
	for i, l := range page.Lines {
		if l.Kind == markup.CodeLine || l.Kind == markup.CommentLine || l.Kind == markup.QuotedLine {
			continue
		}
		line := strings.TrimRight(l.Of(text), " ")
		label := appliesTo().FindString(line)
		if label == "" && page.Is(i, markup.MatterLine) {
			label = pathsKey().FindString(line)
		}
		if label != "" {
			value, _, _ := strings.Cut(line[len(label):], " #")
			return withContinuation(value, line, strings.Split(text[l.End:], "\n")[1:])
		}
	}
	return ""
}

// withContinuation adds the lines on which a field's value goes on.
func withContinuation(value, labelLine string, below []string) string {
	isHeading := !strings.ContainsAny(labelLine, ":|") && !strings.Contains(labelLine, " = ")
	takesList := strings.TrimSpace(value) == "" && !listItem().MatchString(labelLine)
	for _, line := range below {
		text, sofar := strings.TrimSpace(line), strings.TrimSpace(value)
		if sofar == "" && (text == "" || isHeading && strings.Trim(text, text[:1]) == "") {
			continue // a blank line, or the heading's underline
		}
		isOpen := strings.HasSuffix(sofar, ",") || strings.HasSuffix(sofar, "[") || isHeading && sofar == ""
		isIndented := text != "" && (line[0] == ' ' || line[0] == '\t')
		isListed := takesList && listItem().MatchString(line)
		if !isOpen && !isIndented && !isListed {
			break
		}
		text, _, _ = strings.Cut(line[len(listItem().FindString(line)):], " #")
		value += " " + text
	}
	return value
}
