package reason

import "adrbot/internal/text/words"

// brief is the number of sentences up to which a text has no room for a digression.
const brief = 3

// plainWordings are the ways in which a sentence says outright why an option won
// or lost. Such a sentence is quoted whatever it scores. Some are plain only in a
// brief text, since a long one finds fault with details too.
var plainWordings = []struct {
	name      string
	onlyBrief bool
	holds     func(analysis) bool
}{
	{"it says what is wrong with the loser", false, func(r analysis) bool { return r.findsFault() && r.firstSide == theLoser && r.subject }},
	{"it says why a weighed option lost", false, func(r analysis) bool { return r.weighs() && r.arguesAgainst() }},
	{"it states the goal", false, func(r analysis) bool { return goal().MatchString(r.masked) && r.index <= brief }},
	{"it says what the change gains", false, func(r analysis) bool {
		return words.First(r.masked) == "this" && !r.announces() && gain().MatchString(r.masked) && r.index < brief
	}},
	{"it names the loser and a fault", true, func(r analysis) bool { return r.findsFault() && r.firstSide == theLoser }},
	{"it opens on a fault", true, func(r analysis) bool { return r.findsFault() && r.firstSide == neither && r.index == 0 }},
	{"it says what is good about the winner", true, func(r analysis) bool {
		aboutWinner := r.subject && r.firstSide == theWinner || r.winner && compares[words.First(r.Text)]
		return aboutWinner && !r.announces() && r.praises()
	}},
	{"it gives the purpose of the choice", false, func(r analysis) bool {
		aboutChoice := r.announces() || pointsBack().MatchString(r.masked)
		return r.explainsTopic && aboutChoice && !r.Listed && r.index < brief
	}},
}

var compares = words.NewSet("whereas unlike compared")

func (r analysis) findsFault() bool { return !r.announces() && fault().MatchString(r.masked) }
