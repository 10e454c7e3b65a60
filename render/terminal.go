package render

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"adrbot/internal/interview"
)

// current is the answer of a run that finds nothing new.
const current = "Decision log is current."

// terminalTable gives each row a few lines, since a terminal cannot wrap cells.
func (p Page) terminalTable() string {
	var b blocks
	if len(p.tabled()) == 0 {
		b.add(current)
	} else {
		b.add(p.headline())
	}
	b = append(b, p.alerts()...)
	for _, r := range p.tabled() {
		b.add(p.terminalRow(r))
	}
	b.add(p.unshown())
	if ready := p.Ready(); len(ready) > 0 {
		b.add(p.readyLabel(ready) + ": `/adr accept`")
	}
	b = append(b, p.questions(false)...)
	b.add(p.deferred())
	for _, list := range p.leftOut() {
		b.add(list.title, bullets(list.lines, maxListed))
	}
	b.add(p.footer()...)
	return forTerminal(b.String())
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
