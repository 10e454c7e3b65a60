package chat

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"adrbot/internal/conversation/interview"
)

// current is the answer of a run that finds nothing new.
const current = "Decision log is current."

// indent lines up with the text after a row's number.
const indent = "     "

// indented puts some lines under a lead.
func indented(lead string, lines []string) string {
	return lead + "\n" + indent + strings.Join(lines, "\n"+indent)
}

// Listing writes every candidate for a terminal, where nobody is answering.
func (p Page) Listing() string {
	p.listing = true
	rows := p.Where(isCandidate)
	b := p.terminalRows(rows)
	b = append(b, p.terminalRest()...)
	b.add(p.suppression())
	if len(rows) > 0 {
		b.add("`adrbot interview` asks about these, and writes the records.")
	}
	return forTerminal(b.String())
}

func (p Page) terminalTable() string {
	b := p.terminalRows(p.tableRows())
	b.add(p.unshown())
	if ready := p.Ready(); len(ready) > 0 {
		b.add(readyLabel(ready) + ": `/adr accept`")
	}
	b.add(p.wordingNotice())
	b.add(p.titleRequests())
	b.add(p.costNotice())
	b = slices.Concat(b, p.questions(p.questionWithCommands), p.terminalRest())
	b.add(p.footer()...)
	return forTerminal(b.String())
}

// terminalRows gives each row a few lines, since a terminal cannot wrap cells.
func (p Page) terminalRows(rows []*interview.Row) blocks {
	b := blocks{p.nothingFound()}
	if len(rows) > 0 {
		b = blocks{p.headline()}
	}
	return slices.Concat(b, p.alerts(), mapped(rows, p.terminalRow))
}

func (p Page) terminalRest() blocks {
	var b blocks
	b.add(p.possible())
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
	lines := blocks{fmt.Sprintf("%3d  %s", r.Number, p.decision(r)), evidence, p.verdict(r)}
	lines.add(p.noAlternative(r))
	lines.add(p.state(r))
	return strings.Join(lines, "\n"+indent)
}

// terminalAnswers gives the lines under a question: what it quotes, and its
// answers as they are typed.
func (p Page) terminalAnswers(r *interview.Row, q question) []string {
	var lines blocks
	for quote := range strings.Lines(q.quoted) {
		lines.add(quote)
	}
	for _, typed := range q.typed {
		lines.add(strings.Trim(typed, "`"))
	}
	for _, c := range q.choices {
		lines.add(c.asTyped(r))
	}
	lines.add(q.after)
	return lines
}

// markup matches a code span, which is kept, or what only Markdown needs.
var markup = regexp.MustCompile("(`+[^`\n]+`+)|\\\\[[:punct:]\u200b]|&[a-z]+;|\u200b")

// forTerminal takes the escapes out of our own Markdown.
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

// verbatim escapes text so that forTerminal gives it back, less the control
// characters that a terminal would obey.
func verbatim(text string) string {
	var out strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\\`&\u200b", r) {
			out.WriteByte('\\')
		}
		if r == '\n' || r == '\t' || !unicode.IsControl(r) {
			out.WriteRune(r)
		}
	}
	return out.String()
}
