package lookup

import (
	"math"
	"slices"
	"strings"

	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
)

var (
	// reasonLead matches the words with which adrbot introduces a reason.
	reasonLead = lazy.Regexp(`^(?:(?:The|A further|Further) reasons?(?: given(?: at the time)?|, .*?)?|Against (.*?)(?:, (?:from|as) .*?)?|` + record.ChoiceAndReasonLead + `?|` + record.WhyNowLead + `?):(?: |$)`)
	// credit says whose a reason is, after the name of the option that it is against.
	credit = lazy.Regexp(`^\((?:from|as) .*?\):(?: |$)`)
	// seeBelow is MADR's way to say that the reasons are among the winner's merits.
	seeBelow = lazy.Regexp(`(?i)because,? (?:it )?comes out best`)
	// drawback opens a passage that says what is wrong with an option.
	drawback = lazy.Regexp(`(?i)^\W*(?:bad, because|cons?\W*:|why not\W*:|rejected|discarded)`)
)

var causalWords = []string{
	"because", "so that ", "in order to ", "due to ", "since it ", "since we ", "since they ", "since the ", "to avoid ", "to prevent ", "to reduce ", "to ensure ",
	"this avoids ", "this allows ", "this ensures ", "this keeps ", "this prevents ", "this will allow ", "reason for ", "reason is ", "reasons:",
	"weil ", "parce que ", "porque ", "perché ", "omdat ", "потому что",
}

// isCausal reports whether a text has words that give a cause or a purpose.
func isCausal(text string) bool {
	text = strings.ToLower(text)
	opensWord := func(cue string) bool { return strings.HasPrefix(text, cue) || strings.Contains(text, " "+cue) }
	return slices.ContainsFunc(causalWords, opensWord) || words.HasAny(text, []string{"ため", "因为"})
}

// maxReasons keeps an answer short.
const maxReasons = 3

// reasons returns the passages that say why, the plainest first.
func (r *Record) reasons(whole []passage, options []option) []Reason {
	if r.ReasonMissing {
		return nil
	}
	decision := cut(r.Decision, r.Markup)
	reasons := introduced(decision)
	if len(reasons) == 0 {
		reasons = rationale(cut(r.Rationale, r.Markup))
	}
	reasons = append(slices.DeleteFunc(reasons, isPointer), r.pointedAt(whole)...)
	against := slices.DeleteFunc(r.against(options), isPointer)
	// A record of adrbot's says which passages are its reasons, so no other is one.
	isOurs := len(r.Evidence) > 0 && len(reasons)+len(against) > 0
	if len(reasons) == 0 && !isOurs {
		reasons = causal(decision)
	}
	if len(reasons) == 0 {
		reasons = merits(whole, options)
	}
	reasons = append(reasons[:min(len(reasons), maxReasons-min(len(against), 1))], against...)
	reasons = reasons[:min(len(reasons), maxReasons)]
	for i := range reasons {
		reasons[i].Text = opening(reasons[i].Text)
	}
	return slices.Compact(reasons)
}

// introduced returns what follows "The reason given at the time:" and its like.
func introduced(decision []passage) []Reason {
	var reasons []Reason
	var lead []string // the last one, while quotes follow it
	for _, p := range decision {
		if p.Quoted {
			if lead != nil {
				reasons = append(reasons, Reason{p.Text, lead[1]})
			}
			continue
		}
		lead = reasonLead().FindStringSubmatch(p.Text)
		if lead != nil && lead[0] != p.Text {
			reasons, lead = append(reasons, Reason{p.Text[len(lead[0]):], lead[1]}), nil
		}
	}
	return reasons
}

// rationale takes the passages of a section that is all reasons. A list that
// follows one of them only gives its details, and so does a list within a list.
func rationale(section []passage) []Reason {
	var reasons []Reason
	deepest := math.MaxInt // the nesting of the items that are reasons
	for _, p := range section {
		if p.Item && nesting(p) > deepest {
			continue
		}
		onlyLeadsIn := leadsIn(p.Text) && len(sentences(p.Text)) == 1
		if p.Heading || onlyLeadsIn {
			deepest = math.MaxInt
			continue
		}
		reasons, deepest = append(reasons, Reason{Text: p.Text}), 0
		if p.Item {
			deepest = nesting(p)
		}
	}
	return reasons
}

// causal takes the sentences that give a cause, and the list after one that ends in "because".
func causal(section []passage) []Reason {
	var reasons []Reason
	listed := -1 // the nesting of the list that holds reasons
	for i, p := range section {
		if p.Item && listed >= 0 {
			if nesting(p) == listed && !leadsIn(p.Text) {
				reasons = append(reasons, Reason{Text: p.Text})
			}
			continue
		}
		listed = -1
		if p.Heading || !isCausal(p.Text) || seeBelow().MatchString(p.Text) || drawback().MatchString(p.Text) {
			continue
		}
		for _, sentence := range sentences(p.Text) {
			switch {
			case !isCausal(sentence):
			case !leadsIn(sentence):
				reasons = append(reasons, Reason{Text: sentence})
			case i+1 < len(section) && section[i+1].Item && words.HasAny(sentence[max(len(sentence)-len("because:**"), 0):], []string{"because", "reasons"}):
				listed = nesting(section[i+1])
			}
		}
	}
	return reasons
}

// merits takes each "Good, because" that stands under the winner's name.
func merits(whole []passage, options []option) []Reason {
	var reasons []Reason
	for _, p := range whole {
		isWinner := func(o option) bool { return o.verdict == won && readOption(p.under).name == o.name }
		if strings.HasPrefix(p.Text, "Good, because") && slices.ContainsFunc(options, isWinner) {
			reasons = append(reasons, Reason{Text: p.Text})
		}
	}
	return reasons
}

// against takes what is said against each option that lost. Other words beside
// an option only describe it, except in a record of adrbot's.
func (r *Record) against(options []option) []Reason {
	var reasons []Reason
	ours := len(r.Evidence) > 0
	for _, o := range options {
		if o.verdict != lost {
			continue
		}
		remark := o.remark[len(credit().FindString(o.remark)):]
		switch said := sentences(remark); {
		case ours && remark != "" && !strings.HasPrefix(remark, "("):
			reasons = append(reasons, Reason{remark, o.name})
		case slices.ContainsFunc(said, isRejection):
			reasons = append(reasons, Reason{strings.Join(said[slices.IndexFunc(said, isRejection):], " "), o.name})
		}
		for _, p := range o.below {
			if ours && p.Quoted || isRejection(p.Text) {
				reasons = append(reasons, Reason{p.Text, o.name})
			}
		}
	}
	return reasons
}

// isRejection reports whether a text says what is wrong with an option, and not only that it lost.
func isRejection(text string) bool {
	return drawback().MatchString(text) && !leadsIn(text) && words.Count(text) > 2
}

// pointedAt returns the reasons that stand inside longer quotes, and that the record only points at.
func (r *Record) pointedAt(whole []passage) []Reason {
	var reasons []Reason
	for _, p := range whole {
		if p.Quoted {
			continue
		}
		for _, text := range record.PointedAt(*r.Record, p.Text) {
			reasons = append(reasons, Reason{Text: text})
		}
	}
	return reasons
}

func isPointer(reason Reason) bool { return strings.Contains(reason.Text, record.PointerLead) }
