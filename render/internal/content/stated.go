package content

import (
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

// This file tells whether a source's own words state the choice, so that adrbot need not.

// sourceStatesChoice reports whether the words that open the decision say what the title does.
func (c *Content) sourceStatesChoice() bool {
	if c.draft.Candidate.Primary.Origin.Tier == adr.TierD && c.draft.Candidate.Primary.Excerpt != "" {
		return true
	}
	quotes := c.passages[decisionKey]
	if len(quotes) == 0 || strings.HasPrefix(c.draft.Candidate.Claim.Chosen, refusal) {
		return false
	}
	title, first := words.Parts(c.draft.Candidate.Title), prose.FirstSentence(quotes[0].Text())
	shared := words.Shared(title, words.Parts(first))
	if quotes[0].IsAnswer() && c.direct() {
		return 2*shared > len(title)
	}
	if c.draft.Candidate.Primary.Origin.Place == adr.InFile {
		return 2*shared >= len(title)
	}
	// In a description, a sentence may use the title's words and only explain them.
	before, _ := quotes[0].Around()
	chosen := c.draft.Candidate.Claim.Chosen
	namesWinner := !isName(chosen) || !isOrder(c.draft.Candidate.Title) || coveredBy(chosen, first)
	isOneStep := staysListed(quotes, 0) || listMarker().MatchString(before) && !coveredBy(c.draft.Candidate.Title, first)
	hasTitlesWords := 2*shared >= len(words.Parts(words.WithoutAsides(c.draft.Candidate.Title))) && c.sharesTopic(first)
	const fewMore = 3
	nearlyRepeatsTitle := len(title) > 2 && shared == len(title) && len(words.Parts(first)) <= len(title)+fewMore
	isStatement := announces(first) && !c.mayTellOfEffect(first) || nearlyRepeatsTitle
	return isStatement && namesWinner && !isOneStep && hasTitlesWords
}

// sharesTopic reports whether a sentence has a word of the title that is neither
// a verb nor as general as "package".
func (c *Content) sharesTopic(sentence string) bool {
	topic := slices.DeleteFunc(words.Split(c.draft.Candidate.Title), func(word string) bool { return words.CountNouns[word] || words.Verb(word) == word })
	parts := words.Parts(strings.Join(topic, " "))
	return len(parts) == 0 || words.Shared(parts, words.Parts(sentence)) > 0
}

// reasonStatesChoice reports whether a passage is a reason that has all of the title in it.
func (c *Content) reasonStatesChoice(q adr.Quote) bool {
	return c.isOnlyAReason(q) && coveredBy(words.WithoutAsides(c.draft.Candidate.Title), q.Text())
}

// sourceOpensWell reports whether the decision needs no quote of the subject before its passages.
func (c *Content) sourceOpensWell() bool {
	return c.sourceStatesChoice() || c.sourceAnnouncesChange() || c.sourceStatesChoiceLater()
}

// sourceStatesChoiceLater reports whether a later passage opens by saying what the title does.
func (c *Content) sourceStatesChoiceLater() bool {
	title := words.Parts(words.WithoutAsides(c.draft.Candidate.Title))
	return slices.ContainsFunc(c.passages[decisionKey], func(q adr.Quote) bool {
		first := prose.FirstSentence(q.Text())
		return quoted(q) && strings.HasPrefix(first, "This ") && announces(first) && words.Shared(title, words.Parts(first)) >= max(len(title)-1, 2)
	})
}

// sourceAnnouncesChange reports whether the decision opens with a sentence that says
// what was done about the title's topic. To quote the title before it would add nothing.
func (c *Content) sourceAnnouncesChange() bool {
	quotes := c.passages[decisionKey]
	if len(quotes) == 0 || !quoted(quotes[0]) || c.draft.Candidate.Primary.Origin.Place == adr.InFile {
		return false
	}
	before, _ := quotes[0].Around()
	first := prose.FirstSentence(quotes[0].Text())
	return announces(first) && c.sharesTopic(first) && !c.mayTellOfEffect(first) && !listMarker().MatchString(before)
}

// mayTellOfEffect reports whether a sentence is like "This makes it faster". A title that
// is an order says better what was decided, unless the sentence has all of its words.
func (c *Content) mayTellOfEffect(sentence string) bool {
	title := words.WithoutAsides(c.draft.Candidate.Title)
	return isOrder(title) && effect().MatchString(sentence) && !coveredBy(title, sentence)
}

var effect = lazy.Regexp(`^This (?:\w+ )?(?:makes|made|allows|allowed|enables|enabled|lets|helps|means|gives|avoids|improves|reduces|fixes|will|should)\b`)

var (
	announcement = lazy.Regexp(`\b(?:th(?:is|e) (?:pr|pull request|change|commit|patch|cl|update)|let's|instead|(?:is|are|we) now|now \w+s|decided|chose)\b|^(?:this|we|i) (?:\w+(?:s|ed)|have|will)\b|^(?:we|i)'(?:ve|re|m|ll) `)
	// continuation matches a sentence that goes on from another, or is about another change.
	continuation = lazy.Regexp(`^(?:instead(?:,| [^o])|(?:but|and|so|also|it|they|however|then|revert|this (?:is|was|has)|the idea|for now|in earlier|previously)\b)|^\S+ (?:\S+ )?also `)
)

// announces reports whether a sentence says what a change does, and can be read by itself.
func announces(sentence string) bool {
	first, plain := words.First(sentence), words.Lower(prose.Flatten(sentence))
	isOrder := words.Verb(first) != "" && !strings.HasSuffix(first, "ing") && !strings.HasPrefix(plain, first+":")
	return (isOrder || announcement().MatchString(plain)) && !continuation().MatchString(plain)
}

// sourceNamesBothSides reports whether the source's first passage holds the whole
// choice and more, so that to name the sides again would be to repeat it.
func (c *Content) sourceNamesBothSides() bool {
	quotes, claim := c.passages[decisionKey], c.draft.Candidate.Claim
	if len(quotes) == 0 || !quoted(quotes[0]) {
		return false
	}
	first := quotes[0].Text()
	// Such a passage is left out, unless it is the reason.
	if (c.restates(first) || c.onlyNamesSides(quotes[0])) && !c.isOnlyAReason(quotes[0]) {
		return false
	}
	opening, isStatement := first, true
	if c.draft.Candidate.Primary.Origin.Place != adr.InFile {
		opening = prose.FirstSentence(first)
		isStatement = announces(opening)
	}
	return isStatement && coveredBy(shortName(claim.Chosen), opening) && coveredBy(shortName(claim.Rejected[0]), first)
}

// shortName returns what people call a package that has a path: its last part.
func shortName(option string) string {
	if strings.Contains(option, " ") {
		return option
	}
	return path.Base(option)
}

// onlyNamesSides reports whether a passage is one short sentence that says what
// won and what lost, with at most a word or two beside what the record says anyway.
func (c *Content) onlyNamesSides(q adr.Quote) bool {
	const fewWords = 2
	candidate, text := c.draft.Candidate, q.Text()
	claim := candidate.Claim
	if !quoted(q) || len(claim.Rejected) == 0 || prose.FirstSentence(text) != text || !coveredBy(claim.Chosen+" "+claim.Rejected[0], text) {
		return false
	}
	said := words.Parts(text)
	known := words.Parts(candidate.Title + " " + claim.Chosen + " " + strings.Join(claim.Rejected, " ") + " pr change commit")
	return len(said)-words.Shared(said, known) <= fewWords
}
