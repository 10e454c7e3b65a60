package document

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// field is a labelled value at the top of a record, in inline Markdown.
type field struct{ label, value string }

// labelled matches "Label: value", with the label in bold or not.
var labelled = lazy.Regexp(`(?s)^[*_]{0,2}(\pL[\pL\d /()-]{0,28}?)(?:[*_]{0,2}(?::(?:\s+|$)|：)|[:：][*_]{2})\s*(.*)$`)

// liftFields takes the title and the labelled values off the top of a record.
// The page shows the title, the status and the date itself, so it returns only
// the values that say something more, and the rest of the text.
func liftFields(r adr.Record, fields []field, doc *prose.Document) ([]field, string) {
	var rest strings.Builder
	from, blocks := 0, doc.Blocks
	drop := func(count int) {
		for _, b := range blocks[:count] {
			rest.WriteString(doc.Text[from:max(from, b.Lines.Start)])
			from = max(from, b.Lines.End)
		}
		blocks = blocks[count:]
	}
	titled := false
	for len(blocks) > 0 {
		b := blocks[0]
		found := fieldsOf(b, doc.Text)
		switch {
		case b.Kind == prose.Heading && !titled && isTitle(r, b, doc.Text):
			titled = true
			drop(1)
		case b.Kind == prose.Rule:
			drop(1)
		case opensWithBriefStatus(blocks, doc.Text):
			fields = append(fields, field{b.Span.Of(doc.Text), blocks[1].Span.Of(doc.Text)})
			drop(2)
		case b.Kind == prose.Heading:
			blocks = nil
		case len(found) > 0:
			fields = append(fields, found...)
			drop(1)
		default:
			blocks = blocks[1:]
		}
	}
	rest.WriteString(doc.Text[from:])
	return slices.DeleteFunc(fields, func(f field) bool { return f.saysNothingNew(r) }), rest.String()
}

func isTitle(r adr.Record, heading *prose.Block, text string) bool {
	return strings.Contains(prose.Plain(heading.Span.Of(text)), prose.Plain(r.Title))
}

// opensWithBriefStatus reports whether some blocks open with a Status section of one line.
func opensWithBriefStatus(blocks []*prose.Block, text string) bool {
	isShortSection := len(blocks) > 2 && blocks[0].Kind == prose.Heading && blocks[1].Kind == prose.Paragraph && blocks[2].Kind == prose.Heading
	if !isShortSection {
		return false
	}
	return record.LabelTopic(blocks[0].Span.Of(text)) == record.OnStatus && !strings.Contains(blocks[1].Span.Of(text), "\n")
}

// fieldsOf reads a block that is made of fields alone. It returns none for any other.
func fieldsOf(b *prose.Block, text string) []field {
	var lines []string
	switch b.Kind {
	case prose.Table:
		return ifAnyIsKnown(fieldsInTable(b, text))
	case prose.Paragraph:
		lines = strings.Split(b.Span.Of(text), "\n")
	case prose.List:
		for _, item := range b.Children {
			if len(item.Children) != 1 || item.Children[0].Kind != prose.Paragraph {
				return nil
			}
			lines = append(lines, item.Span.Of(text))
		}
	default:
	}
	var fields []field
	for _, line := range lines {
		m := labelled().FindStringSubmatch(strings.TrimSpace(line))
		switch {
		case m != nil:
			fields = append(fields, field{m[1], strings.TrimSuffix(m[2], `\`)})
		case b.Kind == prose.Paragraph && len(fields) > 0:
			fields[len(fields)-1].value += " " + line
		default:
			return nil
		}
	}
	return ifAnyIsKnown(fields)
}

// ifAnyIsKnown tells a record's header from prose that happens to have colons.
func ifAnyIsKnown(fields []field) []field {
	known := false
	for _, f := range fields {
		topic := record.LabelTopic(f.label)
		if topic >= record.OnContext {
			return nil // the argument itself is written under labels
		}
		known = known || topic >= record.OnTitle
	}
	if !known {
		return nil
	}
	return fields
}

func fieldsInTable(table *prose.Block, text string) []field {
	var fields []field
	for i, row := range table.Children {
		if len(row.Children) != 2 {
			return nil
		}
		label := strings.TrimRight(prose.Plain(row.Children[0].Span.Of(text)), ":：")
		topic := record.LabelTopic(label)
		isColumnName := i == 0 && (topic < record.OnTitle || topic == record.OnMetadata)
		if !isColumnName {
			fields = append(fields, field{prose.Literal(label), strings.ReplaceAll(row.Children[1].Span.Of(text), `\|`, "|")})
		}
	}
	return fields
}

func (f field) saysNothingNew(r adr.Record) bool {
	value := prose.Plain(f.value)
	if value == "" {
		return true
	}
	switch record.LabelTopic(f.label) {
	case record.OnTitle:
		return strings.HasSuffix(value, prose.Plain(r.Title))
	case record.OnStatus:
		value = strings.TrimSuffix(value, ".")
		if len(r.SupersededBy) == 1 && strings.EqualFold(value, "superseded by "+r.SupersededBy[0].Label) {
			return r.Status == adr.Superseded
		}
		return strings.EqualFold(value, string(r.Status)) || value == r.StatusWords
	case record.OnDate:
		return value == string(r.Date)
	case record.OnSupersedes, record.OnSupersededBy:
		return strings.EqualFold(value, "n/a") || record.IsEmptyValue(value)
	default:
		return false
	}
}

// fieldTable writes fields as a table, so that their links resolve like any others.
func fieldTable(fields []field) string {
	if len(fields) == 0 {
		return ""
	}
	rows := [][]string{{"", ""}}
	for _, f := range fields {
		rows = append(rows, []string{f.label, f.value})
	}
	return table(rows)
}

// table writes rows of inline Markdown, the first of which is the header.
func table(rows [][]string) string {
	columns := 1
	for _, row := range rows {
		columns = max(columns, len(row))
	}
	var out strings.Builder
	for i, row := range rows {
		for _, cell := range row {
			out.WriteString("| " + strings.ReplaceAll(prose.Flatten(cell), "|", `\|`) + " ")
		}
		if i == 0 {
			out.WriteString(strings.Repeat("| ", columns-len(row)) + "|\n" + strings.Repeat("|---", columns))
		}
		out.WriteString("|\n")
	}
	return out.String() + "\n"
}
