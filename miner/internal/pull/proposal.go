package pull

import (
	"slices"
	"strings"

	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
	"adrbot/miner/internal/tech"
)

// Proposal is one decision that a change may hold.
type Proposal struct {
	Choice choice.Choice
	Title  string
	// Statement is the words that put the choice; empty when only the diff does.
	Statement string
	// Out and In are the dependencies and tools that the choice is about.
	Out, In []manifest.Dependency
	// Shared says that the change holds other decisions too.
	Shared bool

	from        place
	area        string // the part of the system that the title needs beside it, if any
	bothInTitle bool   // the title alone names both sides
	sharedJob   string // the job that the diff shows two rivals to share
}

// place is the part of a change in which a choice was found.
type place string

const (
	inTitle       place = "title"
	inDiff        place = "diff"
	inDescription place = "description"
	// inBareTitle is the title again, when it is in no form that names a choice.
	inBareTitle place = "bare title"
)

// Choices says what the change chose. There is always at least one: failing
// all else, its title. It reads the description only if that has been given.
func (c *Change) Choices() []Proposal {
	proposals := c.bestProposals()
	for i := range proposals {
		p := &proposals[i]
		p.Shared = len(proposals) > 1
		p.nameWinner(c)
		p.settleLosers(c)
		if len(p.Choice.Rejected) == 0 {
			p.Choice.Rejected = p.displacedFiles(c)
		}
		p.area = p.areaIn(c.Title)
	}
	return proposals
}

// bestProposals prefers the place that names both sides most surely.
func (c *Change) bestProposals() []Proposal {
	if c.isComment {
		if described := fromDescription(c); len(described) > 0 {
			return described
		}
	}
	if switched := fromUnnamedSwitch(c); len(switched) > 0 {
		return switched
	}
	titled := fromTitle(c)
	if slices.ContainsFunc(titled, func(p Proposal) bool { return len(p.Choice.Rejected) > 0 && (!p.isCodeDetail(c) || len(p.Out) > 0) }) {
		return titled
	}
	swaps := slices.DeleteFunc(fromDiff(c), func(p Proposal) bool { return p.isCoincidence(c) })
	if len(swaps) > 0 {
		return swaps
	}
	if slices.ContainsFunc(titled, func(p Proposal) bool { return len(p.Choice.Rejected) > 0 }) {
		return titled
	}
	if described := fromDescription(c); len(described) > 0 {
		return described
	}
	if decided := fromDecisionSection(c); len(decided) > 0 {
		return decided
	}
	if len(titled) > 0 {
		return titled
	}
	return []Proposal{fromBareTitle(c)}
}

// IsMainChoice reports whether the title or the diff names both sides of the choice.
func (p *Proposal) IsMainChoice() bool {
	return p.Choice.TwoSided() && (p.from == inTitle || p.from == inDiff)
}

// Topic returns what the proposal's reasons must be about.
func (p *Proposal) Topic() reason.Topic {
	if len(p.Out) > 0 {
		return reason.About(p.Title, p.Choice).Replacing()
	}
	return reason.About(p.Title, p.Choice)
}

// Relevant narrows a description to the sentences that name the choice, when the
// change as a whole is about something else, or about more.
func (p *Proposal) Relevant(sentences []passage.Sentence) []passage.Sentence {
	titleIsSilent := p.from == inDiff && p.Title == p.Choice.Title()
	if p.Shared || titleIsSilent {
		return p.Topic().Naming(p.withoutNamesakes(sentences))
	}
	return sentences
}

// withoutNamesakes leaves out the sentences that use a package's name as an ordinary
// word. An author who writes `image` for the package means a picture by "image".
func (p *Proposal) withoutNamesakes(sentences []passage.Sentence) []passage.Sentence {
	packages := slices.Concat(p.Out, p.In)
	isNamesake := func(s passage.Sentence, d manifest.Dependency) bool {
		marks := func(s passage.Sentence) bool { return strings.Contains(s.Text, "`"+d.Label()+"`") }
		return learn.IsEverydayWord(d.Label()) && !marks(s) && slices.ContainsFunc(sentences, marks)
	}
	var kept []passage.Sentence
	gaps := 0
	for _, s := range sentences {
		mentioned := named(packages, s.Text)
		if len(mentioned) > 0 && !slices.ContainsFunc(mentioned, func(d manifest.Dependency) bool { return !isNamesake(s, d) }) {
			gaps++
			continue
		}
		s.Paragraph += gaps // what was left out must not be quoted between its neighbours
		kept = append(kept, s)
	}
	return kept
}

// rearranges reports whether the choice is about where code lives.
func (p *Proposal) rearranges() bool { return p.Choice.Form.Is(choice.FormLayout, choice.FormRegroup) }

func (p *Proposal) namesRivals() bool { return tech.Rivals(p.Choice.Chosen, p.Choice.Losers()) != "" }

// SidesNamed counts the sides, of what left and what came, that a text names.
func (p *Proposal) SidesNamed(text string) int {
	return min(len(named(p.Out, text)), 1) + min(len(named(p.In, text)), 1)
}
