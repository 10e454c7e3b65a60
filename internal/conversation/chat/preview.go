package chat

import (
	"fmt"
	"html"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/text/prose"
)

// foldedPreviews gives the table's previews, under one fold if they are many.
func (p Page) foldedPreviews(room int) blocks {
	const few = 3
	open := p.Open()
	previews := p.previews(open, room, true)
	if len(open) <= few {
		return previews
	}
	return blocks{fold("Preview the records, or answer them one by one", strings.TrimSpace(previews.String()))}
}

// previews folds each row's would-be record, for as long as there is room.
func (p Page) previews(rows []*interview.Row, room int, boxes bool) blocks {
	var b blocks
	for i, r := range rows {
		title := html.EscapeString(prose.Defuse(cut(prose.Plain(p.View(r).Title), 100)))
		text := fold(fmt.Sprintf("Preview %d: %s", r.Number, title), p.preview(r, boxes))
		room -= len(text) + len("\n\n")
		if room < 0 {
			b.addf("There is no room to preview %s.", rowList(interview.Numbers(rows[i:])))
			break
		}
		b.add(text)
	}
	return b
}

func (p Page) preview(r *interview.Row, boxes bool) string {
	b := p.previewText(r)
	if len(r.Found.Reasons) > 0 && len(r.Lettered()) > 0 {
		b.addf("Is a quoted reason wrong? %s keeps only the sentences that you name, and `/adr pick %d none` drops them all.", interview.Example(command.Pick, r.Number), r.Number)
		b.add(bullets(mapped(p.firstSuggestions(r), func(c choice) string { return c.label }), maxListed))
	}
	if boxes && p.Lacks(r) == 0 {
		b.add(boxList(r, append([]choice{{label: "Log it", verb: command.Accept}}, setAside...)))
	}
	return strings.TrimSpace(b.String())
}

// previewText shows what accepting a row would write.
func (p Page) previewText(r *interview.Row) blocks {
	var b blocks
	if view := p.View(r); view.Kind == adr.FollowUp {
		b.addf("A dated note at the end of %s, which otherwise stays as it is:", p.record(*view.Record, ""))
		for _, q := range view.Context {
			b.add(prose.Quoted(p.passage("", q.Text())))
		}
		return b
	}
	record, unfilled, err := p.Preview(r)
	record = strings.ReplaceAll(record, "\r\n", "\n")
	switch {
	case err != nil:
		b.add("This cannot be written yet: " + plain(err.Error()) + ".")
	case p.terminal():
		b.add(verbatim(record))
	default:
		b.add(prose.Quoted(prose.Defuse(record)))
	}
	if len(unfilled) > 0 {
		b.addf("Not stated: %s. To fill one in: %s.", prose.Defuse(interview.Codes(unfilled)), code(fmt.Sprintf("/adr set %d %s <text>", r.Number, unfilled[0])))
	}
	return b
}
