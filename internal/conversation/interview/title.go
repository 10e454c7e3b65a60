package interview

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
)

// WantsTitle reports whether to ask for a better title. The row can be answered without one.
func (c *Conversation) WantsTitle(r *Row) bool {
	isTitled := r.edits().Title != "" || r.Alone.Title != "" || r.isDirect()
	isFrozen := r.Progress.Stage == adr.Merged && r.forRecord() || r.Progress.Fixed != ""
	if isTitled || isFrozen || r.forLedger() || r.Into != 0 {
		return false
	}
	return r.Found.Kind != adr.FollowUp && (namesNoDecision(r.Found) || readsBadly(r.Found))
}

var (
	// effortVerbs say that work was done, and not what came of it.
	effortVerbs = words.NewSet(`rework refactor improve modernize modernise redesign restructure reorganize reorganise reorder rearrange
		overhaul revamp rewrite reimplement simplify optimize optimise speedup clean cleanup tidy tweak polish adjust update fix release bump`)
	// makingVerbs need more than a word or two to say what was made.
	makingVerbs = words.NewSet("implement add create build introduce")
	// swapVerbs need the thing that came in.
	swapVerbs = words.NewSet("switch replace swap migrate")
	// pickingVerbs say little with only a name after them.
	pickingVerbs = words.NewSet("use adopt pick choose")
	// seldomNouns are the verbs that give an order even after another word.
	seldomNouns = words.NewSet("use adopt prefer replace remove drop migrate switch move convert")

	// contrasts set two options against each other.
	contrasts = words.NewSet("instead over not no never rather favor favour vs")
	// means bring in what something was done with, or changed to.
	means = words.NewSet("to into with by using via from as")
	// filler stands where the name of a choice should.
	filler = words.NewSet("better etc misc various")
	// opensObject holds the words that, after a verb, start its object.
	opensObject = words.NewSet("a an the all every each our everything")
	// aroundName holds the words that say nothing of what a name is for.
	aroundName = words.NewSet("to the crate package library module")
)

// namesNoDecision reports whether a title is only a topic or a label, and leaves a reader
// asking what was chosen.
func namesNoDecision(found adr.Candidate) bool {
	title := words.Split(words.WithoutAsides(found.Title))
	has := func(set words.Set) bool {
		return slices.ContainsFunc(title, func(word string) bool { return set[word] })
	}
	verb, rest := openingVerb(title)
	name := bareName(rest)
	isFromDocument := found.Primary.Origin.Place == adr.InFile
	switch {
	case has(contrasts), isFromDocument && found.Claim.Chosen != "": // a list of decisions may give only the winner's name
		return false
	case has(filler):
		return true
	case verb == "":
		return !has(words.Auxiliary)
	case verb == "rewrite" && slices.Contains(rest, "in"): // in another language
		return false
	case effortVerbs[verb]:
		return !has(means)
	case makingVerbs[verb]:
		return len(rest) <= 2
	case pickingVerbs[verb]:
		return name != ""
	case swapVerbs[verb] && !has(means):
		return !slices.Contains(rest, "for")
	case swapVerbs[verb]:
		return name != "" && !strings.Contains(name, "-") && len(found.Claim.Rejected) == 0
	}
	return false
}

// openingVerb returns the verb that a title gives as an order, and the words after it. The
// verb may follow a word or two, as in "Docs: drop the wiki" and "Mostly replace mocks".
func openingVerb(title []string) (verb string, rest []string) {
	if len(title) < 2 {
		return "", nil
	}
	first := strings.TrimPrefix(title[0], "re-")
	isUnlistedVerb := strings.HasSuffix(first, "ize") || opensObject[title[1]] || first != title[0]
	if words.Verb(first) == first || effortVerbs[first] || isUnlistedVerb {
		return first, title[1:]
	}
	if i := slices.IndexFunc(title[:min(len(title)-1, 3)], func(word string) bool { return seldomNouns[word] }); i >= 0 {
		return title[i], title[i+1:]
	}
	return "", nil
}

// bareName returns the single name that some words are, or "" if they say more.
// A file's name or a package's path does.
func bareName(rest []string) string {
	rest = slices.DeleteFunc(slices.Clone(rest), func(word string) bool { return aroundName[word] })
	if len(rest) != 1 || strings.ContainsAny(rest[0], "./_") {
		return ""
	}
	return rest[0]
}

// What a change's subject gets away with, and a record's title does not.
var (
	// twoOrders captures what follows a joint, as in "Split the store & check versions".
	twoOrders = lazy.Regexp(`\S \S+(?:, and|,|;| and| &) (\S+ .+)`)
	// brokenGrammar matches "a config files", and "replace row has title with card".
	brokenGrammar = lazy.Regexp(`\ban? (?:\S+-\S+ )?(?:files|tests|options|packages|modules)(?:$| (?:in|for|to|with|of) )|^(?:replace|use|remove|add) \S+ (?:has|is|are|have) `)
	// unnamedWinner matches a title that only describes what was chosen.
	unnamedWinner = lazy.Regexp(`^(?:use|adopt|(?:switch|migrate|move) to) (?:an? (?:\S+ ){1,3}|(?:modern|newer|new) (?:\S+ ){0,2})(?:library|package|crate|gem|parser|encoder|framework|tool)$`)
	// unnamedPart matches a title that does not say which part of the product it is about.
	unnamedPart = lazy.Regexp(`^(?i:convert|switch|move|migrate|port|change) (?:the )?(?:everything|all|engine|backend|driver|format) (?:from|to|into) |` +
		`^Stop using [a-z]+s$|^Use \S+ instead of (?:an? )?(?:token|key|tag|file|flag|string|password|secret)s?$|^Bring back `)
)

// readsBadly reports whether a change's title names a decision, but would need editing in a log.
func readsBadly(found adr.Candidate) bool {
	if found.Primary.Origin.Place == adr.InFile {
		return false
	}
	title := words.Lower(found.Title)
	hasArea := strings.HasSuffix(title, ")")
	switch {
	case words.First(title) == "fix", strings.HasPrefix(title, "-"):
		return true
	case brokenGrammar().MatchString(strings.ReplaceAll(title, "`", "")), unnamedWinner().MatchString(title):
		return true
	case unnamedPart().MatchString(found.Title) && !hasArea, losesTopic(found):
		return true
	}
	return givesTwoOrders(words.Outline(found.Title))
}

// givesTwoOrders reports whether a title goes on to other work. In "Drop X and use Y" the two are one choice.
func givesTwoOrders(outline string) bool {
	m := twoOrders().FindStringSubmatch(outline)
	if m == nil {
		return false
	}
	second := words.First(m[1])
	isOneChoice := removingVerbs[words.First(outline)] && seldomNouns[second]
	return words.Order(m[1]) == second && !isOneChoice
}

var removingVerbs = words.NewSet("remove drop delete ditch stop unvendor")

// losesTopic reports whether a title was made of two packages' names, while the
// change's own words name only the winner, and say what it is for.
func losesTopic(found adr.Candidate) bool {
	claim, said := found.Claim, words.Lower(found.Primary.Excerpt)
	if len(claim.Rejected) == 0 || strings.ReplaceAll(found.Title, "`", "") != "Use "+claim.Chosen+", not "+claim.Rejected[0] {
		return false
	}
	namesOnlyWinner := words.Mentions(said, words.Lower(claim.Chosen)) && !words.Mentions(said, words.Lower(claim.Rejected[0]))
	return namesOnlyWinner && words.Order(said) == ""
}
