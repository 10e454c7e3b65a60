package reason

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
)

// This file reads the text that a squash leaves behind: each commit's title after
// a star, and then its message.

var firstCommit = lazy.Regexp(`^\x{FEFF}?(?:\w+:? #\d+\.?\s*\n)*\* (?s:.*?)\n[ \r]*\n\* `)

// hasHeading matches a description that only opens with a list. Git drops such lines from a message.
var hasHeading = lazy.Regexp(`\n#+ \S`)

// FirstCommitEnd returns where the first message ends, in a text that lists the
// commits of a squash. The later ones explain their own fixes.
func FirstCommitEnd(text string) int {
	if at := firstCommit().FindStringIndex(text); at != nil && !hasHeading().MatchString(text[:at[1]]) {
		return at[1] - len("* ")
	}
	return len(text)
}

// opensCommit reports whether a sentence of a squash is the title of one of its commits.
// A blank line comes before it, unlike the items of a list inside a message.
func opensCommit(text string, r analysis) bool {
	before, isStarred := strings.CutSuffix(text[:r.Span.Start], "* ")
	gap := before[len(strings.TrimRight(before, " \r\n")):]
	return isStarred && (before == "" || strings.Count(gap, "\n") > 1 && strings.HasSuffix(gap, "\n"))
}

// markOtherCommits marks all of a squash but the message of the commit that made the
// choice. The others tell of steps on the way, which a later one may have undone.
func (t Topic) markOtherCommits(text string, all []analysis) {
	if FirstCommitEnd(text) == len(text) {
		return
	}
	chosen, title := t.mainCommit(text, all), -1
	for i, r := range all {
		if opensCommit(text, r) {
			title = i
		}
		isTitle := title >= 0 && all[title].Paragraph == r.Paragraph
		all[i].ofOtherCommit = isTitle || title != chosen || mayBeUndone(r, all[i:], text)
	}
}

// unfinished marks what one commit of several left for later.
var unfinished = cue(`not yet|yet to|for now|currently|at the moment|there (?:is|are) no|no \w+ yet|temporar\w+|wip|todo`)

// mayBeUndone reports whether a sentence tells of a state that a later commit may have changed.
func mayBeUndone(r analysis, rest []analysis, text string) bool {
	const manyCommits = 3
	if r.leadsUp || !unfinished().MatchString(r.masked) || r.tellsOfTheOldWay() {
		return false
	}
	later := 0
	for _, s := range rest {
		if opensCommit(text, s) {
			later++
		}
	}
	return later >= manyCommits
}

// mainCommit returns the index of the title that is most like the choice. Where
// none is, that is the first title of a few, and otherwise -1.
func (t Topic) mainCommit(text string, all []analysis) int {
	const few = 4
	first, best, most, titles := -1, -1, 0, 0
	for i, r := range all {
		if !opensCommit(text, r) {
			continue
		}
		titles++
		if titles == 1 {
			first = i
		}
		if shared := words.Shared(words.Parts(r.Text), t.all); shared > most && t.isCentral(r) {
			best, most = i, shared
		}
	}
	if best < 0 && titles <= few {
		return first
	}
	return best
}
