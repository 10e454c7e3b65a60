package interview

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/words"
)

// WantsTitle reports whether to ask for a better title. The row can be answered without one.
func (c *Conversation) WantsTitle(r *Row) bool {
	isTitled := r.edits().Title != "" || r.Alone.Title != "" || r.isDirect()
	isFrozen := r.Progress.Stage == adr.Merged && r.forRecord() || r.Progress.Fixed != ""
	if isTitled || isFrozen || r.forLedger() || r.Into != 0 {
		return false
	}
	return r.Found.Kind != adr.FollowUp && namesNoDecision(r.Found)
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
