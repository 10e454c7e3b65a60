package choice

import (
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

// conventions are the subjects on which every team must pick one way among several, so
// that even a bare rule implies a choice. A pattern's group, if it has one, is the name
// of the way chosen.
var conventions = []struct {
	subject string
	pattern func() *lazy.Pattern
}{
	{"branch names", lazy.Regexp(`\bbranch(?:es| names?| naming)?\b.{0,24}\b(?:follows?|named|prefix\w*|format|pattern)\b|^branch nam\w+: \S`)},
	{"branching model", lazy.Regexp(`\b(trunk-based(?: development)?|git-?flow|github flow)\b`)},
	{"commit messages", lazy.Regexp(`\b(conventional commits?)\b`)},
	{"commit messages", lazy.Regexp(`\bcommit (?:messages?|titles?|subjects?)\b.{0,16}\b(?:follow|format)`)},
	{"merge strategy", lazy.Regexp(`\b((?:squash|rebase)[- ](?:and[- ])?merg\w*)|\b(?:prs?|pull requests?) (?:are|is|get|must be) (?:always )?(?:squashed|rebased)|\b(linear history)`)},
	{"versioning scheme", lazy.Regexp(`\b(semver|semantic versioning|calver|calendar versioning)\b|\b(?:its own|independent|lockstep) version`)},
	{"order of tests and code", lazy.Regexp(`(?:^|\bwrit\w+ (?:the |a |failing )*)(tests? first)\b|\b(test-first|test-driven(?: development)?|tdd)\b`)},
	{"repository layout", lazy.Regexp(`^one (?:folder|directory|package|module|repo\w*|crate) per \S+`)},
}

var conventionCues = []string{"branch", "trunk", "flow", "commit", "squash", "rebase", "linear", "ver", "test", "tdd", "one "}

var denial = lazy.Regexp(`\b(?:not|no|never|without)\b|n't\b`)

// Convention returns the subject of the convention that a statement lays down,
// if any, and the convention's name if it has one.
func Convention(statement string) (subject, name string) {
	masked := words.Lower(prose.Mask(statement))
	if !words.HasAny(masked, conventionCues) {
		return "", ""
	}
	for _, c := range conventions {
		at := c.pattern().FindStringSubmatchIndex(masked)
		if at == nil || denial().MatchString(masked[:at[1]]) {
			continue
		}
		for group := 2; group < len(at); group += 2 {
			if at[group] >= 0 {
				return c.subject, statement[at[group]:at[group+1]]
			}
		}
		return c.subject, ""
	}
	return "", ""
}
