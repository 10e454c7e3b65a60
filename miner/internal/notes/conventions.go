package notes

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
)

// ruleConventions are conventions that files of rules lay down in words of their own,
// where a change would name them. A pattern's group is the name of the way chosen.
var ruleConventions = []struct {
	subject string
	cues    []string // one of these must occur; it spares running the pattern
	pattern func() *lazy.Pattern
}{
	{"changes to the main branch", []string{"main", "master"}, lazy.Regexp(`\b(?:never|do not|don't|no) (?:directly |direct )?(?:commit|push|merge)\w* (?:directly |straight )?(?:to|into|on) (?:the )?.?(?:main|master)\b`)},
	{"contributor agreement", []string{"dco", "certificate", "signed-off"}, lazy.Regexp(`\b(developer'?s? certificate of origin|dco)\b|\bcommits? must .{0,30}signed-off-by`)},
	{"commit messages", []string{"commit"}, lazy.Regexp(`\b(semantic commit(?: message)?s?)\b|\b(?:follows?|uses?) .{0,60}\b(?:convention|format|style|guide)\w* (?:for|on|in) commit messages?\b`)},
	{"branch names", []string{"branch"}, lazy.Regexp(`^(?:name|prefix) (?:your |each |every |all )?branch(?:es)?\b|^branch prefix(?:es)?: \S`)},
	{"branching model", []string{"develop"}, lazy.Regexp(`\b(?:prs?|pull requests?) .{0,24}\b(?:target|against) (?:the )?.?(develop)\b`)},
	{"merge strategy", []string{"rebas", "squash"}, lazy.Regexp(`\bwe (?:always |only )?(squash|rebase)\b|\b(?:commits|they) (?:are|get|will be) (?:always |automatically )?squashed (?:on|when|before|at|into)\b`)},
	{"dependencies", []string{"vendor"}, lazy.Regexp(`^(?:all )?dependencies are (?:not )?vendored\b|^we (?:do not |don't )?vendor\b`)},
}

// convention returns the subject of the convention that a statement lays down,
// if any, and the convention's name if it has one.
func convention(statement string) (subject, name string) {
	statement, _, _ = strings.Cut(statement, ", which ")
	subject, name = choice.Convention(statement)
	if subject != "" {
		return subject, name
	}
	lower := words.Lower(statement)
	for _, rule := range ruleConventions {
		if !words.HasAny(lower, rule.cues) {
			continue
		}
		at := rule.pattern().FindStringSubmatchIndex(lower)
		if at == nil {
			continue
		}
		if hasName := len(at) > 2 && at[2] >= 0; !hasName {
			return rule.subject, ""
		}
		if denials.Find(lower[:at[2]]) == "" {
			return rule.subject, statement[at[2]:at[3]]
		}
	}
	return "", ""
}

var (
	denials   = words.NewSet("not no never without don't doesn't")
	normative = words.NewSet("use follow must should adhere require required always all every enforce enforced practise practice adopt adopted we using")
)

// teamConvention finds a convention that is laid down, and not just referred to.
func teamConvention(it item) string {
	subject, name := convention(it.statement)
	if name != "" && strings.Contains(it.statement, name+"-") {
		return "" // it only qualifies something else
	}
	if name != "" && words.Count(it.statement) > words.Count(name)+3 && normative.Find(it.statement) == "" && !commands(it.statement, name) {
		return ""
	}
	return subject
}

// commands reports whether a statement opens with a convention's name as its verb.
func commands(statement, name string) bool {
	rest, opens := strings.CutPrefix(statement, name)
	return opens && strings.HasSuffix(name, "merge") && !words.Auxiliary[words.First(rest)]
}
