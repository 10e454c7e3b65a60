package chat

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/text/prose"
)

// OfferLost answers a tick on an offer that the conversation no longer holds.
const OfferLost = "I no longer have the words that this box would use, so nothing was logged. Please send them as a command; `/adr help` lists them."

// offers answers plain words with the commands that they could mean.
func (p Page) offers(offers []interview.Offer) blocks {
	var b blocks
	switch {
	case len(offers) == 0:
		b.add("I could not take that as an answer. I understand only commands, which `/adr help` lists.")
		if now, _ := p.Questions(); len(now) > 0 {
			b.add(p.questionWithCommands(now[0]))
		}
	case p.terminal():
		lines := mapped(offers, func(o interview.Offer) string { return indent + verbatim(prose.Flatten(o.Command)) })
		what := "this"
		if len(offers) > 1 {
			what = "one of these"
		}
		b.add("That is not a command, so nothing was logged. To use it, type "+what+":", strings.Join(lines, "\n"))
	default:
		lead := "Was that an answer for the decision log? Nothing is logged unless you tick the box."
		if len(offers) > 1 {
			lead = "Was that an answer for the decision log? Nothing is logged unless you tick a box."
		}
		b.add(lead)
		// One text that could answer several rows is shown once.
		texts := slices.Compact(mapped(offers, func(o interview.Offer) string { return p.offered(o).Text }))
		if len(texts) == 1 && texts[0] != "" {
			b.add(prose.Quoted(p.passage("", texts[0])))
		}
		b.add(mapped(offers, func(o interview.Offer) string { return mark.OfferBox(p.offerLabel(o, len(texts) > 1), o.ID) })...)
		b.add("A line that starts with `/adr` needs no tick. `/adr help` lists the commands.")
	}
	return b
}

// offered returns an offer's command as it would run.
func (p Page) offered(o interview.Offer) command.Command {
	return p.ReadNumber(command.Parse(o.Command)[0])
}

// offerLabel says what ticking an offer would do.
func (p Page) offerLabel(o interview.Offer, withText bool) string {
	cmd := p.offered(o)
	rows, err := p.RowsFor(cmd)
	text := "this"
	if withText {
		text = p.quote(cmd.Text)
	}
	if err != nil || cmd.PointsAtSource || cmd.Problem != "" {
		return "Run " + code(prose.Flatten(o.Command))
	}
	about := rowList(interview.Numbers(rows))
	if len(rows) == 1 {
		about += ", " + p.bold(p.title(p.View(rows[0]).Title))
	}
	switch {
	case cmd.Verb == command.Why:
		return fmt.Sprintf("Log %s, with %s as %s's reason", about, text, plain(o.By.Login))
	case cmd.Verb == command.Supersede:
		return fmt.Sprintf("Log %s, in place of record %s, with %s as why it changed", about, plain(cmd.Record), text)
	case cmd.Verb == command.Set && cmd.Word == "over":
		return fmt.Sprintf("Take %s as the alternative for %s", text, about)
	case cmd.Verb == command.Accept && cmd.Framework == "":
		return "Log " + about
	case cmd.Verb == command.DontRemember && p.Lacks(rows[0])&interview.LacksAlternative != 0:
		return "List " + about + " in the ledger, since no alternative is known"
	case cmd.Verb == command.DontRemember:
		return "Log " + about + ", and say that the reason is not known"
	case cmd.Verb == command.Later:
		return "Put off " + about
	case cmd.Verb == command.Decline:
		return "Do not log " + about
	}
	return "Run " + code(prose.Flatten(o.Command))
}

// suggested lists some of a row's lettered sentences, for a person who pointed at its source.
func (p Page) suggested(r *interview.Row, letters []int) blocks {
	all := p.suggestions(r)
	if len(letters) == 0 || slices.Max(letters) >= len(all) { // the source has changed since
		return blocks{p.questionWithCommands(r)}
	}
	choices := mapped(letters, func(i int) choice { return all[i] })
	why := interview.Example(command.Why, r.Number)
	lead := p.numbered(r, p.title(p.View(r).Title)) + " · A record quotes the reason itself. Which sentences give it?"
	after := pickSeveral(r, choices) + " For your own words, send " + why + "."
	if len(all) >= interview.MaxLettered {
		after += " A later sentence that you send that way is quoted too."
	}
	if p.noAlternative(r) != "" {
		after += " The record also needs " + setOver(r) + "."
	}
	if p.terminal() {
		lines := p.terminalAnswers(r, question{choices: choices, after: strings.TrimSpace(after)})
		return blocks{indented(lead, lines)}
	}
	var b blocks
	b.add(lead)
	b.add(boxList(r, choices))
	b.add(after)
	return b
}

// minQuotedWords keeps a few common words from passing for part of a question.
const minQuotedWords = 3

// QuotedRows finds the open rows whose questions some quoted text repeats.
// QuotesBot is also true for a quote of the table that singles out no row.
func (p Page) QuotedRows(quoted string) (rows []*interview.Row, quotesBot bool) {
	quoted = bareWords(quoted)
	if len(strings.Fields(quoted)) < minQuotedWords {
		return nil, false
	}
	repeats := func(ours string) bool {
		ours = bareWords(ours)
		return ours != "" && (strings.Contains(quoted, ours) || strings.Contains(ours, quoted))
	}
	quotesBot = strings.Contains(quoted, bareWords("Decision candidates")) || strings.Contains(quoted, bareWords("with a stated reason"))
	for _, r := range p.Open() {
		if p.Lacks(r) == 0 {
			continue
		}
		q := p.question(r)
		quotesBot = quotesBot || repeats(q.because)
		// A quote of the title alone does not count, since people also quote it from each other.
		onlyTitle := strings.Contains(bareWords(p.View(r).Title), quoted)
		if repeats(q.ask) && !onlyTitle || strings.Contains(quoted, bareWords(fmt.Sprintf("adr why %d the reason", r.Number))) {
			rows = append(rows, r)
		}
	}
	return rows, quotesBot || len(rows) > 0
}

// bareWords reduces text to its words in lower case, each between spaces.
func bareWords(text string) string {
	text = strings.ToLower(strings.ReplaceAll(text, "\u200b", ""))
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return ""
	}
	return " " + strings.Join(words, " ") + " "
}

// joinOffers puts the offers for all of a comment's guesses in one outcome, at the end.
func joinOffers(outcomes []interview.Outcome) []interview.Outcome {
	var others []interview.Outcome
	var joined interview.Outcome
	for _, o := range outcomes {
		if o.Guessed {
			joined.Guessed, joined.Offers = true, slices.Compact(append(joined.Offers, o.Offers...))
		} else {
			others = append(others, o)
		}
	}
	if !joined.Guessed {
		return outcomes
	}
	return append(others, joined)
}
