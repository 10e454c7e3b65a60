package reason

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/passage"
)

// Topic is the choice that reasons are sought for.
type Topic struct {
	choice   choice.Choice
	chosen   []string   // the stems that only the winner has
	rejected [][]string // those that only each loser has
	all      []string
	// replaces says that what lost was in use before.
	replaces bool
}

// About prepares to read about a choice, which a statement puts in words.
func About(statement string, c choice.Choice) Topic {
	t := Topic{choice: c, all: words.Parts(choice.Bare(statement) + " " + c.Chosen + " " + c.Losers() + " " + c.Subject), replaces: c.Form.Replaces()}
	if c.Dropped == "" {
		t.chosen = without(words.Parts(c.Chosen), words.Parts(c.Losers()))
	}
	for _, option := range c.Rejected {
		t.rejected = append(t.rejected, without(words.Parts(option), words.Parts(c.Chosen)))
	}
	if c.Dropped != "" {
		t.rejected[0] = words.Parts(c.Dropped)
	}
	return t
}

// Replacing returns the topic of a choice whose diff shows that what lost was in use before.
func (t Topic) Replacing() Topic {
	t.replaces = true
	return t
}

func without(stems, others []string) []string {
	return slices.DeleteFunc(stems, func(stem string) bool { return slices.Contains(others, stem) })
}

// names reports whether a text's stems hold at least half of an option's.
func names(stems, option []string) bool {
	return len(option) > 0 && 2*words.Shared(option, stems) >= len(option)
}

// loser returns the one rejected option that some stems name best, or "".
func (t Topic) loser(stems []string) string {
	best, most := "", 0
	for i, option := range t.rejected {
		if n := words.Shared(option, stems); names(stems, option) && n > most {
			best, most = t.choice.Rejected[i], n
		}
	}
	return best
}

// Names reports whether a text names the winner or a loser.
func (t Topic) Names(text string) bool {
	stems := words.Parts(text)
	return names(stems, t.chosen) || t.loser(stems) != ""
}

// Restates reports whether words add nothing to the claim itself.
func (t Topic) Restates(text string) bool {
	return t.newWords(text) == 0
}

// nearlyRestates allows for one more word, such as another verb for the same step.
func (t Topic) nearlyRestates(text string) bool { return t.newWords(text) <= 1 }

func (t Topic) newWords(text string) int {
	return len(without(without(words.Parts(text), t.all), emptyWords))
}

var emptyWords = words.Stems("want wanted need needed right thing way best choice change pr do should good idea")

// analysis is one sentence, and what it says about the topic.
type analysis struct {
	passage.Sentence
	masked string
	winner bool   // it names the winner
	loser  string // the loser that it names, or points back to
	// alternative is the option that it discusses, if that one was only considered.
	alternative string
	// firstSide is the side that it names first, and so is most likely about.
	firstSide     side
	explainsTopic bool // the words before its "because" are about the choice
	subject       bool // that side is named in its first few words
	implied       bool // it opens a text about giving something up, and calls that "it"
	opensSection  bool
	listsReasons  bool // it is in a list that opens its section
	leadsUp       bool // it comes before the first sentence that says what the change does
	recalls       bool // it, or its paragraph before it, speaks of the time before the change
	// followsAnnouncement says that the sentence before it said what the change does.
	followsAnnouncement bool
	breaksOff           bool // a link or a block of code finishes it
	announcesList       bool // it speaks of "the following", and a list follows
	underSideLabel      bool // it follows a label such as "Other changes:"
	isUpkeep            bool // it tells of bringing tests or documents up to date
	laterCommit         bool // in a squashed list of commits, it comes after the first
	ofOtherCommit       bool // in such a list, it is a title, or its commit is not the one that made the choice
	inListAgainst       bool // it is in a list that follows "We could have used X, but:"
	index               int  // how many sentences come before it
}

type side int

const (
	neither side = iota
	theWinner
	theLoser
)

func (t Topic) read(s passage.Sentence, previous *analysis) analysis {
	stems := words.Parts(s.Text)
	r := analysis{Sentence: s, masked: words.Lower(prose.Mask(s.Text)), winner: names(stems, t.chosen), loser: t.loser(stems)}
	r.opensSection = previous == nil || previous.Section != s.Section
	r.listsReasons = s.Listed && (r.opensSection || previous.listsReasons)
	r.followsAnnouncement = previous != nil && previous.announces()
	r.recalls = former().MatchString(r.masked) || r.staysInThePast(previous)
	if marker, _, marked := findMarker(r.masked); marked {
		explained := words.Parts(s.Text[:marker])
		r.explainsTopic = words.Shared(explained, t.all) > 1 || t.Names(s.Text[:marker]) || onlyTheChange().MatchString(r.masked[:marker])
	}
	opening := strings.Fields(s.Text)
	r.subject = t.Names(strings.Join(opening[:min(len(opening), 4)], " "))
	switch first := words.First(s.Text); {
	case r.winner && r.loser != "":
		r.firstSide = t.firstNamed(s.Text)
	case r.winner:
		r.firstSide = theWinner
	case r.loser != "":
		r.firstSide = theLoser
	case previous == nil && t.choice.Dropped != "" && words.Mentions(r.masked, "it"):
		r.firstSide, r.loser, r.implied = theLoser, t.choice.Rejected[0], true
	case previous != nil && previous.Paragraph == s.Paragraph && pronouns[first]:
		r.firstSide, r.winner, r.loser, r.subject = previous.firstSide, previous.winner, previous.loser, true
	}
	// An action's words name what it acts on, which was there before it too.
	if r.recalls && r.firstSide == theWinner && strings.HasPrefix(t.choice.Chosen, "to ") {
		r.firstSide = neither
	}
	return r
}

// pronouns open a sentence that has the same subject as the one before it.
var pronouns = words.NewSet("it it's its they")

// staysInThePast reports whether the sentence goes on from one, in the same
// paragraph, about the time before the change.
func (r analysis) staysInThePast(previous *analysis) bool {
	follows := previous != nil && previous.recalls && previous.Paragraph == r.Paragraph
	return follows && !r.announces() && !strings.Contains(r.masked, "now ")
}

func (t Topic) firstNamed(text string) side {
	for word := range strings.FieldsSeq(text) {
		stems := words.Parts(word)
		if words.Shared(stems, t.chosen) > 0 {
			return theWinner
		}
		if slices.ContainsFunc(t.rejected, func(option []string) bool { return words.Shared(stems, option) > 0 }) {
			return theLoser
		}
	}
	return neither
}

// announces reports whether the sentence says what the change does.
func (r analysis) announces() bool {
	first := words.First(r.Text)
	return announcement().MatchString(r.masked) || words.Verb(first) != "" && !strings.HasSuffix(first, "ing") && r.leadsWithVerb()
}

func (r analysis) leadsWithVerb() bool {
	list := words.Split(r.masked)
	return len(list) > 1 && !words.Auxiliary[list[1]]
}

// onlyTheChange matches a main clause that speaks of the change without naming
// anything, as "We switched" does.
var onlyTheChange = lazy.Regexp(`^(?:(?:we|i)(?:'re|'m|'ve| are| am| have)? )?(?:(?:switch|mov|migrat|chang)(?:e|ed|ing)?(?: over| away)?|(?:do|did|doing|made|making|make) (?:this|it|so|the)(?: change| switch| move)?),? *$`)
