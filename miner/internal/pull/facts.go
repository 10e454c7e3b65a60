package pull

import (
	"path"
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/tech"
)

var (
	// everyday holds the words of design that any refactoring uses too.
	everydayWords = words.NewSet("api layer service store provider adapter wrapper event token session lock stream container namespace")
	// makeOrBuy holds the words for where a part comes from.
	makeOrBuy = words.NewSet("custom own external third-party in-tree official tool action script gem crate polyfill")
	// offering holds the words for something that users could rely on.
	offering  = words.NewSet("support integration mode polyfill package crate gem image build bundle extension plugin")
	endOfLife = lazy.Regexp(`(?i)\b(?:un-?maintained|no longer (?:\w+ ){0,2}?(?:maint|support|develop)\w+|not (?:\w+ )?maintained|abandoned|archived|discontinued|end[- ]of[- ]life|maintenance mode)\b`)
)

// describe notes what kind of choice the proposal is. The model weighs each fact.
func (p *Proposal) describe(c *Change, f *learn.Features) {
	options := p.Choice.Chosen + ", " + p.Choice.Losers()
	won, lost := tech.In(p.Choice.Chosen), tech.In(p.Choice.Losers())
	f.Note("a choice shows in its "+string(p.from), true)
	f.Note("its title has the form: "+string(p.Choice.Form), p.from == inTitle)
	f.Note("its title names both sides", p.bothInTitle)
	f.Note("a winner and a loser are known", p.Choice.TwoSided())
	f.Note("its options are known rivals", p.namesRivals())
	f.Note("known rivals changed places in a manifest", p.sharedJob != "")
	f.Note("a technology won or lost", !slices.Equal(won, lost))
	f.Note("an option is a product's name", tech.Proper(p.Choice.Chosen, p.Statement) || tech.Proper(p.Choice.Losers(), p.Statement))
	f.Note("an option is a design", isDesign(options))
	f.Note("it is about building or buying", p.Choice.TwoSided() && makeOrBuy.Find(options) != "")
	f.Note("it gives up something that users relied on", offering.Find(p.Choice.Dropped) != "")
	f.Note("it sets a convention for the team", p.convention() != "")
	f.Note("an option is a dependency", len(p.Out)+len(p.In) > 0)
	f.Note("what lost left a manifest", len(p.Out) > 0)
	f.Note("both options changed places in a manifest", len(p.Out) > 0 && len(p.In) > 0)
	f.Note("an option's own files came or went", ownFiles(c, p))
	f.Note("something is no longer maintained", endOfLife().MatchString(words.Shorten(c.Body, openingBytes)))
}

// isDesign reports whether an option is named in words for how a system is built.
func isDesign(option string) bool {
	return slices.ContainsFunc(words.Split(option), func(word string) bool { return words.Design.Find(word) != "" && everydayWords.Find(word) == "" })
}

// convention returns the subject of the team's convention that the choice sets, if any.
func (p *Proposal) convention() string {
	if p.Choice.Form == choice.FormLicence {
		return "licence"
	}
	subject, _ := choice.Convention(p.Choice.Chosen)
	return subject
}

// mayBeUnrelated reports whether one package may have left and another come for
// separate reasons: they do different jobs or the change does much else, and
// its words do not connect them.
func (p *Proposal) mayBeUnrelated(c *Change) bool {
	text := c.Title.Text + "\n" + c.Body
	out, outKnown := tech.Package(p.Out[0].Name)
	in, inKnown := tech.Package(p.In[0].Name)
	saysOut, saysIn := mentions(text, p.Out[0]), mentions(text, p.In[0])
	titleNamesLoser := words.Shared(words.Parts(c.Title.Text), words.Parts(path.Base(p.Out[0].Name))) > 0
	switch {
	case saysOut && saysIn || titleNamesLoser && !addsFeature(c.Title):
		return false
	case outKnown && inKnown && out.Family != in.Family, c.FileCount >= manyFiles, c.FileCount >= severalFiles && !saysOut && !saysIn:
		return true
	case !outKnown && !saysOut && !saysIn && projectJob().MatchString(in.Family): // such a tool's rivals are known
		return true
	}
	first := words.First(c.Title.Text)
	return !saysOut && addsFeature(c.Title) || upgradeVerbs[first] && first != "update"
}

func addsFeature(title choice.ChangeTitle) bool {
	verb := words.Verb(words.First(title.Text))
	return title.Prefix == choice.PrefixFeat || verb == "add" || verb == "implement" || verb == "support"
}

// renames reports whether what left and what came are one package.
func (p *Proposal) renames(c *Change) bool {
	if len(p.Out) == 0 || len(p.In) == 0 || mentionsFork().MatchString(c.Title.Text+"\n"+c.Body) {
		return false
	}
	return manifest.Renamed(p.Out[0], p.In[0]) || p.Choice.Form == choice.FormRename
}

// isCodeDetail reports whether an option is a function, a type or a flag of the
// program itself.
func (p *Proposal) isCodeDetail(c *Change) bool {
	symbol := tech.Symbol(p.Choice.Chosen + " " + p.Choice.Losers())
	isPublicFlag := strings.HasPrefix(symbol, "--") && p.from == inDescription
	return symbol != "" && !isPublicFlag && len(p.Out)+len(p.In) == 0 && !ownFiles(c, p)
}
