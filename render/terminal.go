package render

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"adrbot/internal/interview"
)

// current is the answer of a run that finds nothing new.
const current = "Decision log is current."

// Listing writes every candidate for a terminal, where nobody is answering.
func (p Page) Listing() string {
	rows := p.Where(counted)
	b := p.terminalRows(rows)
	b = append(b, p.terminalRest()...)
	b.add(p.suppression())
	if len(rows) > 0 {
		b.add("`adrbot interview` asks about these, and writes the records.")
	}
	return forTerminal(b.String())
}

func (p Page) terminalTable() string {
	b := p.terminalRows(p.tabled())
	b.add(p.unshown())
	if ready := p.Ready(); len(ready) > 0 {
		b.add(p.readyLabel(ready) + ": `/adr accept`")
	}
	b = slices.Concat(b, p.questions(false), p.terminalRest())
	b.add(p.footer()...)
	return forTerminal(b.String())
}

// terminalRows gives each row a few lines, since a terminal cannot wrap cells.
func (p Page) terminalRows(rows []*interview.Row) blocks {
	b := blocks{current}
	if len(rows) > 0 {
		b = blocks{p.headline()}
	}
	return slices.Concat(b, p.alerts(), mapped(rows, p.terminalRow))
}

func (p Page) terminalRest() blocks {
	var b blocks
	b.add(p.deferred())
	for _, list := range p.leftOut() {
		b.add(list.title, bullets(list.lines, maxListed))
	}
	return b
}

func (p Page) terminalRow(r *interview.Row) string {
	evidence := p.evidence(r.Found.Primary)
	if r.Found.Date != "" {
		evidence += " · " + string(r.Found.Date)
	}
	lines := []string{fmt.Sprintf("%3d  %s", r.Number, p.decision(r)), evidence, p.verdict(r)}
	if state := p.state(r); state != "" {
		lines = append(lines, state)
	}
	return strings.Join(lines, "\n     ")
}

// markup matches a code span, which is kept, or what only Markdown needs.
var markup = regexp.MustCompile("(`+[^`\n]+`+)|\\\\([[:punct:]])|\\*\\*|&[a-z]+;|\u200b")

// forTerminal takes the escapes and the bold out of our own Markdown.
func forTerminal(markdown string) string {
	return markup.ReplaceAllStringFunc(markdown, func(match string) string {
		switch match[0] {
		case '`':
			return strings.ReplaceAll(match, "\u200b", "")
		case '\\':
			return match[1:]
		case '&':
			return html.UnescapeString(match)
		}
		return ""
	})
}

// finish completes a text for where it will be read.
func (p Page) finish(b blocks) string {
	if p.terminal() {
		return forTerminal(b.String())
	}
	return b.fitted()
}
