package reason

import (
	"strings"

	"adrbot/internal/prose"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/words"
)

// Found is a reason.
type Found struct {
	Span    prose.Span
	Against string // the option that it says lost; empty when it speaks for the winner
	Rule    string
	weight  int
}

// maxReason is the length above which words are an argument, for Context, and
// no longer a reason to show on one line.
const maxReason = 400

// markedWeight weighs a sentence by its "because" or its "so that". Every step
// of a change has some purpose, so one counts only beside the main point.
func (r reading) markedWeight() int {
	marker, _, _ := findMarker(r.masked)
	causes := cause().MatchString(r.masked[marker:]) && cause().FindStringIndex(r.masked[marker:])[0] == 0 || outcome().MatchString(r.masked[marker:])
	central := r.index == 0 || r.announces() && !r.Listed && (r.winner || r.loser != "")
	return 1 + when(causes || central, 2) + when(r.Section == passage.Why, 2) - when(r.Listed && r.announces(), 1)
}

// weighs reports whether the sentence says that a loser was considered.
func (r reading) weighs() bool { return r.loser != "" && len(fork.Weighed(r.Text)) > 0 }

func (r reading) early() bool { return r.index < 3 }

// buried reports whether the sentence stands deep in the details, where a reason
// is for one of them unless an option is its subject.
func (r reading) buried() bool {
	detail := r.index >= 8 || r.Section == passage.Changes || r.Listed && !r.early()
	return detail && r.Section != passage.Why && r.Section != passage.Background && r.Section != passage.Alternatives && (!r.subject || r.Listed)
}

func (r reading) leadsIn() bool { return strings.HasSuffix(r.Text, ":") }

var merelyUsed = cue(`(?:is|are|was|were) (?:\w+ )?(?:used|replaced|removed|called|defined)|uses`)

// praisesLoser reports whether the sentence's good words are for what lost.
func (r reading) praisesLoser() bool {
	return r.leader == theLoser && !r.announces() && !pointsBack().MatchString(r.masked) && !fault().MatchString(r.masked)
}

// faultsWinner reports whether the sentence's bad words are for what won.
func (r reading) faultsWinner() bool {
	return r.leader == theWinner && r.loser == "" && !r.announces() && fault().MatchString(r.masked) && !merit().MatchString(r.masked) && !gain().MatchString(r.masked) && !relief().MatchString(r.masked)
}

// relief matches a negation that is good news.
var relief = cue(`(?:n't|n’t|not|never|no longer) (?:need|require|depend|suffer|have (?:this|that|these)|pull|force)\w*|has no (?:\w+ )?dependencies`)

// A test gives the weight of one way in which a whole sentence can be a reason.
var tests = []struct {
	rule   string
	weight func(reading) int
}{
	{"reason-section", func(r reading) int {
		return when(r.Section == passage.Why && !r.praisesLoser() && !r.announces() && !instruction().MatchString(r.masked), 3+when(r.opensSection || r.Listed, 1))
	}},
	{"weighed-and-lost", func(r reading) int {
		return when(r.weighs() && (strings.Contains(r.masked, " but ") || fault().MatchString(r.masked)), 3)
	}},
	{"fault-of-loser", func(r reading) int {
		if !fault().MatchString(r.masked) || r.announces() || r.faultsWinner() {
			return 0
		}
		return 2 + when(r.loser != "" || former().MatchString(r.masked) || r.Section == passage.Background, 1) + when(r.Paragraph == 1, 1)
	}},
	// A description that opens on what lost is saying why it lost.
	{"about-the-loser", func(r reading) int {
		describes := former().MatchString(r.masked) || merelyUsed().MatchString(r.masked) || merit().MatchString(r.masked)
		named := r.subject && r.leader == theLoser && !r.winner && !describes && !pointsBack().MatchString(r.masked)
		return when(r.index == 0 && !r.announces() && (named || r.implied), 2)
	}},
	{"gain", func(r reading) int {
		if !gain().MatchString(r.masked) || r.praisesLoser() || r.Listed && r.announces() || former().MatchString(r.masked) && r.leader != theWinner {
			return 0
		}
		return 2 + when(pointsBack().MatchString(r.masked) || r.winner && r.subject || gain().FindStringIndex(r.masked)[0] == 0, 1) + when(strings.HasPrefix(r.masked, "this ") && !r.announces(), 1) - when(r.announces() && r.loser != "", 2)
	}},
	{"merit-of-winner", func(r reading) int {
		if !merit().MatchString(r.masked) || r.praisesLoser() || r.announces() && (r.Listed || r.loser != "") {
			return 0
		}
		return 2 + when(pointsBack().MatchString(r.masked) || r.winner || r.Paragraph == 1 || r.Listed && r.early(), 1)
	}},
}

func when(condition bool, weight int) int {
	if condition {
		return weight
	}
	return 0
}

// enough is the weight at which a sentence is quoted as a reason.
const enough = 4

// judge weighs a sentence as a reason.
func (t Topic) judge(text string, r reading) Found {
	if strings.HasSuffix(r.Text, "?") || commitLine().MatchString(r.masked) || bareLink().MatchString(r.Span.Of(text)) || r.Section == passage.Costs || r.isCost() {
		return Found{}
	}
	f := Found{Span: Tidy(text, r.Span)}
	for _, test := range tests {
		if weight := test.weight(r); weight > f.weight {
			f.Rule, f.weight = test.rule, weight
		}
	}
	if Authority(r.Text) || r.leadsIn() && (f.Rule != "gain" || words.Count(r.Text) < 8) || words.Count(r.Text) < 3 && r.Section != passage.Why {
		f.weight = 0
	}
	if clause, ok := Clause(text, r.Span); ok && r.Section != passage.Changes && !r.faultsWinner() {
		if r.announces() || Authority(r.Text) || len(r.Text) > maxReason || fork.Read(r.Text).TwoSided() {
			f.Span = clause
		}
		f.Rule, f.weight = "marked-clause", max(f.weight+1, r.markedWeight())
	}
	if f.weight == 0 || f.Span.End-f.Span.Start > maxReason || t.Restates(f.Span.Of(text)) {
		return Found{}
	}
	f.weight += when(r.winner || r.loser != "", 1) + when(r.early(), 1) - when(digression().MatchString(r.masked), 3) - when(r.buried(), 2)
	if f.Against = t.against(f.Span.Of(text), r); f.Rule == "about-the-loser" {
		f.Against = r.loser
	}
	f.Span = r.withoutOption(text, f.Span)
	return f
}

// withoutOption takes "An option:" off a reason in a list of alternatives, since
// the record names the option itself.
func (r reading) withoutOption(text string, span prose.Span) prose.Span {
	if r.Section != passage.Alternatives || span.Start != r.Span.Start || !r.subject {
		return span
	}
	if clauses := prose.Clauses(text, span); len(clauses) > 1 && !fork.States(words.Clean(clauses[0].Of(text))) && balanced(text[clauses[1].Start:span.End]) {
		span.Start = clauses[1].Start
	}
	return span
}

// against returns the option that a reason says lost, if that is all it says.
func (t Topic) against(quote string, r reading) string {
	stems := words.Parts(quote)
	switch {
	case r.Section == passage.Alternatives || r.weighs():
		return r.loser
	case names(stems, t.chosen) || !fault().MatchString(flat(quote)):
		return ""
	case r.leader == theLoser && !r.announces():
		return r.loser
	}
	return t.loser(stems)
}

// isCost reports whether the sentence says what follows from the choice: a
// price, or a bare forecast.
func (r reading) isCost() bool {
	if r.Section == passage.Background || former().MatchString(r.masked) && r.leader != theWinner {
		return false
	}
	follows := price().MatchString(r.masked) || forecast().MatchString(r.masked) && r.leader != theLoser && (r.Section != passage.Why || r.bareForecast())
	if !follows {
		return false
	}
	_, _, marked := findMarker(r.masked)
	return !marked
}
