package layout

import (
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// Values gives a slot's text as safe Markdown, or "" when there is none.
type Values func(Slot) string

// row is a line with its placeholders filled.
type row struct {
	line
	text    string // without a heading's marks; a block makes it several lines
	dropped bool
}

var (
	listItem     = lazy.Regexp(`^\s*(?:[-+*]|\d+[.)]) +`)
	hyphenBullet = lazy.Regexp(`(?m)^([ >]*)- `)
)

// Fill writes a record, with line feeds for line ends.
func (l *Layout) Fill(values Values) (string, error) {
	rows := make([]row, len(l.lines))
	size := 0
	for i, ln := range l.lines {
		filled, kept := resolve(ln, values)
		size += sizeOf(filled)
		if size > prose.MaxBytes {
			return "", &Error{l.File, ln.number, "the record would be over the limit of 1 MiB for a document"}
		}
		rows[i] = row{line: ln}
		switch {
		case kept:
			rows[i].text = l.write(ln, filled)
		case ln.matter && l.Conventions.EmptyKeys[ln.key()] != "":
			rows[i].text = l.Conventions.EmptyKeys[ln.key()]
		default:
			rows[i].dropped = true
		}
	}
	dropEmptyHeadings(rows)
	padTables(rows)
	return l.join(rows), nil
}

func sizeOf(parts []part) (size int) {
	for _, p := range parts {
		size += len(p.text)
	}
	return size
}

// resolve gives each placeholder its text, and reports whether the line stays.
func resolve(ln line, values Values) (parts []part, kept bool) {
	parts = slices.Clone(ln.parts)
	title := slices.IndexFunc(parts, func(p part) bool { return p.slot.Field == Title })
	from := 0
	for i, p := range parts {
		if p.slot.Field == "" {
			continue
		}
		text := values(p.slot)
		if p.slot.Field == Date && i < title {
			text = strings.TrimSuffix(text, " "+adr.Approx)
		}
		switch numbering := p.slot.Field == Label || p.slot.Field == Number || p.slot.Field == Ordinal; {
		case text != "":
		case i < title && ln.level > 0:
			from = title // a dated log's titles have no number, nor what goes with one
		case numbering && title >= 0:
		case numbering || p.slot.Optional || ln.matter:
			return nil, false
		default:
			text = adr.SectionGap
		}
		parts[i].text = text
	}
	return parts[from:], true
}

func (l *Layout) write(ln line, parts []part) string {
	if ln.matter {
		return matterLine(parts)
	}
	style := l.Conventions.Style
	var block string
	if last := len(parts) - 1; last >= 0 && slices.Contains(blockFields, parts[last].slot.Field) {
		parts, block = parts[:last], parts[last].text
	}
	inTable := strings.HasPrefix(strings.TrimSpace(ln.literal()), "|")
	var text string
	for _, p := range parts {
		if p.slot.Field != "" {
			p.text = fit(p.text, inTable, ln.level == 0 && listItem().ReplaceAllString(text, "") == "")
			if l.Conventions.Native {
				p.text = style.Inline(p.text)
			}
		}
		text += p.text
	}
	switch {
	case l.Conventions.Native || ln.code:
	case ln.level > 0:
		text = style.Inline(text)
	default:
		text = style.Line(text)
	}
	if block == "" {
		return text
	}
	if l.Conventions.Bullet != "" {
		block = hyphenBullet().ReplaceAllString(block, "${1}"+l.Conventions.Bullet+" ")
	}
	return runIn(text, style.Blocks(block), opensWithWords(block))
}

// fit keeps a value from ending its cell or opening a block.
func fit(value string, inTable, startsLine bool) string {
	switch {
	case inTable:
		return prose.TableCell(value)
	case startsLine:
		return prose.Line(value)
	}
	return value
}

func opensWithWords(markdown string) bool {
	return !listItem().MatchString(markdown) && !strings.HasPrefix(markdown, ">")
}

// runIn puts a block after the label that shares its line, if there is one.
func runIn(label, block string, sameLine bool) string {
	indent := strings.Repeat(" ", len(listItem().FindString(label)))
	after := "\n" // what follows a quote or a list directly would join it
	if indent != "" {
		block, after = strings.ReplaceAll(block, "\n", "\n"+indent), ""
		block = strings.ReplaceAll(block, "\n"+indent+"\n", "\n\n")
	}
	switch {
	case strings.TrimSpace(label) == "":
		return "\n" + block + after
	case sameLine:
		return label + block + after
	}
	return strings.TrimRight(label, " ") + "\n\n" + indent + block + after
}

// dropEmptyHeadings drops each heading whose whole content was dropped.
func dropEmptyHeadings(rows []row) {
	for i := len(rows) - 1; i >= 0; i-- {
		if rows[i].level == 0 || rows[i].hasSlot() {
			continue
		}
		lost, left := false, false
		for _, r := range rows[i+1:] {
			if left || r.level > 0 && r.level <= rows[i].level || r.isRule() {
				break
			}
			lost, left = lost || r.dropped, !r.dropped && r.text != ""
		}
		rows[i].dropped = rows[i].dropped || lost && !left
	}
}

// padTables lines up the right edge of a table's rows with its delimiter row.
func padTables(rows []row) {
	width := 0
	for i, r := range rows {
		switch cells, closed := strings.CutSuffix(r.text, " |"); {
		case r.dropped:
		case !strings.HasPrefix(r.text, "|") || r.code:
			width = 0
		case strings.Trim(r.text, "|-: ") == "":
			width = len(r.text)
		case closed && r.hasSlot():
			rows[i].text = fmt.Sprintf("%-*s |", max(width-len(" |"), 0), cells)
		}
	}
}

func (ln line) isRule() bool {
	text := strings.TrimSpace(ln.literal())
	return !ln.code && !ln.matter && len(text) >= 3 && strings.Trim(text, "-*_") == ""
}

// join writes the rows that are left, with never two blank lines together.
func (l *Layout) join(rows []row) string {
	var lines []string
	for _, r := range rows {
		if r.dropped {
			continue
		}
		if r.level > 0 {
			r.text = l.Conventions.Style.Heading(r.level, r.text)
		}
		for text := range strings.SplitSeq(r.text, "\n") {
			if text != "" || r.code || len(lines) > 0 && lines[len(lines)-1] != "" {
				lines = append(lines, text)
			}
		}
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n") + "\n"
}
