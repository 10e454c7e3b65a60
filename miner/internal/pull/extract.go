package pull

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
	"adrbot/miner/internal/tech"
)

// fromTitle reads the title's choice, and completes it from the diff and the
// description.
func fromTitle(c *Change) []Proposal {
	var proposals []Proposal
	statements := choice.Several(c.Title.Text)
	for _, statement := range statements {
		gist, scope := choice.Gist(statement)
		stated := choice.Read(gist)
		stated.Subject = cmp.Or(stated.Subject, scope)
		if stated.Form == choice.NoForm || stated.Form == choice.FormOver && !choice.Prefers(statement) && tech.Rivals(stated.Chosen, stated.Losers()) == "" {
			continue
		}
		p := Proposal{Choice: stated, Statement: statement, Title: choice.Title(gist, stated), from: inTitle, bothInTitle: stated.TwoSided()}
		if why := strings.TrimPrefix(statement, choice.Bare(statement)); !p.bothInTitle && stated.Dropped == "" {
			p.Choice.Reject(slices.DeleteFunc(reason.Blamed(why), mayBeSymptom)...)
			p.bothInTitle = p.Choice.TwoSided()
		}
		p.completeFromDiff(c)
		// An arrow between two parts of the program only says what became of one.
		if stated.Form == choice.FormArrow && len(p.Out)+len(p.In) == 0 && !p.namesRivals() {
			if len(statements) > 1 {
				continue
			}
			p.Title = "Change " + stated.Losers() + " to " + stated.Chosen
		}
		p.completeFromText(c.Sentences)
		p.Choice.Reject(c.comparison.against(p.Title)...)
		proposals = append(proposals, p)
	}
	return proposals
}

// mayBeSymptom reports whether what a reason blames may only be what suffers, as in "because builds are slow".
func mayBeSymptom(blamed string) bool {
	return words.Count(blamed) == 1 && strings.HasSuffix(blamed, "s") && learn.IsEverydayWord(blamed)
}

// named returns the dependencies that a text mentions.
func named(deps []manifest.Dependency, text string) []manifest.Dependency {
	return slices.DeleteFunc(slices.Clone(deps), func(d manifest.Dependency) bool { return !mentions(text, d) })
}

var separators = strings.NewReplacer("-", "", "_", "", ".", "")

// mentions reports whether a text names a dependency, as its manifest does or as
// people do: with other separators, or by the brand that its name starts with.
func mentions(text string, d manifest.Dependency) bool {
	if d.NamedIn(text) {
		return true
	}
	const minBrand = 6
	name := words.Lower(path.Base(d.Label()))
	brand, _, _ := strings.Cut(name, "-")
	for i, token := range words.Tokens(text) {
		word := words.Lower(token)
		capitalIsItsOwn := i > 0 || token == text // and not the sentence's
		if word == brand && len(brand) >= minBrand && capitalIsItsOwn && words.Capitalised(token) {
			return true
		}
		if (len(word) > len(name) || brand != name) && separators.Replace(word) == separators.Replace(name) {
			return true
		}
	}
	return false
}

// maxName is the number of words above which a phrase is not about a name that it holds.
const maxName = 6

// completeFromDiff ties the choice to the dependencies that left and came, and
// takes from them a side that its words do not name.
func (p *Proposal) completeFromDiff(c *Change) {
	d := c.Delta
	if words.Count(p.Choice.Losers()) <= maxName*len(p.Choice.Rejected) {
		p.Out = named(d.Out, p.Choice.Losers())
	}
	if p.Choice.Dropped == "" && !p.rearranges() && words.Count(p.Choice.Chosen) <= maxName {
		p.In = named(d.In, p.Choice.Chosen)
	}
	// In "Drop X for Y", Y is the winner if it came with the change.
	if came := named(d.In, p.Choice.Subject); p.Choice.Dropped != "" && len(came) == 1 && strings.HasSuffix(p.Statement, " for "+came[0].Label()) {
		p.Choice.Subject, p.In = "", came
		p.replaceWith(came[0].Label())
	}
	swaps := d.Swaps()
	if lone, ok := d.Lone(); ok && len(swaps) == 0 && (!manifest.Renamed(lone.Out, lone.In) || mentionsFork().MatchString(p.Choice.Chosen)) {
		swaps = append(swaps, lone)
	}
	// Among many packages, the description says which took the place of which.
	if len(swaps) == 0 && !p.Choice.TwoSided() {
		swaps = append(pairs(named(d.Out, c.Body), p.In), pairs(p.Out, named(d.In, c.Body))...)
	}
	oneSided := !p.Choice.TwoSided()
	for _, s := range swaps {
		switch {
		case oneSided && p.switches():
			p.Choice.Reject(s.Out.Label())
		case !mentions(p.Choice.Chosen, s.In) && !mentions(p.Choice.Losers(), s.Out):
			continue
		case p.Choice.Dropped != "" && s.Job == "" && !c.adopts(s.In):
			continue // what came may have nothing to do with what left
		case p.Choice.Dropped != "":
			p.replaceWith(s.In.Label())
		case oneSided && mentions(p.Choice.Chosen, s.In):
			p.Choice.Reject(s.Out.Label())
		case !slices.Contains(p.Out, s.Out) || !slices.Contains(p.In, s.In):
			continue
		}
		p.take(s)
	}
	if len(p.Choice.Rejected) == 0 {
		p.rejectDisplaced(c)
	}
}

// adoption matches words after which a sentence names what is used from now on.
var adoption = lazy.Regexp(`(?i)\b(?:replac|instead|favou?r|switch|us(?:e|es|ing)\b|migrat|mov|prefer)(?:[^.\n]|\.\S|\n[^\n*-]){0,80}`)

// adopts reports whether a change's words say that a dependency is used in place of something.
func (c *Change) adopts(d manifest.Dependency) bool {
	return mentions(c.Title.Text, d) || mentions(strings.Join(adoption().FindAllString(c.Body, -1), "\n"), d)
}

// switches reports whether the words say that all of something changed over, so
// that a swap in the diff is theirs however they spell it.
func (p *Proposal) switches() bool {
	return p.Choice.Form == choice.FormSwitchTo && p.Choice.Subject == "" && !digits().MatchString(p.Choice.Chosen)
}

var removal = lazy.Regexp(`(?i)\b(?:rid of|remov|drop|replac|instead of|no longer)`)

// rejectDisplaced finds the loser among what left, when the diff does not pair
// it with the winner: that may have been there already, or came with others.
func (p *Proposal) rejectDisplaced(c *Change) {
	left := slices.DeleteFunc(slices.Clone(c.Delta.Out), func(d manifest.Dependency) bool { return d.Inherited })
	for _, out := range left {
		job := tech.Rivals(p.Choice.Chosen, "`"+out.Label()+"`")
		dismisses := func(s passage.Sentence) bool { return removal().MatchString(s.Text) && mentions(s.Text, out) }
		madeWay := len(p.In) == 1 && p.In[0].File == out.File && p.Choice.Subject == ""
		isOnlyCandidate := len(left) == 1 && p.Choice.Form != choice.FormMoveTo
		gaveWay := job != "" || isOnlyCandidate && (madeWay || slices.ContainsFunc(c.Sentences, dismisses))
		if gaveWay && !out.Partial {
			p.Choice.Reject(out.Label())
			p.Out, p.sharedJob = append(p.Out, out), cmp.Or(p.sharedJob, job)
		}
	}
}

// pairs returns the swap of one package for one other, if that is what it is given.
func pairs(out, in []manifest.Dependency) []manifest.Swap {
	if len(out) != 1 || len(in) != 1 || out[0].Partial || manifest.Renamed(out[0], in[0]) {
		return nil
	}
	return []manifest.Swap{{Out: out[0], In: in[0]}}
}

// replaceWith names what took the place of the thing that was dropped.
func (p *Proposal) replaceWith(chosen string) {
	if choice.Concrete(chosen) && choice.Sound(p.Choice.Dropped) != "" && !restates(chosen, p.Choice.Dropped) {
		p.Choice.Chosen, p.Choice.Rejected, p.Choice.Dropped = chosen, []string{p.Choice.Dropped}, ""
	}
}

// restates reports whether a supposed winner only says again that something goes.
func restates(chosen, dropped string) bool {
	return choice.Read(strings.TrimPrefix(chosen, "to ")).Dropped != "" || slices.Equal(words.Parts(chosen), words.Parts(dropped))
}

func (p *Proposal) take(s manifest.Swap) {
	if !slices.Contains(p.Out, s.Out) {
		p.Out = append(p.Out, s.Out)
	}
	if !slices.Contains(p.In, s.In) {
		p.In = append(p.In, s.In)
	}
	if p.sharedJob == "" {
		p.sharedJob = s.Job
	}
}

// openingSentences is how many sentences of a description can still be its main point.
const openingSentences = 8

// completeFromText takes a missing side of the choice from the description's opening.
func (p *Proposal) completeFromText(sentences []passage.Sentence) {
	for _, s := range sentences[:min(len(sentences), openingSentences)] {
		if p.Choice.TwoSided() {
			break
		}
		switch stated := choice.Read(s.Text); {
		case p.Choice.Dropped != "" && !stated.TwoSided():
			p.replaceWith(choice.Successor(s.Text))
		case !stated.TwoSided() || !choice.Concrete(stated.Chosen) || !choice.Concrete(stated.Rejected[0]) || stated.Form.Is(choice.FormNot, choice.FormOver, choice.FormArrow):
		case strings.HasPrefix(stated.Chosen, "to ") && strings.HasSuffix(words.First(s.Text), "ing"): // a note of work in progress
		case p.Choice.Dropped != "" && (overlap(stated.Losers(), p.Choice.Dropped) || stated.Form == choice.FormInstead && strings.Contains(words.Lower(s.Text), ", we")):
			p.replaceWith(stated.Chosen)
		case s.Listed && p.Choice.Dropped == "" && words.Count(stated.Chosen) > words.Count(p.Choice.Chosen)+1: // one step, about a part of the winner
		case namesOnlyTheJob(stated.Rejected[0], p.Choice.Chosen):
		case p.Choice.Dropped == "" && overlap(stated.Chosen, p.Choice.Chosen):
			p.Choice.Reject(stated.Rejected...)
		}
	}
	for i, s := range sentences[:min(len(sentences), openingSentences)] {
		// A description that opens on "Instead of" goes on from its title.
		if first := words.First(s.Text); i == 0 && len(p.Choice.Rejected) == 0 && (first == "instead" || first == "rather") {
			p.Choice.Reject(choice.Contrasted(s.Text)...)
		}
		if len(p.Choice.Rejected) == 0 {
			p.Choice.Reject(tech.RivalsIn(s.Text, p.Choice.Chosen)...)
		}
		if len(p.Choice.Rejected) == 0 {
			if old := choice.Predecessor(s.Text); words.Shared(words.Parts(old), words.Parts(p.Choice.Chosen)) < len(words.Parts(old)) {
				p.Choice.Reject(old)
			}
		}
	}
}

// namesOnlyTheJob reports whether a supposed loser says only what the winner is
// for, as "the storage engine" does beside "Pebble storage".
func namesOnlyTheJob(loser, chosen string) bool {
	job, isDefinite := strings.CutPrefix(loser, "the ")
	isPlain := job == words.Lower(job) && len(tech.In(job)) == 0 && words.Count(job) <= 2
	return isDefinite && isPlain && words.Shared(words.Stems(words.First(job)), words.Parts(chosen)) > 0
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
	if lone, ok := c.Delta.Lone(); ok && len(swaps) == 0 && (!manifest.Related(lone.Out, lone.In) || mentionsFork().MatchString(c.Title.Text)) {
		swaps = append(swaps, lone)
	}
	if len(swaps) == 0 {
		inTitle := pairs(named(c.Delta.Out, c.Title.Text), named(c.Delta.In, c.Title.Text))
		swaps = slices.DeleteFunc(inTitle, func(s manifest.Swap) bool { return manifest.Related(s.Out, s.In) })
	}
	var proposals []Proposal
	for _, s := range swaps {
		i := slices.IndexFunc(proposals, func(p Proposal) bool { return p.sharedJob == s.Job })
		if i < 0 {
			i, proposals = len(proposals), append(proposals, Proposal{Choice: choice.Choice{Form: choice.FormSwap, Chosen: s.In.Label()}, from: inDiff})
		}
		proposals[i].Choice.Reject(s.Out.Label())
		proposals[i].take(s)
	}
	if len(proposals) > maxSwaps {
		return nil
	}
	for i := range proposals {
		p := &proposals[i]
		p.Title = p.Choice.Title()
		if title := c.Title.Text; len(proposals) == 1 && len(named(p.In, title))+len(named(p.Out, title)) > 0 && words.Verb(words.First(title)) != "" && c.Title.Prefix != choice.PrefixFix {
			gist, _ := choice.Gist(title)
			p.Title = choice.Title(gist, p.Choice)
		}
	}
	return proposals
}

var mentionsFork = lazy.Regexp(`(?i)\b(?:un-?)?(?:fork|vendor)`)

var digits = lazy.Regexp(`\b[vV]?\d[\w.]*`)
