package pull

import (
	"path"
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/tech"
)

// This file checks what lost before a record lists it. A wrong loser is worse
// than none, since for a missing one the conversation asks.

// settleLosers words each loser as an option, drops those that are none, and adds
// the one that the choice implies.
func (p *Proposal) settleLosers(c *Change) {
	isOwnTitle := p.Title == p.Choice.Title()
	var losers []string
	for _, found := range p.Choice.Rejected {
		if i := slices.IndexFunc(p.Out, func(d manifest.Dependency) bool { return d.Label() == found && p.leftByChance(c, d) }); i >= 0 {
			p.Out = slices.Delete(p.Out, i, i+1)
			continue
		}
		loser := p.asOption(found)
		if len(named(p.Out, loser)) == 0 || words.Count(loser) > 1 {
			loser = choice.Sound(loser)
		}
		if loser == "" && strings.Contains(p.Statement, found+" and ") { // the rest is half of a pair
			break
		}
		if loser != "" && !slices.ContainsFunc(losers, func(other string) bool { return isSameOption(other, loser) }) {
			losers = append(losers, loser)
		}
	}
	// An action can imply its loser: to merge two things is not to keep them apart.
	if before := choice.Sound(choice.StatusQuo(p.Choice.Chosen)); before != "" && (len(losers) == 0 || p.Choice.Form != choice.FormVendor) {
		saysItVaguely := func(loser string) bool { return strings.HasSuffix(loser, " it") || strings.HasSuffix(loser, " them") }
		losers = append(slices.DeleteFunc(losers, saysItVaguely), before)
	}
	p.Choice.Rejected = losers
	if len(losers) > 0 {
		return
	}
	p.Choice.Dropped = "" // what is dropped always stands among the losers
	if isOwnTitle {
		p.Title = p.Choice.Title()
	}
}

// isSameOption reports whether two names are equal, or one is the package of the other, as "@acme/kit" is of Kit.
func isSameOption(a, b string) bool {
	isBare := !strings.Contains(a, "/") || !strings.Contains(b, "/")
	return a == b || isBare && strings.EqualFold(path.Base(a), path.Base(b))
}

// leftByChance reports whether only the diff sets something that left against the
// title's winner, and nothing shows the two to be of one kind.
func (p *Proposal) leftByChance(c *Change, out manifest.Dependency) bool {
	if p.from != inTitle || p.sharedJob != "" || p.Choice.Form == choice.FormSwap || mentions(c.Title.Text, out) {
		return false
	}
	if out.Tool || versioned().MatchString(p.Choice.Chosen) { // a tool's rivals are known, and an upgrade sheds much
		return !p.namesRivals()
	}
	if p.namesRivals() {
		return false
	}
	if mentions(c.Body, out) {
		successor := successorOf(out, prose.Flatten(c.Body))
		return successor != "" && words.Shared(words.Parts(successor), words.Parts(p.Choice.Chosen)) == 0
	}
	if isPlugin().MatchString(out.Name) && !isPlugin().MatchString(p.Choice.Chosen) { // it served whatever lost
		return true
	}
	came := named(p.In, p.Choice.Chosen)
	isBroad := slices.ContainsFunc(tech.In(p.Choice.Chosen), func(won tech.Name) bool { return won.General })
	// In "Convert X to Y", X may be what lost.
	mayNameLoser := p.Choice.Form == choice.FormMoveTo && p.Choice.Subject != ""
	return len(came) == 0 || isBroad || mayNameLoser
}

var isPlugin = lazy.Regexp(`(?i)\b(?:plugin|preset|loader)\b|^@types/`)

// versioned matches a winner that is a release of something, as "Vue 3" is.
var versioned = lazy.Regexp(` v?\d[\d.]*$`)

var (
	// removed matches the end of a loser that is a whole report of its removal.
	removed = lazy.Regexp(` (?:is|are|was|were|has been|have been) (?:now )?(?:removed|dropped|deleted|gone)$`)
	// participle matches a word such as "cached" or "auto-loaded".
	participle = lazy.Regexp(`^[a-z-]{4,}ed$`)
)

// asOption returns a loser in the words of an option, or "" if it is none.
func (p *Proposal) asOption(loser string) string {
	left := named(p.Out, loser)
	isPlace := len(p.Out)+len(p.In) == 0 && !p.namesRivals() && loser == p.Choice.Rejected[0]
	switch {
	case p.Choice.Dropped != "" && strings.HasSuffix(p.Title, p.Choice.Dropped+" as "+p.Choice.Subject) && strings.HasSuffix(loser, p.Choice.Dropped):
		return loser + " as " + p.Choice.Subject // it has lost one role, and may have others
	case p.Choice.Dropped != "" && len(left) == 0 && words.Count(p.Choice.Dropped) > 1:
		return strings.Replace(loser, p.Choice.Dropped, p.ageOf(p.Choice.Dropped)+p.Choice.Dropped, 1)
	case p.Choice.Dropped != "":
		return loser
	case len(left) == 1 && words.First(loser) == "to":
		return left[0].Label()
	case p.Choice.Form == choice.FormReplace && strings.Contains(p.Statement, " "+loser+": "): // it is cut from a longer name
		return ""
	case len(left) > 0 || len(tech.In(loser)) > 0 && words.Count(loser) == 1 && !isPlace:
		return loser
	case p.Choice.Form == choice.FormRename && words.CountNouns[strings.TrimSuffix(loser, "s")]: // what was renamed, and not its name
		return ""
	case p.Choice.Form == choice.FormRename && isPlace:
		return "keeping the name " + strings.TrimPrefix(codeName(loser), "the ")
	case p.Choice.Form == choice.FormMove && isPlace && len(tech.In(p.Choice.Chosen+" "+loser)) == 0:
		return "keeping " + p.Choice.Subject + " in " + loser
	}
	if at := removed().FindStringIndex(loser); at != nil {
		loser = words.Uncapital(loser[:at[0]])
	}
	outline := words.Outline(loser)
	if age := p.ageOf(loser); age != "" && words.Count(loser) > 1 && outline == loser {
		return age + loser
	}
	// "Optional, not preloaded" describes the winner; "signed, not encrypted" names two options.
	describesWinner := p.Choice.Form == choice.FormNot && participle().MatchString(loser) && !strings.HasSuffix(p.Choice.Chosen, "ed")
	isAuthorsOwn := words.Mentions(outline, "my")
	if describesWinner || isAuthorsOwn || holdsClause(outline) || p.isStump(loser) {
		return ""
	}
	return loser
}

// ageOf returns the words, such as "the old ", that the statement has before an option.
// Without them, "the old setup" would describe the winner as well.
func (p *Proposal) ageOf(option string) string {
	for _, age := range []string{"old ", "legacy ", "existing "} {
		if strings.Contains(p.Statement, "the "+age+option) {
			return "the " + age
		}
	}
	if strings.Contains(p.Statement, " legacy "+option) {
		return "legacy "
	}
	return ""
}

// pointsBack matches a loser that is about something named earlier, or about the change itself.
var pointsBack = lazy.Regexp(`^[a-z]+ing (?:it|them|this)\b|\b(?:this|initial|first|separate) PR\b`)

// isStump reports whether a loser means nothing outside its sentence, as "flag" and "read header" do.
func (p *Proposal) isStump(loser string) bool {
	verb, object, _ := strings.Cut(loser, " ")
	isClipped := words.CountNouns[loser] || words.CountNouns[object] && choice.States(loser) && words.Verb(verb) == verb
	return isClipped || strings.HasSuffix(loser, " change") || pointsBack().MatchString(loser) && !strings.Contains(p.Statement, loser)
}

// holdsClause reports whether a phrase says something, and so does not just name an option.
func holdsClause(outline string) bool {
	return slices.ContainsFunc(words.Split(outline), func(word string) bool { return finite[word] })
}

var finite = words.NewSet("is are was were has will would can could should must")

// codeName returns the code span in a phrase, or the phrase if it has none.
func codeName(phrase string) string {
	if parts := strings.Split(phrase, "`"); len(parts) == 3 {
		return "`" + parts[1] + "`"
	}
	return phrase
}

// isCoincidence reports whether nothing ties a package that came to one that left:
// they are no known rivals, and the change's words do not connect them.
func (p *Proposal) isCoincidence(c *Change) bool {
	if p.sharedJob != "" {
		return false
	}
	// "We drop X, and instead ask the caller" says that no package took its place.
	namesOtherSuccessor := func(sentence string) bool {
		return words.Mentions(words.Lower(sentence), "instead") && mentions(sentence, p.Out[0]) && !mentions(sentence, p.In[0])
	}
	sentences := strings.Split(prose.Flatten(c.Body), ". ")
	namesBoth := func(sentence string) bool { return mentions(sentence, p.Out[0]) && mentions(sentence, p.In[0]) }
	isTied := mentions(c.Title.Text, p.In[0]) || slices.ContainsFunc(sentences, namesBoth)
	hasOtherSuccessor := slices.ContainsFunc(sentences, namesOtherSuccessor) && !isTied
	return hasOtherSuccessor || slices.ContainsFunc(sentences, p.isContradicted) || p.mayBeUnrelated(c)
}

var stillThere = lazy.Regexp(`(?i)\b(?:is|are) still (?:needed|required|used)\b`)

// isContradicted reports whether a sentence gives the loser's place to something
// else, or says that the supposed winner was there before.
func (p *Proposal) isContradicted(sentence string) bool {
	if mentions(sentence, p.In[0]) {
		return stillThere().MatchString(sentence) && !mentions(sentence, p.Out[0])
	}
	return strings.ContainsAny(successorOf(p.Out[0], sentence), "/`")
}

// replacement matches words that put one thing in the place of another.
var replacement = lazy.Regexp(`(?i)\breplac\w+ (\S+) (?:with|by) ((?:(?:an?|the) )?\S+)`)

// successorOf returns the words for what a text says has replaced a dependency, or "".
func successorOf(out manifest.Dependency, text string) string {
	for _, m := range replacement().FindAllStringSubmatch(text, -1) {
		if mentions(m[1], out) {
			return m[2]
		}
	}
	return ""
}
