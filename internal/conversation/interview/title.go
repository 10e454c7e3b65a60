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
	return r.HasMinedTitle() && (namesNoDecision(r.Found) || describesWinner(r.Found.Title))
}

// HasMinedTitle reports whether a row's title is still adrbot's reading of a source, and can be changed.
func (r *Row) HasMinedTitle() bool {
	isTitled := r.edits().Title != "" || r.Alone.Title != "" || r.isDirect()
	isFrozen := r.Progress.Stage == adr.Merged && r.forRecord() || r.Progress.Fixed != ""
	hasNoRecord := r.forLedger() || r.Into != 0 || r.Found.Kind == adr.FollowUp
	return !isTitled && !isFrozen && !hasNoRecord
}

// HasMinedAlternative reports whether a row names what lost, and no person has said it.
func (r *Row) HasMinedAlternative() bool {
	return len(r.Found.Claim.Rejected) > 0 && r.edits().Over == nil && r.Alone.Over == nil && !r.isDirect()
}

var (
	// effortVerbs say that work was done, and not what came of it.
	effortVerbs = words.NewSet(`rework refactor improve modernize modernise redesign restructure reorganize reorganise reorder rearrange
		overhaul revamp rewrite reimplement simplify optimize optimise speedup clean cleanup tidy tweak polish adjust update fix release bump`)
	// makingVerbs need more than a word to say what was made.
	makingVerbs = words.NewSet("implement add create build introduce")
	// swapVerbs need the thing that came in.
	swapVerbs = words.NewSet("switch replace swap migrate")
	// seldomNouns are the verbs that give an order even after another word.
	seldomNouns = words.NewSet("use adopt prefer replace remove drop migrate switch move convert rm nuke")

	// contrasts set two options against each other.
	contrasts = words.NewSet("instead over not no never rather favor favour vs")
	// means bring in what something was done with, or changed to.
	means = words.NewSet("to into with by using via from as")
	// filler stands where the name of a choice should.
	filler = words.NewSet("better etc misc various stuff things following")
)

// joint stands between the parts of a title, as in "Rework the store and drop its cache".
var joint = lazy.Regexp(`[,;] (?:and )?| and | & `)

// namesNoDecision reports whether a title is only a topic or a label, and leaves a reader
// asking what was chosen. One part that says so is enough.
func namesNoDecision(found adr.Candidate) bool {
	if found.Primary.Origin.Place == adr.InFile && found.Claim.Chosen != "" { // a list of decisions may give only the winner's name
		return false
	}
	title := words.WithoutAsides(found.Title)
	return !slices.ContainsFunc(append(joint().Split(title, -1), title), saysChoice)
}

// saysChoice reports whether some words say what was chosen.
func saysChoice(text string) bool {
	title := words.Split(text)
	has := func(set words.Set) bool {
		return slices.ContainsFunc(title, func(word string) bool { return set[word] })
	}
	verb, rest := openingVerb(title)
	switch {
	case has(contrasts):
		return true
	case has(filler), verb == "fix":
		return false
	case verb == "":
		return has(words.Auxiliary) || has(means)
	case verb == "rewrite" && slices.Contains(rest, "in"): // in another language
		return true
	case effortVerbs[verb]:
		return has(means)
	case makingVerbs[verb]:
		return len(rest) > 1
	case swapVerbs[verb]:
		return has(means) || slices.Contains(rest, "for")
	}
	return true
}

// openingVerb returns the verb that a title gives as an order, and the words after it. The
// verb may follow a word or two, as in "Docs: drop the wiki" and "Mostly replace mocks".
func openingVerb(title []string) (verb string, rest []string) {
	if len(title) < 2 {
		return "", nil
	}
	first := strings.TrimPrefix(title[0], "re-")
	isUnlistedVerb := strings.HasSuffix(first, "ize") || words.OpensObject[title[1]] || first != title[0]
	if words.Verb(first) == first || effortVerbs[first] || isUnlistedVerb {
		return first, title[1:]
	}
	if i := slices.IndexFunc(title[:min(len(title)-1, 3)], func(word string) bool { return seldomNouns[word] }); i >= 0 {
		return title[i], title[i+1:]
	}
	return "", nil
}

const (
	// beforeWinner is what may stand before the winner in a title.
	beforeWinner = `(?:^|\b(?:use|adopt|move to|favou?r of|(?:switch|migrate|change)\b.* to|replace .* (?:with|by)) )`
	// someKind is a thing that is called by its kind, as "a newer XML parser" is.
	someKind = `(?:an?|another|new|newer|(?:more )?modern|updated)(?: [\w,-]+){0,4} ` +
		`(?:library|lib|package|crate|gem|parser|encoder|framework|tool|logger|backend|driver)`
	someFork = `(?:an? (?:[\w,-]+ ){0,2}|maintained )?fork`
)

var (
	unnamedWinner = lazy.Regexp(beforeWinner + `(?:` + someKind + `|` + someFork + `)(?:$| (?:of|for|in|to|instead) | \()`)
	// homeMade matches a winner that has no name to give.
	homeMade = lazy.Regexp(`\b(?:custom|own|internal|in-house|hand-?written|ad-hoc|single|shared)\b`)
)

// describesWinner reports whether a title says what kind of thing won, but not which.
func describesWinner(title string) bool {
	title = words.Lower(title)
	return unnamedWinner().MatchString(title) && !homeMade().MatchString(title)
}
