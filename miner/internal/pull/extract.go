package pull

import (
	"slices"
	"strings"

	"adrbot/internal/lazy"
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
		p.completeFromDiff(c)
		p.completeFromText(c.Sentences)
		p.Fork.Reject(c.debate.others...)
		proposals = append(proposals, p)
	}
	return proposals
}

func named(deps []manifest.Dependency, text string) []manifest.Dependency {
	return slices.DeleteFunc(slices.Clone(deps), func(d manifest.Dependency) bool { return !d.NamedIn(text) })
}

func (p *Proposal) completeFromDiff(c *Change) {
	d := c.Delta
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
	// Among many packages, the description says which took the place of which.
	if len(swaps) == 0 && !p.Fork.TwoSided() {
		swaps = append(pairs(named(d.Out, c.Body), p.In), pairs(p.Out, named(d.In, c.Body))...)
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

// pairs returns the swap of one package for one other, if that is what it is given.
func pairs(out, in []manifest.Dependency) []manifest.Swap {
	if len(out) != 1 || len(in) != 1 || manifest.Renamed(out[0], in[0]) {
		return nil
	}
	return []manifest.Swap{{Out: out[0], In: in[0]}}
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
	if lone, ok := c.Delta.Lone(); ok && len(swaps) == 0 && (!manifest.Related(lone.Out, lone.In) || forkTalk().MatchString(c.Heading.Text)) {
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

var forkTalk = lazy.Regexp(`(?i)\b(?:un-?)?(?:fork|vendor)`)
