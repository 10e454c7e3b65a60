// Package pull decides whether a merged change is a decision, and what it chose.
//
// Extractors propose a fork, from the title, the diff or the description.
// Signals then weigh it, and it is raised when their weights reach the bar.
package pull

import (
	"adrbot/internal/adr"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
)

// Change is a merged change, read as far as the caller has it.
type Change struct {
	Heading   fork.Heading
	Body      string
	Sentences []passage.Sentence // of Body
	Paths     []string
	Came      []string // the paths that were added
	Went      []string // and removed
	Breadth   int      // the number of files changed; 0 when unknown
	Delta     manifest.Delta

	debate debate
}

// Proposal is one decision that a change may hold.
type Proposal struct {
	Fork  fork.Fork
	Title string
	// Statement is the words that put the fork; empty when only the diff does.
	Statement string
	// Out and In are the dependencies and tools that the fork is about.
	Out, In []manifest.Dependency
	// Shared says that the change may hold other decisions too.
	Shared  bool
	Sorted  reason.Sorted
	Signals []adr.Signal
	Score   int

	from     string // the extractor
	inTitle  bool   // the title alone names both sides
	titleWhy string // the title's own reason
	rivalry  string // the job that the diff shows two rivals to share
}

// Bar is the score at which a change is a decision.
const Bar = 5

// An extractor proposes the forks that one part of a change shows.
var extractors = []struct {
	name    string
	extract func(*Change) []Proposal
}{
	{"title", fromTitle},
	{"diff", fromDiff},
	{"description", fromDescription},
}

// Judge returns the decisions in a change: those of the first extractor that
// has any to reach the bar.
func Judge(c *Change) []Proposal {
	c.debate = readDebate(c.Sentences)
	for _, e := range extractors {
		var raised []Proposal
		proposals := e.extract(c)
		for _, p := range proposals {
			p.from, p.Shared = e.name, len(proposals) > 1
			// Reading for reasons is the slow part, so it is done only if it can matter.
			if p.weigh(c); p.Score+mostFromReasons(c, &p) < Bar {
				continue
			}
			p.Sorted = p.Topic().Sort(c.Body, p.relevant(c.Sentences))
			if p.weigh(c); p.Score >= Bar {
				p.rejectStatusQuo()
				raised = append(raised, p)
			}
		}
		if len(raised) > 0 {
			return raised
		}
	}
	return nil
}

// Topic returns what the proposal's reasons must be about.
func (p *Proposal) Topic() reason.Topic { return reason.About(p.Title, p.Fork) }

// relevant narrows a description to the sentences that name the fork, when the
// change as a whole is about something else, or about more.
func (p *Proposal) relevant(sentences []passage.Sentence) []passage.Sentence {
	if !p.Shared && !p.aside() {
		return sentences
	}
	return p.Topic().Naming(sentences)
}

// aside reports whether the title says nothing of the decision.
func (p *Proposal) aside() bool { return p.from != "title" && p.Title == p.Fork.Title() }

// rejectStatusQuo names the loser that the choice implies. It comes after the
// weighing, since it is no evidence.
func (p *Proposal) rejectStatusQuo() {
	if before := fork.StatusQuo(p.Fork.Chosen); before != "" {
		p.Fork.Rejected = append(p.Fork.Rejected, before)
	}
}

// rearranges reports whether the choice is about where code lives.
func (p *Proposal) rearranges() bool { return p.Fork.Form == "layout" || p.Fork.Form == "regroup" }

func (p *Proposal) weigh(c *Change) {
	p.Score, p.Signals = 0, []adr.Signal{{Rule: "from-" + p.from, Evidence: p.Fork.Title()}}
	for _, s := range signals {
		if weight, evidence := s.read(c, p); weight != 0 {
			p.Signals = append(p.Signals, adr.Signal{Rule: s.name, Evidence: evidence, Weight: weight})
			p.Score += weight
		}
	}
}
