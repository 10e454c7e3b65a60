package pull

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/manifest"
)

// This file names a winner that a change's words only describe.

var (
	// described matches such words as "a newer YAML library" and "our fork of X".
	described = lazy.Regexp(`(?i)^(?:(?:an?|the|our) )?(?:(?:more|better|actively) )?(?:(?:new|newer|updated|modern|maintained|different|another|better|faster|smaller|lighter|simpler|external|third-party) ` +
		`(?:\S+ ){0,2}(?:library|lib|package|pkg|crate|gem|dependency|plugin|parser|client|driver|logger)|(?:new |maintained )?fork(?: .+)?)$`)
	// homeMade matches the words for code that no added package can be.
	homeMade        = lazy.Regexp(`(?i)\b(?:internal|custom|in-house|built-?in|std|stdlib|standard)\b`)
	standardLibrary = lazy.Regexp(`(?i)\b(?:from|with|to|use|of) (?:the )?(?:stdlib|standard library)\b`)
)

// nameWinner puts the name of the one package that came in place of words that describe it.
func (p *Proposal) nameWinner(c *Change) {
	chosen := p.Choice.Chosen
	// The package may only stand in for the standard library where that is too old.
	if p.from == inDiff && standardLibrary().MatchString(p.Title) && len(named(p.In, p.Title)) == 0 {
		p.Choice.Chosen = "the standard library"
		return
	}
	came, isKnown := c.onlyArrival()
	if !isKnown || p.Shared || !described().MatchString(chosen) || homeMade().MatchString(chosen) {
		return
	}
	// A package that takes nothing's place must share a word with its description.
	name := came.Label()
	isTied := len(c.Delta.Out) > 0 || words.Shared(words.Parts(name), words.Parts(c.Title.Text)) > 0
	if !isTied || words.Mentions(words.Lower(chosen), words.Lower(name)) {
		return
	}
	p.Choice.Chosen, p.In = name, []manifest.Dependency{came}
	p.Title = strings.Replace(p.Title, " ("+name+")", "", 1)
	if _, original, isFork := strings.Cut(chosen, "fork of "); isFork && strings.HasSuffix(p.Title, chosen) {
		name += ", a fork of " + original
	}
	p.Title = strings.Replace(p.Title, chosen, name, 1)
}

// onlyArrival returns the one package that a change added, or the one of several that its title names.
func (c *Change) onlyArrival() (manifest.Dependency, bool) {
	came := slices.DeleteFunc(slices.Clone(c.Delta.In), func(d manifest.Dependency) bool { return d.Tool || d.Inherited })
	if inTitle := named(came, c.Title.Text); len(inTitle) > 0 {
		came = inTitle
	}
	if len(came) == 0 || slices.ContainsFunc(came, func(d manifest.Dependency) bool { return d.Name != came[0].Name }) {
		return manifest.Dependency{}, false
	}
	return came[0], true
}
