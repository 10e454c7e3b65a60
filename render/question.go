package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/command"
	"adrbot/internal/interview"
	"adrbot/internal/mark"
	"adrbot/internal/prose"
)

// question is what a row still needs, and the ways to answer.
type question struct {
	ask     string
	because string
	quoted  string   // Markdown to show in a block quote
	typed   []string // commands that take text
	choices []choice // those that do not
}

type choice struct {
	label string
	verb  command.Verb
}

var (
	forgotten = choice{"I don't remember: log it without a reason", command.DontRemember}
	setAside  = []choice{{"Later", command.Later}, {"Not worth logging", command.Decline}}
)

func (p Page) question(r *interview.Row) question {
	n, view, lacks := r.Number, p.View(r), p.Lacks(r)
	title, why := say(view.Title, maxStatement), interview.Example(command.Why, n)
	over := fmt.Sprintf("`/adr set %d over <the alternative>`", n)
	var q question
	switch {
	case lacks&interview.LacksLog != 0:
		q.ask, q.because = title+": which log does it belong in?", "There are several: "+prose.Defuse(interview.Codes(p.Logs))+"."
		return question{ask: q.ask, because: q.because, typed: []string{fmt.Sprintf("`/adr set %d log <the folder>`", n)}}
	case lacks&interview.LacksWhyNow != 0:
		old := *view.Record
		q.ask = title + ": why did this change now?"
		q.because = fmt.Sprintf("It seems to replace %s, %s. If part of that still holds, say so with `/adr set %d decision <text>`.",
			p.record(old, ""), "“"+say(old.Title, maxStatement)+"”", n)
		q.typed = []string{code(fmt.Sprintf("/adr supersede %d %s <why it changed now>", n, old.Label))}
		q.choices = []choice{{"It is a separate decision", command.Distinct}}
	case lacks&interview.LacksAlternative != 0:
		q.ask, q.because = title+": what was the alternative?", "Every record names what lost."
		q.typed = []string{over}
		if lacks&interview.LacksReason != 0 {
			q.ask, q.because = title+": what was the alternative, and why did it lose?", "I could not find either written down."
			q.typed = append(q.typed, why)
		}
		q.choices = []choice{{"I don't remember one: list it in the ledger as below the bar", command.DontRemember}}
	case lacks&interview.LacksReason != 0:
		q.ask, q.because = whyQuestion(view), "I could not find the reason written down."
		q.typed, q.choices = []string{why}, []choice{forgotten}
	case lacks&interview.LacksApproval != 0:
		q.ask, q.because = title+": is this right?", ""
		q.typed, q.choices = []string{why}, []choice{{"Yes, log it", command.Accept}}
	default:
		q.ask, q.because = whyQuestion(view), "Only a commit message gives a reason. Is it the real one?"
		q.quoted = prose.Paragraphs(cut(view.Reasons[0].Quote.Text(), 1500))
		q.typed, q.choices = []string{why}, []choice{{"Yes, log it with this reason", command.Accept}, forgotten}
	}
	if r.Waiting.Any() {
		q.because = strings.TrimSpace(q.because + " " + plain(r.Waiting.By) + " suggests this, and it waits for someone with write access:")
		q.quoted = waiting(r.Waiting)
	}
	q.choices = append(q.choices, setAside...)
	return q
}

func whyQuestion(view adr.Candidate) string {
	if view.Claim.Chosen == "" || len(view.Claim.Rejected) == 0 {
		return say(view.Title, maxStatement) + ": why?"
	}
	return "Why " + say(view.Claim.Chosen+" over "+series(view.Claim.Rejected, "or"), maxStatement) + "?"
}

// waiting lists an author's edits for the writer who is to accept them.
func waiting(e interview.Edits) string {
	var parts blocks
	add := func(field, text string) {
		if text != "" {
			parts.add(prose.Paragraphs(field + ": " + cut(text, 1500)))
		}
	}
	add("Title", e.Title)
	add("Chosen", e.Chosen)
	add("Over", strings.Join(e.Over, "; "))
	add("Reason", e.Reason.Text())
	add("Context", e.Context.Text())
	add("Cost", e.Cost.Text())
	for _, name := range slices.Sorted(maps.Keys(e.Sections)) {
		add(capital(name), e.Sections[name].Text())
	}
	return parts.String()
}

// asked writes a question. Boxes work only in the table; elsewhere the choices
// are given as commands.
func (p Page) asked(r *interview.Row, boxes bool) string {
	q := p.question(r)
	var b blocks
	b.addf("**%d. %s** %s", r.Number, q.ask, q.because)
	if q.quoted != "" {
		b.add(prose.Quoted(prose.Defuse(q.quoted)))
	}
	reply := "Reply " + strings.Join(q.typed, " and ")
	switch {
	case len(q.choices) == 0:
		b.add(reply + ".")
	case boxes:
		b.add(reply+", or tick one:", "", boxList(r, q.choices))
	default:
		lines := []string{reply + ", or:", ""}
		for _, c := range q.choices {
			lines = append(lines, "- "+interview.Example(c.verb, r.Number)+": "+c.label)
		}
		b.add(lines...)
	}
	return b.String()
}

func boxList(r *interview.Row, choices []choice) string {
	lines := make([]string, len(choices))
	for i, c := range choices {
		lines[i] = mark.Box(c.label, interview.Example(c.verb, r.Number))
	}
	return strings.Join(lines, "\n")
}

// questions writes those that are due, and says how many follow.
func (p Page) questions(boxes bool) blocks {
	var b blocks
	now, later := p.Questions()
	for _, r := range now {
		b.add(p.asked(r, boxes))
	}
	if later > 0 {
		b.addf("%s as these are answered.", count(later, "more question follows", "more questions follow"))
	}
	return b
}
