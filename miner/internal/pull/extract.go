package pull

import (
	"regexp"
	"slices"
	"strings"

	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
	"adrbot/miner/internal/tech"
	"adrbot/miner/internal/words"
)

// fromTitle reads the title's fork, and completes it from the diff and the
// description.
func fromTitle(c *Change) []Proposal {
	var proposals []Proposal
	for _, statement := range fork.Several(c.Heading.Text) {
		f := fork.Read(statement)
		if f.Form == "" {
			continue
		}
		p := Proposal{Fork: f, Statement: statement, Title: fork.Title(statement, f), inTitle: f.TwoSided()}
		if p.titleWhy = strings.TrimPrefix(statement, fork.Bare(statement)); !p.inTitle && f.Dropped == "" {
			p.Fork.Reject(reason.Blamed(p.titleWhy)...)
			p.inTitle = p.Fork.TwoSided()
		}
		p.completeFromDiff(c.Delta)
		p.completeFromText(c.Sentences)
		proposals = append(proposals, p)
	}
	return proposals
}

func named(deps []manifest.Dependency, text string) []manifest.Dependency {
	return slices.DeleteFunc(slices.Clone(deps), func(d manifest.Dependency) bool { return !d.NamedIn(text) })
}

func (p *Proposal) completeFromDiff(d manifest.Delta) {
	// A package that a long phrase mentions is not what the phrase is about.
	const maxName = 6
	if words.Count(p.Fork.Losers()) <= maxName*len(p.Fork.Rejected) {
		p.Out = named(d.Out, p.Fork.Losers())
	}
	if p.Fork.Dropped == "" && p.Fork.Form != "layout" && words.Count(p.Fork.Chosen) <= maxName {
		p.In = named(d.In, p.Fork.Chosen)
	}
	swaps := d.Swaps()
	if lone, ok := d.Lone(); ok && len(swaps) == 0 && !manifest.Renamed(lone.Out, lone.In) {
		swaps = append(swaps, lone)
	}
	oneSided := !p.Fork.TwoSided()
	for _, s := range swaps {
		switch {
		case !s.In.NamedIn(p.Fork.Chosen) && !s.Out.NamedIn(p.Fork.Losers()):
			continue
		case p.Fork.Dropped != "":
			p.replaceWith(s.In.Label())
		case oneSided && s.In.NamedIn(p.Fork.Chosen):
			p.Fork.Reject(s.Out.Label())
		case !slices.Contains(p.Out, s.Out) || !slices.Contains(p.In, s.In):
			continue
		}
		p.take(s)
	}
}

// replaceWith names what took the place of the thing that was dropped.
func (p *Proposal) replaceWith(chosen string) {
	if chosen != "" {
		p.Fork.Chosen, p.Fork.Rejected, p.Fork.Dropped = chosen, []string{p.Fork.Dropped}, ""
	}
}

func (p *Proposal) take(s manifest.Swap) {
	if !slices.Contains(p.Out, s.Out) {
		p.Out = append(p.Out, s.Out)
	}
	if !slices.Contains(p.In, s.In) {
		p.In = append(p.In, s.In)
	}
	if p.rivalry == "" {
		p.rivalry = s.Job
	}
}

// opening is how many sentences of a description can still be its main point.
const opening = 8

func (p *Proposal) completeFromText(sentences []passage.Sentence) {
	for _, s := range sentences[:min(len(sentences), opening)] {
		if p.Fork.TwoSided() {
			break
		}
		switch f := fork.Read(s.Text); {
		case p.Fork.Dropped != "" && words.First(s.Text) == "instead" && !f.TwoSided():
			p.replaceWith(fork.Of(s.Text).Chosen)
		case !f.TwoSided() || f.Form == "not" || f.Form == "over" || f.Form == "arrow":
		case p.Fork.Dropped != "" && (overlap(f.Losers(), p.Fork.Dropped) || f.Form == "instead" && strings.Contains(words.Lower(s.Text), ", we")):
			p.replaceWith(f.Chosen)
		case p.Fork.Dropped == "" && overlap(f.Chosen, p.Fork.Chosen):
			p.Fork.Reject(f.Rejected...)
		}
	}
	for _, s := range sentences[:min(len(sentences), opening)] {
		if len(p.Fork.Rejected) == 0 {
			p.Fork.Reject(tech.RivalsIn(s.Text, p.Fork.Chosen)...)
		}
	}
	p.Fork.Reject(reason.Alternatives(sentences)...)
}

// overlap reports whether two phrases share at least half the words of the shorter.
func overlap(a, b string) bool {
	x, y := words.Parts(a), words.Parts(b)
	shared := words.Shared(x, y)
	return shared > 0 && 2*shared >= min(len(x), len(y))
}

// maxSwaps is the number of jobs above which a diff is a rewrite or an import,
// not a set of choices.
const maxSwaps = 3

// fromDiff proposes what the manifests and tool files show, whatever the title says.
func fromDiff(c *Change) []Proposal {
	swaps := c.Delta.Swaps()
	if lone, ok := c.Delta.Lone(); ok && len(swaps) == 0 && (!manifest.Related(lone.Out, lone.In) || forkTalk.MatchString(c.Heading.Text)) {
		swaps = append(swaps, lone)
	}
	var proposals []Proposal
	for _, s := range swaps {
		i := slices.IndexFunc(proposals, func(p Proposal) bool { return p.rivalry == s.Job })
		if i < 0 {
			i, proposals = len(proposals), append(proposals, Proposal{Fork: fork.Fork{Form: "swap", Chosen: s.In.Label()}})
		}
		proposals[i].Fork.Reject(s.Out.Label())
		proposals[i].take(s)
	}
	if len(proposals) > maxSwaps {
		return nil
	}
	for i := range proposals {
		p := &proposals[i]
		p.Title = p.Fork.Title()
		if title := c.Heading.Text; len(proposals) == 1 && len(named(p.In, title))+len(named(p.Out, title)) > 0 && words.Verb(words.First(title)) != "" && c.Heading.Kind != "fix" {
			p.Title = fork.Title(title, p.Fork)
		}
	}
	return proposals
}

var forkTalk = regexp.MustCompile(`(?i)\b(?:un-?)?(?:fork|vendor)`)

// deliberate matches a sentence in which the author says that they chose.
var deliberate = regexp.MustCompile(`\b(?:we|i)(?:'ve|’ve| have)? (?:\w+ly )?(?:choose|chose|chosen|decided|opted|settled on|went with|picked|landed on)\b|^(?:chose|decided|opted|went with)\b`)

// weighing matches the other words in which people compare their options.
var weighing = regexp.MustCompile(`\b(?:(?:we|i) (?:\w+ ){0,2}agreed|(?:we|i)(?:'d| would) (?:prefer|rather)|(?:path|way) forward|(?:best|better|simplest|only|other|another) (?:option|choice|approach|alternative)|trade-?offs?|middle ground|pros and cons|(?:we|i) originally (?:intended|decided|chose)|we(?:'ve| have)? (?:since )?learned|rather than .{3,80}, we)\b`)

// deliberations returns the sentences in which the author weighs or chooses.
func deliberations(sentences []passage.Sentence) []passage.Sentence {
	return slices.DeleteFunc(slices.Clone(sentences), func(s passage.Sentence) bool {
		outline := words.Outline(s.Text)
		return !deliberate.MatchString(outline) && !weighing.MatchString(outline)
	})
}

// fromDescription proposes the first choice that the description puts in so
// many words, or that sets one technology against another.
func fromDescription(c *Change) []Proposal {
	others := reason.Alternatives(c.Sentences)
	for i, s := range c.Sentences {
		chose := deliberate.MatchString(words.Outline(s.Text)) || s.Section == passage.Decision && len(others) > 0
		if !chose && (i >= opening || !reason.Announces(s)) {
			continue
		}
		f := fork.Read(s.Text)
		if chose {
			f = fork.Of(s.Text)
		}
		p := Proposal{Fork: f, Statement: s.Text}
		p.completeFromDiff(c.Delta)
		if chose {
			p.Fork.Reject(others...)
		}
		if p.Fork.TwoSided() && (chose || len(p.Out) > 0 || tech.Rivals(p.Fork.Chosen, p.Fork.Losers()) != "") {
			return []Proposal{p.titled(c.Heading)}
		}
	}
	if len(others) == 0 && len(deliberations(c.Sentences)) == 0 {
		return nil
	}
	p := Proposal{Statement: c.Heading.Text, Fork: fork.Of(c.Heading.Text)}
	p.Fork.Reject(others...)
	p.Title = fork.Title(c.Heading.Text, p.Fork)
	return []Proposal{p}
}

// titled gives the proposal the change's own title if that names the winner,
// and one composed from the fork if not.
func (p Proposal) titled(h fork.Heading) Proposal {
	p.Title = p.Fork.Title()
	if overlap(h.Text, p.Fork.Chosen) && h.Kind != "fix" && strings.Contains(h.Text, " ") {
		p.Title = fork.Title(h.Text, p.Fork)
	}
	return p
}
