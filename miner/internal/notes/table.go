package notes

import (
	"slices"

	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/passage"
)

// columns says what each column of a table holds. They may come in any order.
type columns struct {
	sections      []passage.Section
	subject, date int // -1 when there is none
	// instead holds what to do in place of the first column's thing, or is -1.
	instead int
	// outcome says what became of each decision, or is -1.
	outcome int
}

var (
	subjectColumns  = words.NewSet("area topic subject question concern component layer aspect category item task issue")
	decisionColumns = words.NewSet("decision choice chosen selected what answer technology pick")
	givenUp         = words.NewSet("retired superseded reverted reversed replaced abandoned obsolete dropped withdrawn cancelled canceled")
	counters        = words.NewSet("id no nr ref phase plan by who when")
)

func (r *reader) columnsOf(table *prose.Block) columns {
	c := columns{subject: -1, date: -1, instead: -1, outcome: -1}
	for i, cell := range table.Children[0].Children {
		label := passage.Label(cell.Span.Of(r.text))
		section := passage.SectionOf(label)
		switch {
		case label == "date":
			c.date = i
		case i > 0 && (label == "outcome" || label == "status"):
			c.outcome = i
		case i > 0 && insteadColumn().MatchString(label):
			c.instead = i
		case label == "" || counters[label] || whyWantedColumn().MatchString(label):
			section = passage.Aside
		case subjectColumns[label] && c.subject < 0:
			c.subject, section = i, passage.Aside
		case section == passage.Unlabelled && decisionColumns.Find(label) != "":
			section = passage.Decision
		}
		// Beside a "Choice", a "Decision" column holds the question.
		if earlier := slices.Index(c.sections, passage.Decision); earlier >= 0 && section == passage.Decision {
			if words.First(label) == "decision" {
				c.subject, section = i, passage.Aside
			} else {
				c.subject, c.sections[earlier] = earlier, passage.Aside
			}
		}
		c.sections = append(c.sections, section)
	}
	return c
}

// rows makes an item of each row of a table of decisions.
func (r *reader) rows(heading string, table *prose.Block) []item {
	c := r.columnsOf(table)
	decisionColumn := slices.ContainsFunc(table.Children[0].Children, func(cell *prose.Block) bool {
		return passage.Label(cell.Span.Of(r.text)) == "decision"
	})
	// A table's first column may refuse things, whatever the heading above says.
	if first := table.Children[0].Children[0].Span.Of(r.text); refuses(first) {
		heading = words.Clean(first)
	}
	if refuses(heading) && !decisionColumn {
		c.subject, c.sections[0] = -1, passage.Decision
	}
	if !slices.Contains(c.sections, passage.Decision) {
		if i := slices.Index(c.sections, passage.Unlabelled); i >= 0 {
			c.sections[i] = passage.Decision
		}
	}
	var items []item
	for _, row := range table.Children[1:] {
		it := item{heading: heading, whole: row.Lines.Trim(r.text), shape: tableRow, decisionColumn: decisionColumn}
		if c.instead >= 0 && c.instead < len(row.Children) && refuses(heading) {
			it.instead = clean(r.text, row.Children[c.instead].Span)
		}
		if c.outcome >= 0 && c.outcome < len(row.Children) {
			it.givenUp = givenUp[words.First(row.Children[c.outcome].Span.Of(r.text))]
		}
		it.sentences = r.cells(row, c.sections)
		if c.subject >= 0 && c.subject < len(row.Children) {
			it.name = row.Children[c.subject].Span
		}
		if c.date >= 0 && c.date < len(row.Children) {
			it.date = dateIn(row.Children[c.date].Span.Of(r.text))
		}
		if it.has(passage.Decision) {
			items = append(items, it)
		}
	}
	return items
}

// cells returns a row's sentences. The statement comes first, wherever its column stands.
func (r *reader) cells(row *prose.Block, sections []passage.Section) []passage.Sentence {
	var sentences []passage.Sentence
	for _, first := range []bool{true, false} {
		for i, cell := range row.Children[:min(len(row.Children), len(sections))] {
			if (sections[i] == passage.Decision) == first {
				sentences = append(sentences, renumbered(r.passages.ReadSpan(cell.Span, sections[i]), sentences)...)
			}
		}
	}
	return sentences
}
