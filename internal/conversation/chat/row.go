package chat

import (
	"fmt"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
)

// decision is what a row proposes.
func (p Page) decision(r *interview.Row) string {
	view := p.View(r)
	text := p.predecessorMark(r) + p.title(view.Statement())
	switch view.Kind {
	case adr.Supersession:
		if r.Answer == nil || r.Answer.Record == nil {
			text += " · would supersede " + p.record(*view.Record, "")
		}
	case adr.FollowUp:
		text = fmt.Sprintf("Follow-up to %s (%s): %s", p.record(*view.Record, ""), view.Trigger, text)
	case adr.Decision:
	}
	if members := p.Members(r); len(members) > 0 {
		text += " · with " + rowList(interview.Numbers(members))
	}
	return text
}

func (p Page) evidence(c adr.Citation) string {
	o := c.Origin
	switch {
	case o.Place == adr.InAnswer && p.terminal():
		return "given by " + plain(o.Author)
	case o.Place == adr.InAnswer:
		return "[comment](" + p.links().URL(o) + ") by " + plain(o.Author)
	case o.Place == adr.InFile && p.terminal() && c.Lines[0] > 0:
		return fmt.Sprintf("%s:%d", plain(o.Path), c.Lines[0])
	case o.Place == adr.InFile && p.terminal():
		return plain(o.Path)
	case o.Place == adr.InFile:
		// The last part is enough to know it by, and keeps the column narrow.
		short := p.links().Short(c)
		return "[" + plain(cut(o.Path[strings.LastIndexByte(o.Path, '/')+1:], 40)) + short[strings.LastIndex(short, "]("):]
	}
	return p.links().Cite(c)
}

// noAlternative warns, before a row is answered, that its record would need an alternative.
func (p Page) noAlternative(r *interview.Row) string {
	if p.Lacks(r)&(interview.LacksAlternative|interview.LacksWhyNow) != interview.LacksAlternative || r.Answer != nil && !r.Open() {
		return ""
	}
	return "NO ALTERNATIVE named, and a record needs one"
}

// verdict says whether a row's reason is known, and quotes it.
func (p Page) verdict(r *interview.Row) string { return p.verdictWithin(r, maxReason) }

// verdictWithin cuts the first reason to some characters.
func (p Page) verdictWithin(r *interview.Row, limit int) string {
	view := p.View(r)
	if view.Kind == adr.FollowUp && len(view.Context) > 0 {
		if view.Context[0].IsFact() {
			return safeMarkdown(view.Context[0].Text(), p.clip(maxReason))
		}
		return p.quote(view.Context[0].Text())
	}
	if len(view.Reasons) == 0 {
		return "NOT STATED"
	}
	reason := view.Reasons[0].Quote
	label := strings.ToUpper(string(view.Why()))
	switch {
	case reason.Equal(r.Waiting.Reason):
		label = "SUGGESTED by " + plain(reason.Origin().Author)
	case reason.IsAnswer():
		label += " by " + plain(reason.Origin().Author)
	case view.Why() == adr.Unconfirmed && r.Answer != nil && r.Answer.Class == "":
		label = "CONFIRMED"
	}
	if len(view.Reasons) == 1 {
		return label + ": " + p.quoteWithin(reason.Text(), limit)
	}
	// Several are lettered, so that `pick` can drop a wrong one.
	var quotes []string
	for _, one := range view.Reasons[:min(len(view.Reasons), maxReasonsShown)] {
		quotes, limit = append(quotes, p.lettered(r.LetterOf(one), one.Quote, limit)), min(limit, maxOtherReason)
	}
	if more := len(view.Reasons) - maxReasonsShown; more > 0 {
		quotes = append(quotes, fmt.Sprintf("and %d more", more))
	}
	return label + ": " + strings.Join(quotes, " ")
}

const maxReasonsShown = 3

// lettered quotes a sentence after its letter.
func (p Page) lettered(index int, q adr.Quote, limit int) string {
	return letterLabel(index) + p.quoteWithin(q.Text(), limit)
}

// letterLabel is what stands before a lettered sentence. One with no letter has the index -1.
func letterLabel(index int) string {
	if index < 0 {
		return ""
	}
	return "(" + interview.Letter(index) + ") "
}

// state says what became of a row. It is empty for an open one with no caution.
func (p Page) state(r *interview.Row) string {
	switch {
	case r.Open() && p.View(r).Caution != "":
		return p.caution(r)
	case r.Open() || r.Answer == nil:
		return ""
	}
	done := "Recorded"
	switch class := r.Answer.Class; {
	case class == adr.BelowBar:
		done = "No record, since no alternative is known"
	case class != "":
		done = capital(string(class))
	case r.Found.Kind == adr.FollowUp:
		done = "Added"
	}
	text := p.progress(done, r.Answer.Class != "", r.Progress)
	if old := r.Answer.Record; old != nil && r.Progress.File.Path != "" {
		text += " It supersedes " + p.record(*old, r.Progress.Branch) + "."
	}
	if r.Waiting.Any() && r.Answer.Class == "" && r.Progress.Stage != adr.Merged {
		text += " " + plain(r.Waiting.By) + " suggests a change, in a comment below."
	}
	return text
}

// progress says where an entry stands, in a sentence that starts with done.
func (p Page) progress(done string, inLedger bool, at adr.Progress) string {
	switch {
	case at.Problem != "":
		return "Not written: " + plain(at.Problem) + ". The answer is kept."
	case at.Stage == adr.Held:
		return "Answer kept. It is written once " + p.thread(at.Pull) + " is merged."
	case at.Stage == "":
		return "Answer kept."
	case inLedger && at.File.Path != "":
		done += ": listed in " + p.file("the ledger", at.File.Path, at.Branch)
	case at.File.Path != "" && done == "Recorded":
		done += " as " + p.record(at.File, at.Branch)
	case at.File.Path != "":
		done += " to " + p.record(at.File, at.Branch)
	}
	switch {
	case at.Stage == adr.Merged && at.Pull != 0:
		done += ", merged in " + p.thread(at.Pull)
	case at.Pull != 0:
		done += " in " + p.thread(at.Pull)
	case at.Unopened:
		done += "; [open its pull request](" + p.compareURL(at.Branch) + ")"
	}
	if at.Remark != "" {
		done += "; " + plain(at.Remark)
	}
	return done + "."
}

// tableRows returns the rows that stand in the table proper.
func (p Page) tableRows() []*interview.Row {
	return p.Where(func(r *interview.Row) bool { return r.OnShow && isCandidate(r) })
}

func isCandidate(r *interview.Row) bool {
	return r.Into == 0 && !r.Deferred() && (r.Aside.Class == "" || r.Answer != nil)
}

func (p Page) headline() string { return "Decision candidates: " + p.tally() }

// tally counts the rows by what is known of their reasons.
func (p Page) tally() string {
	var decisions, followUps, stated, unconfirmed int
	for _, r := range p.Where(isCandidate) {
		view := p.View(r)
		if view.Kind == adr.FollowUp {
			followUps++
			continue
		}
		decisions++
		switch {
		case view.Why() == adr.NotStated:
		case view.Why() == adr.Unconfirmed && r.Open() || view.Reasons[0].Quote.Equal(r.Waiting.Reason):
			unconfirmed++
		default:
			stated++
		}
	}
	var parts []string
	if decisions > 0 || followUps == 0 {
		parts = append(parts, fmt.Sprintf("%d found", decisions))
	}
	if decisions > 0 {
		parts = append(parts, fmt.Sprintf("%d with a stated reason", stated))
		if unconfirmed > 0 {
			parts = append(parts, fmt.Sprintf("%d with one to confirm", unconfirmed))
		}
		parts = append(parts, fmt.Sprintf("%d without", decisions-stated-unconfirmed))
	}
	if followUps > 0 {
		parts = append(parts, count(followUps, "follow-up", "follow-ups"))
	}
	return strings.Join(parts, " · ")
}
