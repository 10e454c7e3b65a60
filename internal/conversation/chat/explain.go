package chat

import (
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/mining/reading"
	"adrbot/internal/text/prose"
)

// Explanation says in plain words, for a terminal, why each unit was or was not
// raised. Compared is what became of them once they were compared with the log.
func Explanation(units []*reading.Unit, compared adr.Findings) string {
	var b blocks
	for _, u := range units {
		for _, r := range u.Readings {
			b.add(explain(u, r, compared)...)
		}
	}
	return forTerminal(b.String())
}

func explain(u *reading.Unit, r reading.Reading, compared adr.Findings) []string {
	var p Page
	c := u.Candidate(r)
	lines := []string{p.evidence(c.Primary) + "  " + p.title(c.Statement()), outcomeOf(u, r, c, compared)}
	if r.ByModel {
		lines = append(lines, fmt.Sprintf("The model %s judged it, and it scores %s. The built-in reader ranks it within that verdict.", plain(r.Reader), score(r.Score)))
	} else {
		lines = append(lines, fmt.Sprintf("It scores %s with the reader %s; %s is possible, and %s sure.", score(r.Score), plain(r.Reader), score(u.PossibleFrom), score(u.SureFrom)))
	}
	for _, side := range []struct {
		lead string
		sign int
	}{{"For it: ", 1}, {"Against it: ", -1}} {
		if said := influences(r.Signals, side.sign); said != "" {
			lines = append(lines, side.lead+said+".")
		}
	}
	for i, reason := range (&interview.Row{Found: c}).Lettered() {
		lead := "Perhaps its reason: "
		if i < len(c.Reasons) {
			lead = "Its reason: "
		}
		lines = append(lines, lead+p.lettered(i, reason.Quote, maxReason))
	}
	return []string{strings.Join(lines, "\n"+indent)}
}

func score(thousandths int) string { return fmt.Sprintf("%.2f", float64(thousandths)/1000) }

// outcomeOf says what became of a reading, and the one thing that decided it.
func outcomeOf(u *reading.Unit, r reading.Reading, c adr.Candidate, compared adr.Findings) string {
	i := slices.IndexFunc(compared.Dropped, func(d adr.Dropped) bool { return d.Candidate.Key() == c.Key() })
	switch {
	case i >= 0 && compared.Dropped[i].InLedger:
		return fmt.Sprintf("Not raised: the ledger lists it as %s.", compared.Dropped[i].Class)
	case i >= 0:
		return "Not raised: " + plain(compared.Dropped[i].Note) + "."
	case r.Level == reading.Neither && r.Note != "":
		return "Not raised: " + plain(r.Note) + "."
	case r.Level == reading.Neither:
		return "Not raised: it scores too low."
	case r.Overruled != "":
		return "Raised, whatever its score: " + plain(r.Overruled) + "."
	case r.Level == reading.Sure:
		return "Raised."
	case u.Planned:
		return "Not raised: it is a plan, and only possibly a decision."
	}
	return "Listed as possibly a decision."
}

// influences names what moved a score one way, the strongest first.
func influences(signals []adr.Signal, sign int) string {
	var said []string
	for _, s := range signals {
		switch {
		case s.Weight*sign <= 0:
		case s.Evidence == "":
			said = append(said, plain(s.Rule))
		default:
			said = append(said, plain(s.Rule+" ("+s.Evidence+")"))
		}
	}
	return strings.Join(said, "; ")
}

// Prompts shows, for a terminal, what a model would be sent. NotSent says why, if that is nothing.
func Prompts(questions []reading.Question, notSent string) string {
	if len(questions) == 0 {
		return forTerminal("Nothing would be sent: " + notSent + ".\n")
	}
	text := "--- The instructions, sent with each call ---\n" + questions[0].Instructions
	text += "\n--- The schema of the reply ---\n" + string(questions[0].Schema) + "\n"
	for i, q := range questions {
		text += fmt.Sprintf("--- Call %d of %d ---\n%s", i+1, len(questions), q.Text)
	}
	return prose.ForTerminal(text)
}
