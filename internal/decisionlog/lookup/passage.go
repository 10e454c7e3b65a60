package lookup

import (
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

// passage is a heading, a paragraph, a list item or a table row, with its place.
type passage struct {
	record.Passage
	// firstLine is as it stands in the record, indentation included.
	firstLine string
	// rank is the same for all headings of one level, and differs between levels.
	rank string
	// under is the nearest heading above.
	under string
}

// cut splits a record, or one of its sections, into passages.
func cut(text string, markup adr.Markup) []passage {
	lines := strings.Split(text+"\n", "\n")
	var passages []passage
	under := ""
	for _, found := range record.Passages(text, markup) {
		p := passage{Passage: found, firstLine: strings.TrimRight(lines[found.Line-1], " \r"), under: under}
		switch {
		case p.Heading:
			p.rank, under = headingRank(p.firstLine, lines[p.Line]), p.Text
			passages = append(passages, p)
		case strings.HasPrefix(p.Text, "|"):
			passages = append(passages, tableRows(p, lines)...)
		case strings.Trim(p.Text, "*_") != strings.Trim(adr.SectionGap, "*"):
			passages = append(passages, p)
		}
	}
	return passages
}

// headingRank is a heading's run of signs, or else the sign that underlines it.
func headingRank(line, next string) string {
	if signs := line[:len(line)-len(strings.TrimLeft(line, "#="))]; signs != "" {
		return signs
	}
	return next[:min(len(next), 1)]
}

// tableRows makes an item of each row of a table, but for its header.
func tableRows(table passage, lines []string) []passage {
	var rows []passage
	for i := table.Line - 1; strings.HasPrefix(strings.TrimSpace(lines[i]), "|"); i++ {
		if strings.Trim(lines[i], "|-:= \r") == "" {
			rows = nil
			continue
		}
		row := table
		row.Line, row.firstLine, row.Item = i+1, strings.TrimSpace(lines[i]), true
		row.Text = prose.Flatten(strings.Trim(row.firstLine, "| "))
		rows = append(rows, row)
	}
	return rows
}

// in reports whether the passage stands in a section of its record.
func (p passage) in(section string) bool {
	return strings.Contains(section, strings.TrimSpace(p.firstLine)) || section != "" && strings.Contains(p.firstLine, section)
}

// leadsIn reports whether a text only introduces the list that follows it.
func leadsIn(text string) bool {
	text = strings.TrimRight(text, "*_ ")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "because") || strings.HasSuffix(text, ", but")
}

func sentences(text string) []string {
	var found []string
	for _, span := range prose.Sentences(text, prose.Span{End: len(text)}) {
		found = append(found, span.Of(text))
	}
	return found
}

// maxQuote is the length, in bytes, to which a quote is cut.
const maxQuote = 450

// opening returns as many of a text's first sentences as make a short quote.
func opening(text string) string {
	if len(text) <= maxQuote {
		return text
	}
	end := 0
	for _, span := range prose.Sentences(text, prose.Span{End: len(text)}) {
		if span.End <= maxQuote {
			end = span.End
		}
	}
	if end == 0 {
		return words.Shorten(text, maxQuote) + " …"
	}
	return text[:end]
}
