package reason

import (
	"regexp"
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
// of a change has some cause or purpose, so one counts only when it explains
// the main point.
func (r reading) markedWeight() int {
	marker, _, _ := findMarker(r.masked)
	named := r.winner || r.loser != ""
	// "This is because" goes on from what came before, and names nothing itself.
	goesOn := marker > 0 && len(words.Split(r.masked[:marker])) < 4 && !r.deep()
	explainsChoice := named && (r.subject || r.announces() || pointsBack().MatchString(r.masked)) || goesOn || r.index < 2
	causes := opens(cause(), r.masked[marker:]) && explainsChoice || outcome().MatchString(r.masked[marker:])
	central := r.index == 0 || r.announces() && !r.Listed && named
	return 1 + when(causes || central, 2) + when(r.Section == passage.Why, 2) - when(r.Listed && r.announces(), 1)
}

// onlyAims reports whether all that argues in the sentence is the "to avoid" that
// marks its clause, which must not count twice.
func (r reading) onlyAims() bool {
	marker, _, _ := findMarker(r.masked)
	before := r.masked[:marker]
	return strings.HasPrefix(r.masked[marker:], "to ") && r.Section != passage.Why && !fault().MatchString(before) && !merit().MatchString(before) && !gain().MatchString(before)
}

// strays reports whether the sentence is about anything but why the choice was made.
func (r reading) strays() bool {
	past := history().MatchString(r.masked) && !turn().MatchString(r.masked)
	return past || r.weighs() && !r.objects() || digression().MatchString(r.masked) || concession().MatchString(r.masked) || r.laterCommit && (!r.subject || r.announces() && r.loser == "")
}

func (r reading) opensOnGain() bool { return opens(gain(), r.masked) }

func opens(pattern *regexp.Regexp, text string) bool {
	at := pattern.FindStringIndex(text)
	return at != nil && at[0] == 0
}

func (r reading) praises() bool { return merit().MatchString(r.masked) || gain().MatchString(r.masked) }

// weighs reports whether the sentence says that a loser was considered.
func (r reading) weighs() bool { return r.loser != "" && len(fork.Weighed(r.Text)) > 0 }

func (r reading) objects() bool {
	_, _, marked := findMarker(r.masked)
	return marked || strings.Contains(r.masked, " but ") || fault().MatchString(r.masked)
}

func (r reading) early() bool { return r.index < 3 }

func (r reading) deep() bool { return r.index >= 8 }

// buried reports whether the sentence stands deep in the details, where a reason
// is for one of them unless an option is its subject.
func (r reading) buried() bool {
	detail := r.deep() || r.Section == passage.Changes || r.Listed && !r.early()
	return detail && !r.leadsUp && r.Section != passage.Why && r.Section != passage.Background && r.Section != passage.Alternatives && (!r.subject || r.Listed)
}

// isScrap reports whether the words are too few to argue, or are a label and a value.
func (r reading) isScrap() bool {
	label, value, labelled := strings.Cut(words.WithoutAsides(r.Text), ": ")
	return oneWord(r.Text) || r.Section != passage.Why && (words.Count(r.Text) < 3 || labelled && words.Count(label)+words.Count(value) < 4)
}

func (r reading) leadsIn() bool {
	return strings.HasSuffix(r.Text, ":") || strings.HasSuffix(r.Text, " will")
}

// standsAlone reports whether a lead-in argues even without what it leads to.
func (r reading) standsAlone(rule string) bool {
	return (rule == "gain" || rule == "fault-of-loser") && words.Count(r.Text) >= 8 && !strings.Contains(r.masked, "following")
}

var merelyUsed = cue(`(?:is|are|was|were) (?:\w+ )?(?:used|replaced|removed|called|defined)|uses`)

// praisesLoser reports whether the sentence's good words are for what lost.
func (r reading) praisesLoser() bool {
	return r.leader == theLoser && !r.announces() && !pointsBack().MatchString(r.masked) && !fault().MatchString(r.masked)
}

// faultsWinner reports whether the sentence's bad words are for what won.
func (r reading) faultsWinner() bool {
	return r.leader == theWinner && r.loser == "" && !r.announces() && fault().MatchString(r.masked) && !merit().MatchString(r.masked) && !gain().MatchString(r.masked) && !relief().MatchString(r.masked)
}

var pastTense = cue(`was|were|wasn't|weren't|had|did|didn't|\w+ed (?:to|a|an|the|in|on)`)

// describesResult reports whether the sentence goes on, in the present tense,
// about what the change made. What that lacks is not what was wrong before.
func (r reading) describesResult() bool {
	first := words.First(r.masked)
	return r.followsAnnouncement && r.index > 1 && r.loser == "" && first == "this" && !r.praises() && !relief().MatchString(r.masked) && !cure().MatchString(r.masked) && !pastTense().MatchString(r.masked)
}

var cure = cue(`fix(?:es)?|(?:re)?solves?|closes|addresses|removes|no longer`)

// relief matches a negation that is good news.
var relief = cue(`(?:n't|n’t|not|never|no longer) (?:need|require|depend|suffer|have (?:this|that|these)|pull|force)\w*|has no (?:\w+ )?dependencies`)

// A test gives the weight of one way in which a whole sentence can be a reason.
var tests = []struct {
	rule   string
	weight func(reading) int
}{
	{"reason-section", func(r reading) int {
		if r.Section != passage.Why || r.praisesLoser() && r.praises() || r.announces() && (!r.listsReasons || !r.opensOnGain()) || instruction().MatchString(r.masked) {
			return 0
		}
		if former().MatchString(r.masked) && !fault().MatchString(r.masked) {
			return 0 // how things stood is context, until something is wrong with it
		}
		// Authors put a whole description under a template's "Why", so only its
		// start is a reason by its place alone.
		return 2 + when(r.opensSection || r.listsReasons || r.praises() || fault().MatchString(r.masked), 2)
	}},
	{"goal", func(r reading) int { return when(goal().MatchString(r.masked), 4) }},
	{"weighed-and-lost", func(r reading) int {
		return when(r.weighs() && r.objects(), 3)
	}},
	{"fault-of-loser", func(r reading) int {
		if !fault().MatchString(r.masked) || r.announces() || r.faultsWinner() || r.describesResult() {
			return 0
		}
		return 2 + when(r.loser != "" || r.recalls || r.leadsUp && !r.early() || r.Section == passage.Background, 1) + when(r.Paragraph == 1 || r.leadsUp || r.recalls && !r.Listed, 1)
	}},
	// A description that opens on what lost is saying why it lost.
	{"about-the-loser", func(r reading) int {
		describes := former().MatchString(r.masked) || merelyUsed().MatchString(r.masked) || merit().MatchString(r.masked)
		named := r.subject && r.leader == theLoser && !r.winner && !describes && !pointsBack().MatchString(r.masked) && words.Count(r.Text) > 3
		return when(r.index == 0 && !r.announces() && (named || r.implied), 2)
	}},
	{"comparison", func(r reading) int {
		first := words.First(r.masked)
		return when((first == "whereas" || first == "unlike" || first == "compared") && r.leader == theLoser && r.winner && r.praises(), 3)
	}},
	{"gain", func(r reading) int {
		if !gain().MatchString(r.masked) || r.praisesLoser() || r.Listed && r.announces() || former().MatchString(r.masked) && r.leader != theWinner {
			return 0
		}
		return 2 + when(pointsBack().MatchString(r.masked) || r.winner && r.subject || r.opensOnGain(), 1) + when(strings.HasPrefix(r.masked, "this ") && !r.announces(), 1) - when(r.announces() && r.loser != "" && !r.opensOnGain(), 2)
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
	if strings.HasSuffix(r.Text, "?") || doubt().MatchString(r.masked) || commitLine().MatchString(r.masked) || bareLink().MatchString(r.Span.Of(text)) || r.Section == passage.Costs || r.isCost() {
		return Found{}
	}
	f := Found{Span: Tidy(text, r.Span)}
	for _, test := range tests {
		if weight := test.weight(r); weight > f.weight {
			f.Rule, f.weight = test.rule, weight
		}
	}
	if Authority(r.Text) || r.leadsIn() && !r.standsAlone(f.Rule) || r.isScrap() {
		f.weight = 0
	}
	if clause, ok := Clause(text, r.Span); ok && r.Section != passage.Changes && !r.faultsWinner() {
		if r.announces() || Authority(r.Text) || len(r.Text) > maxReason || fork.Read(r.Text).TwoSided() {
			f.Span = clause
		}
		f.Rule, f.weight = "marked-clause", max(when(!r.onlyAims(), f.weight+1), r.markedWeight())
	}
	if f.weight == 0 || f.Span.End-f.Span.Start > maxReason || t.Restates(f.Span.Of(text)) {
		return Found{}
	}
	f.weight += when(r.winner || r.loser != "", 1) + when(r.early(), 1) - when(r.strays(), 4) - when(r.buried(), 2)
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
