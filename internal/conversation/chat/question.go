package chat

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/text/prose"
)

// question is what a row still needs, and the ways to answer.
type question struct {
	ask     string
	because string
	quoted  string   // Markdown to show in a block quote
	typed   []string // commands that take text
	choices []choice // those that do not
	after   string
}

type choice struct {
	label string
	verb  command.Verb
	args  string // what follows the row's number
}

// example is the command that makes the choice for a row.
func (c choice) example(r *interview.Row) string {
	if c.args == "" {
		return interview.Example(c.verb, r.Number)
	}
	return fmt.Sprintf("`/adr %s %d %s`", c.verb, r.Number, c.args)
}

// asTyped is the choice's line in a terminal: its command, and then its label.
func (c choice) asTyped(r *interview.Row) string {
	return fmt.Sprintf("%-22s  %s", strings.Trim(c.example(r), "`"), c.label)
}

// suggestions offers each sentence that may be the reason.
func (p Page) suggestions(r *interview.Row) []choice {
	var choices []choice
	for i, reason := range r.Lettered() {
		choices = append(choices, choice{p.lettered(i, reason.Quote, maxReason), command.Pick, interview.Letter(i)})
	}
	return choices
}

// maxSuggested keeps a question short once all of a description's sentences are lettered.
const maxSuggested = 6

// firstSuggestions are those that a question offers. A description's sentences may
// repeat the miner's, so they stand in only where it has none.
func (p Page) firstSuggestions(r *interview.Row) []choice {
	all := p.suggestions(r)
	return all[:cmp.Or(len(all)-len(r.Sentences), min(len(all), maxSuggested))]
}

// pickSeveral says how to pick more than one of some sentences, if there is more than one.
func pickSeveral(r *interview.Row, sentences []choice) string {
	if len(sentences) < 2 {
		return ""
	}
	return fmt.Sprintf("If several give a reason, name them all: `/adr pick %d %s,%s`.", r.Number, sentences[0].args, sentences[1].args)
}

var (
	forgotten    = choice{label: "I don't remember: log it without a reason", verb: command.DontRemember}
	notTheReason = choice{"No, that is not the reason", command.Pick, "none"}
	statusQuo    = choice{"The alternative was to leave things as they were", command.Set, "over leaving things as they were"}
	setAside     = []choice{{label: "Later", verb: command.Later}, {label: "Not worth logging", verb: command.Decline}}
)

func (p Page) question(r *interview.Row) question {
	n, view, lacks := r.Number, p.View(r), p.Lacks(r)
	title, why := p.title(view.Title), interview.Example(command.Why, n)
	var q question
	switch {
	case lacks&interview.LacksLog != 0:
		q.ask, q.because = title+": which log does it belong in?", "There are several: "+safeMarkdown(interview.Codes(p.Logs), 2*maxReason)+"."
		q.typed = []string{fmt.Sprintf("`/adr set %d log <the folder>`", n)}
		return q
	case lacks&interview.LacksWhyNow != 0:
		old := *view.Record
		q.ask = title + ": why did this change now?"
		q.because = fmt.Sprintf("It seems to replace %s, “%s”.", p.record(old, ""), p.title(old.Title))
		q.after = fmt.Sprintf("If part of %s still holds, add `/adr set %d decision <what holds>`.", plain(old.Label), n)
		q.typed = []string{code(fmt.Sprintf("/adr supersede %d %s <why it changed now>", n, old.Label))}
		q.choices = []choice{{label: "It is a separate decision", verb: command.Distinct}}
	case lacks&interview.LacksAlternative != 0:
		q = p.alternativeQuestion(r)
	case lacks&interview.LacksReason != 0:
		q.ask, q.because = p.whyQuestion(view), "I could not find the reason written down."
		if len(r.Lettered()) > 0 {
			q.because = "I am not sure that the reason is written down. Is it one of these?"
		}
		q.typed, q.choices = []string{why}, append(p.firstSuggestions(r), forgotten)
	case lacks&interview.LacksApproval != 0:
		q.ask = title + ": is this right?"
		q.typed, q.choices = []string{why}, []choice{{label: "Yes, log it", verb: command.Accept}}
	default:
		q.ask, q.because = p.whyQuestion(view), "A commit message says this. Is it the real reason?"
		q.quoted = p.reasonsToConfirm(r)
		q.typed, q.choices = []string{why}, []choice{{label: "Yes, log it with this reason", verb: command.Accept}, notTheReason, forgotten}
	}
	isInDoubt := lacks&(interview.LacksReason|interview.LacksConfirmation) != 0
	if isInDoubt && view.Primary.Origin.Place.IsChange() {
		q.after = fmt.Sprintf("To pick from all of its title and description: `/adr why %d see the description`", n)
	}
	if lacks&interview.LacksConfirmation != 0 && len(view.Reasons) > 1 && q.quoted != "" {
		q.after = strings.TrimSpace(fmt.Sprintf("If only some give the reason, name those: `/adr pick %d <letters>`. %s", n, q.after))
	}
	if lacks&interview.LacksReason != 0 && lacks&interview.LacksWhyNow == 0 {
		q.after = strings.TrimSpace(pickSeveral(r, p.firstSuggestions(r)) + " " + q.after)
	}
	if r.Waiting.Any() {
		q.because = strings.TrimSpace(q.because + " " + plain(r.Waiting.By) + " suggests this, and needs someone with write access to agree:")
		q.quoted = p.waiting(r.Waiting)
	}
	q.choices = append(q.choices, setAside...)
	return q
}

func setOver(r *interview.Row) string {
	return fmt.Sprintf("`/adr set %d over <the alternative>`", r.Number)
}

// alternativeQuestion asks what lost and, with it, for any reason that is missing or in doubt.
func (p Page) alternativeQuestion(r *interview.Row) question {
	view, lacks := p.View(r), p.Lacks(r)
	title := p.title(view.Title)
	q := question{ask: title + ": what was the alternative?", because: "Every record names one.", typed: []string{setOver(r)}}
	switch {
	case lacks&interview.LacksReason != 0:
		q.ask, q.because = title+": what was the alternative, and why did it lose?", "A record needs both, and I found neither."
		q.typed, q.choices = append(q.typed, interview.Example(command.Why, r.Number)), p.firstSuggestions(r)
		if len(q.choices) > 0 {
			q.because = "A record needs both. I found no alternative, and one of the lettered sentences may be the reason."
		}
	case lacks&interview.LacksConfirmation != 0:
		q.ask, q.because = title+": what was the alternative, and is this the reason?", "A record needs both. A commit message says:"
		q.quoted = p.reasonsToConfirm(r)
		q.choices = []choice{{label: "Yes, that is the reason", verb: command.Accept}, notTheReason}
	case r.Answer == nil:
		q.choices = []choice{{label: "Log it as soon as it has one", verb: command.Accept}}
	}
	if guess := r.Found.Reading.Guess; guess != "" {
		q.choices = append(q.choices, choice{"The alternative was " + plain(guess) + " (the model's guess)", command.Set, "over " + guess})
	}
	forgotten := choice{label: "I don't remember: without an alternative, no record, only a line in the ledger", verb: command.DontRemember}
	q.choices = append(q.choices, statusQuo, forgotten)
	return q
}

func (p Page) whyQuestion(view adr.Candidate) string {
	chosen, losers := view.Claim.Chosen, series(view.Claim.Rejected, "or")
	// "Over" joins two names. An action is asked about in the title's own words.
	if chosen == "" || losers == "" || strings.HasPrefix(strings.TrimPrefix(chosen, "not "), "to ") {
		return p.title(view.Title) + ": why?"
	}
	return "Why " + p.title(chosen+" over "+losers) + "?"
}

// reasonsToConfirm quotes all that a "yes" would log as the reason. Several are lettered, for `pick`.
func (p Page) reasonsToConfirm(r *interview.Row) string {
	reasons := p.View(r).Reasons
	if len(reasons) == 1 {
		return p.passage("", reasons[0].Quote.Text())
	}
	var b blocks
	for _, reason := range reasons {
		b.add(p.passage(letterLabel(r.LetterOf(reason)), reason.Quote.Text()))
	}
	return strings.TrimSpace(b.String())
}

// passage makes people's words safe as lines of a block quote.
func (p Page) passage(label, words string) string {
	if p.terminal() {
		return label + p.quote(words)
	}
	return prose.Defuse(prose.Paragraphs(label + cut(words, p.clip(interview.MaxSuggestion))))
}

// waiting lists an author's edits for the writer who is to accept them.
func (p Page) waiting(e interview.Edits) string {
	var parts blocks
	add := func(field, text string) {
		if text != "" {
			parts.add(p.passage(field+": ", text))
		}
	}
	add("Title", e.Title)
	add("Chosen", e.Chosen)
	add("Over", strings.Join(e.Over, "; "))
	add("Reason", e.Reason.Text())
	add("Context", e.Context.Text())
	add("Cost", e.Cost.Text())
	if e.Paths != nil {
		add("Paths", cmp.Or(interview.Codes(e.Paths), "none"))
	}
	for _, name := range slices.Sorted(maps.Keys(e.Sections)) {
		add(capital(name), e.Sections[name].Text())
	}
	return parts.String()
}

// questionWithBoxes writes a question for the table, with a tick box for each choice.
func (p Page) questionWithBoxes(r *interview.Row) string {
	q := p.question(r)
	var b blocks
	b.addf("#### %d. %s", r.Number, q.ask)
	how := "Reply " + strings.Join(q.typed, " and ") + ", or tick one:"
	switch {
	case len(q.choices) == 0:
		how = "Reply " + q.typed[0] + "."
	case q.choices[0].verb == command.Accept && p.Lacks(r)&interview.LacksAlternative == 0:
		how = "Tick one, or correct it with " + q.typed[0] + ":"
	}
	if q.quoted == "" {
		b.add(q.because + " " + how)
	} else {
		b = append(b, q.because, prose.Quoted(q.quoted), how)
	}
	b.add(boxList(r, q.choices))
	b.add(q.after, p.titleRequest(r))
	return b.String()
}

// questionWithCommands writes a question for a reply or a terminal, with its choices as commands.
func (p Page) questionWithCommands(r *interview.Row) string {
	return p.questionClosingWith(r, p.titleRequest(r))
}

// questionClosingWith is [Page.questionWithCommands] with another last line, which may be empty.
func (p Page) questionClosingWith(r *interview.Row, closing string) string {
	q := p.question(r)
	b := blocks{p.numbered(r, q.ask) + " " + q.because}
	if p.terminal() {
		b = append(b, p.terminalAnswers(r, q)...)
		b.add(closing)
		return strings.Join(b, "\n"+indent)
	}
	if q.quoted != "" {
		b.add(prose.Quoted(q.quoted))
	}
	if reply := "Reply " + strings.Join(q.typed, " and "); len(q.choices) == 0 {
		b.add(reply + ".")
	} else {
		b.add(reply+", or:", "", bullets(mapped(q.choices, func(c choice) string {
			return c.label + " (" + c.example(r) + ")"
		}), maxLines))
	}
	b.add(q.after, closing)
	return b.String()
}

// numbered starts a line about a row.
func (p Page) numbered(r *interview.Row, words string) string {
	return p.bold(fmt.Sprintf("%d. %s", r.Number, words))
}

func boxList(r *interview.Row, choices []choice) string {
	lines := make([]string, len(choices))
	for i, c := range choices {
		lines[i] = mark.Box(c.label, c.example(r))
	}
	return strings.Join(lines, "\n")
}

// questions writes those that are due, and says how many follow.
func (p Page) questions(write func(*interview.Row) string) blocks {
	var b blocks
	now, later := p.Questions()
	for _, r := range now {
		b.add(write(r))
	}
	switch {
	case later == 0:
	case p.terminal():
		b.addf("%s. `/adr this <row>` asks one.", count(later, "more row has a question", "more rows have questions"))
	default:
		b.addf("%s as these are answered. `/adr this <row>` asks one now.", count(later, "more question follows", "more questions follow"))
	}
	return b
}
