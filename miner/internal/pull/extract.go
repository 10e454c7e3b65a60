package pull

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
	"adrbot/miner/internal/tech"
)

// fromTitle reads the title's fork, and completes it from the diff and the
// description.
func fromTitle(c *Change) []Proposal {
	var proposals []Proposal
	for _, statement := range fork.Several(c.Heading.Text) {
		f := fork.Read(statement)
		if f.Form == fork.NoForm || f.Form == fork.FormOver && !fork.Prefers(statement) && tech.Rivals(f.Chosen, f.Losers()) == "" {
			continue
		}
		p := Proposal{Fork: f, Statement: statement, Title: fork.Title(statement, f), from: inTitle, bothInTitle: f.TwoSided()}
		if why := strings.TrimPrefix(statement, fork.Bare(statement)); !p.bothInTitle && f.Dropped == "" {
			p.Fork.Reject(reason.Blamed(why)...)
			p.bothInTitle = p.Fork.TwoSided()
		}
		p.completeFromDiff(c)
		p.completeFromText(c.Sentences)
		p.Fork.Reject(c.debate.against(p.Title)...)
		proposals = append(proposals, p)
	}
	return proposals
}

func named(deps []manifest.Dependency, text string) []manifest.Dependency {
	return slices.DeleteFunc(slices.Clone(deps), func(d manifest.Dependency) bool { return !calls(text, d) })
}

var joints = strings.NewReplacer("-", "", "_", "", ".", "")

// calls reports whether a text names a dependency, as its manifest does or as
// people do: with other joints, or by the brand that its name starts with.
func calls(text string, d manifest.Dependency) bool {
	if d.NamedIn(text) {
		return true
	}
	const minBrand = 6
	name := words.Lower(path.Base(d.Label()))
	brand, _, _ := strings.Cut(name, "-")
	for i, token := range words.Tokens(text) {
		word := words.Lower(token)
		if word == brand && len(brand) >= minBrand && words.Capitalised(token) && (i > 0 || token == text) {
			return true
		}
		if (len(word) > len(name) || brand != name) && joints.Replace(word) == joints.Replace(name) {
			return true
		}
	}
	return false
}

// maxName is the number of words above which a phrase is not about a name that it holds.
const maxName = 6

func (p *Proposal) completeFromDiff(c *Change) {
	d := c.Delta
	if words.Count(p.Fork.Losers()) <= maxName*len(p.Fork.Rejected) {
		p.Out = named(d.Out, p.Fork.Losers())
	}
	if p.Fork.Dropped == "" && !p.rearranges() && words.Count(p.Fork.Chosen) <= maxName {
		p.In = named(d.In, p.Fork.Chosen)
	}
	swaps := d.Swaps()
	if lone, ok := d.Lone(); ok && len(swaps) == 0 && (!manifest.Renamed(lone.Out, lone.In) || forkTalk().MatchString(p.Fork.Chosen)) {
		swaps = append(swaps, lone)
	}
	// Among many packages, the description says which took the place of which.
	if len(swaps) == 0 && !p.Fork.TwoSided() {
		swaps = append(pairs(named(d.Out, c.Body), p.In), pairs(p.Out, named(d.In, c.Body))...)
	}
	oneSided := !p.Fork.TwoSided()
	for _, s := range swaps {
		switch {
		case oneSided && p.switches():
			p.Fork.Reject(s.Out.Label())
		case !calls(p.Fork.Chosen, s.In) && !calls(p.Fork.Losers(), s.Out):
			continue
		case p.Fork.Dropped != "" && s.Job == "" && !c.takesUp(s.In):
			continue // what came may have nothing to do with what left
		case p.Fork.Dropped != "":
			p.replaceWith(s.In.Label())
		case oneSided && calls(p.Fork.Chosen, s.In):
			p.Fork.Reject(s.Out.Label())
		case !slices.Contains(p.Out, s.Out) || !slices.Contains(p.In, s.In):
			continue
		}
		p.take(s)
	}
	if len(p.Fork.Rejected) == 0 {
		p.rejectDisplaced(c)
	}
}

// takingUp matches words after which a sentence names what is used from now on.
var takingUp = lazy.Regexp(`(?i)\b(?:replac|instead|favou?r|switch|us(?:e|es|ing)\b|migrat|mov|prefer)(?:[^.\n]|\.\S|\n[^\n*-]){0,80}`)

// takesUp reports whether a change's words say that a dependency is used in place of something.
func (c *Change) takesUp(d manifest.Dependency) bool {
	return calls(c.Heading.Text, d) || calls(strings.Join(takingUp().FindAllString(c.Body, -1), "\n"), d)
}

// switches reports whether the words say that all of something changed over, so
// that a swap in the diff is theirs however they spell it.
func (p *Proposal) switches() bool {
	return p.Fork.Form == fork.FormSwitchTo && p.Fork.Subject == "" && !digits().MatchString(p.Fork.Chosen)
}

var goingAway = lazy.Regexp(`(?i)\b(?:rid of|remov|drop|replac|instead of|no longer)`)

// rejectDisplaced finds the loser among what left, when the diff does not pair
// it with the winner: that may have been there already, or came with others.
func (p *Proposal) rejectDisplaced(c *Change) {
	left := slices.DeleteFunc(slices.Clone(c.Delta.Out), func(d manifest.Dependency) bool { return d.Inherited })
	for _, out := range left {
		job := tech.Rivals(p.Fork.Chosen, "`"+out.Label()+"`")
		dismisses := func(s passage.Sentence) bool { return goingAway().MatchString(s.Text) && calls(s.Text, out) }
		madeWay := len(p.In) == 1 && p.In[0].File == out.File && p.Fork.Subject == ""
		if job != "" || len(left) == 1 && p.Fork.Form != fork.FormMoveTo && (madeWay || slices.ContainsFunc(c.Sentences, dismisses)) {
			p.Fork.Reject(out.Label())
			p.Out, p.rivalry = append(p.Out, out), cmp.Or(p.rivalry, job)
		}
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
	if fork.Concrete(chosen) && !restates(chosen, p.Fork.Dropped) {
		p.Fork.Chosen, p.Fork.Rejected, p.Fork.Dropped = chosen, []string{p.Fork.Dropped}, ""
	}
}

// restates reports whether a supposed winner only says again that something goes.
func restates(chosen, dropped string) bool {
	return fork.Read(strings.TrimPrefix(chosen, "to ")).Dropped != "" || slices.Equal(words.Parts(chosen), words.Parts(dropped))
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
		case p.Fork.Dropped != "" && !f.TwoSided():
			p.replaceWith(fork.Successor(s.Text))
		case !f.TwoSided() || !fork.Concrete(f.Chosen) || !fork.Concrete(f.Rejected[0]) || f.Form.Is(fork.FormNot, fork.FormOver, fork.FormArrow):
		case p.Fork.Dropped != "" && (overlap(f.Losers(), p.Fork.Dropped) || f.Form == fork.FormInstead && strings.Contains(words.Lower(s.Text), ", we")):
			p.replaceWith(f.Chosen)
		case p.Fork.Dropped == "" && overlap(f.Chosen, p.Fork.Chosen):
			p.Fork.Reject(f.Rejected...)
		}
	}
	for i, s := range sentences[:min(len(sentences), opening)] {
		// A description that opens on "Instead of" goes on from its title.
		if first := words.First(s.Text); i == 0 && len(p.Fork.Rejected) == 0 && (first == "instead" || first == "rather") {
			p.Fork.Reject(fork.Contrasted(s.Text)...)
		}
		if len(p.Fork.Rejected) == 0 {
			p.Fork.Reject(tech.RivalsIn(s.Text, p.Fork.Chosen)...)
		}
		if len(p.Fork.Rejected) == 0 {
			if old := fork.Predecessor(s.Text); words.Shared(words.Parts(old), words.Parts(p.Fork.Chosen)) < len(words.Parts(old)) {
				p.Fork.Reject(old)
			}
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
	if len(swaps) == 0 {
		inTitle := pairs(named(c.Delta.Out, c.Heading.Text), named(c.Delta.In, c.Heading.Text))
		swaps = slices.DeleteFunc(inTitle, func(s manifest.Swap) bool { return manifest.Related(s.Out, s.In) })
	}
	var proposals []Proposal
	for _, s := range swaps {
		i := slices.IndexFunc(proposals, func(p Proposal) bool { return p.rivalry == s.Job })
		if i < 0 {
			i, proposals = len(proposals), append(proposals, Proposal{Fork: fork.Fork{Form: fork.FormSwap, Chosen: s.In.Label()}, from: inDiff})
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

var digits = lazy.Regexp(`\b[vV]?\d[\w.]*`)
