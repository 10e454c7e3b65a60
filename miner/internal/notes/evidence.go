package notes

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
	"adrbot/miner/internal/tech"
)

var choosing = stating(`\b(?:use[sd]?|using|chose|chosen|adopt\w*|prefer\w*|decided|only|first|separate|single|split|dedicated|always|never|keep|kept|preserved?|stay|lives?|stored?|switch\w*|replac\w+|migrat\w+ (?:to|from)|went with|picked|selected)\b| = |^no `)

func architectural(it item) string {
	return find(architecture(), strings.Join(append(it.headings, it.heading), " "))
}

func loser(it item) string { return it.choice.Losers() }

func setsAgainst(it item) string {
	if !it.choice.TwoSided() || it.choice.Form.Is(choice.NoForm, choice.FormRename) {
		return ""
	}
	return string(it.choice.Form)
}

func reasonGiven(it item) string {
	if len(it.cued) == 0 {
		return ""
	}
	return string(it.cued[0].Cue)
}

// reasonField finds a field or a column of reasons. People fill one in for what
// they have weighed, unless it only tells what some code needs.
func reasonField(it item) string {
	for _, s := range it.sentences {
		if s.Section != passage.Why || reasonGiven(it) == "" {
			continue
		}
		if reason.Argues(s.Text) || needs.Find(s.Text) == "" && !memberName().MatchString(s.Text) {
			return s.Text
		}
	}
	return ""
}

var needs = words.NewSet("need needed require requiring")

// maxName is the number of words above which a phrase is no name.
const maxName = 4

func namedOption(it item) string {
	if names := tech.In(it.statement); len(names) > 0 {
		return names[0].ID
	}
	// After a colon, a capital marks a name only if the answer is short.
	chosen := it.choice.Chosen
	named := words.Capitalised(chosen) && words.Count(chosen) <= maxName && (words.Count(chosen) <= 2 || !strings.Contains(it.statement, ": "+chosen))
	if named && it.choice.Subject != "" && !strings.HasPrefix(it.statement, chosen) && symbol(it) == "" {
		return chosen
	}
	// A sentence that merely mentions a queue or a schema has not chosen one.
	if len(it.choice.Rejected) == 0 && it.choice.Form == choice.NoForm && choice.States(afterLabel(it.statement)) && choosing(it)+generalRule(it) == "" {
		return ""
	}
	return words.Design.Find(prose.Mask(it.statement))
}

// shortLived matches what will mean nothing next month: a line's number, or a numbered step of a plan.
var shortLived = lazy.Regexp(`\w\.[a-z]{2,4}:\d+\b|\b(?:[Pp]lan|[Tt]ask|[Ww]ave) \d`)

func namesShortLived(it item) string { return shortLived().FindString(it.text) }

func afterLabel(statement string) string {
	if _, answer, labelled := strings.Cut(statement, ": "); labelled {
		return answer
	}
	return statement
}

var (
	memberName   = lazy.Regexp(`\w\(|\b[a-z]{2,}[A-Z][a-z]|\b[A-Za-z]{3,}\.[a-z]+[A-Z]|\w=\w`)
	acronymLed   = lazy.Regexp(`^[a-z]?[A-Z]{2}`)
	architecture = lazy.Regexp(`\barchitectur\w+`)
	sourceFile   = lazy.Regexp(`\w\.(?:[cm]?[jt]sx?|go|rs|py|rb|java|kt|cs|swift|php|css)\b`)
)

// symbol finds a function, a type, a source file or a lone flag in the statement.
func symbol(it item) string {
	if name := tech.Symbol(it.statement); name != "" && it.isDetail(name) {
		return name
	}
	if len(tech.In(it.statement)) > 0 {
		return ""
	}
	return sourceFile().FindString(it.statement)
}

// isDetail reports whether a name that is spelled as code makes the item a detail.
// A flag that is set against something does not, nor does a word such as "gRPC".
func (it item) isDetail(name string) bool {
	const endOfComment = "-->"
	if strings.HasPrefix(name, "--") && (loser(it) != "" || name == endOfComment) {
		return false
	}
	return !acronymLed().MatchString(name) || strings.ContainsAny(name, "_.(")
}

// member finds a call, a variable or a place in one file, which is smaller than a type or a file.
func member(it item) string {
	if rivals(it) != "" {
		return ""
	}
	if len(tech.In(it.statement)) == 0 && sourceFile().MatchString(it.statement) && strings.Contains(it.statement, " in ") {
		return sourceFile().FindString(it.statement)
	}
	return memberName().FindString(words.WithoutAsides(it.statement))
}

// symbols finds a choice between two functions or two types.
func symbols(it item) string {
	if lost := tech.Symbol(it.choice.Losers()); lost != "" && tech.Symbol(it.choice.Chosen) != "" && !strings.HasPrefix(lost, "--") {
		return lost
	}
	return ""
}

func rivals(it item) string { return tech.Rivals(it.choice.Chosen, it.choice.Losers()) }

var ignoreFiles = lazy.Regexp(`(?i)\b(?:git|docker|npm|eslint|prettier)-?ignore|\.editorconfig|\.gitkeep`)

func ignoreFile(it item) string { return ignoreFiles().FindString(it.statement) }

// generalRule finds the words that make a statement a rule for all time.
var generalRule = stating(`\b(?:every|all|always|never|each|per|from now on|convention|policy)\b`)

var appealToRule = lazy.Regexp(`\b(?:as )?per (?:the |our )?(?:\S+ ){0,2}(?:plan|spec|conventions?|policy|guidelines?|standards?|style guide|claude\.md|agents\.md|contributing\S*|adr\S*)\b|` +
	`\b(?:match(?:es|ing)?|follow(?:s|ed|ing)?|align(?:s|ed)? with|consistent with|in line with|required by|mirrors?) (?:the |our )?(?:\S+ ){0,3}(?:plan|spec|conventions?|policy|guidelines?|style guide|patterns?|claude\.md|agents\.md|contributing\S*)\b|` +
	`\bas (?:specified|planned|written|required)\b|\bthe (?:issue|spec|plan|ticket|policy) (?:says|requires|specifies)`)

// obeys finds an appeal to a rule made elsewhere, in an item that has no argument of its own.
func obeys(it item) string {
	if it.arguesForItself() {
		return ""
	}
	return find(appealToRule(), it.text)
}

// arguesForItself reports whether an item gives several reasons, compares options
// or goes on at length.
func (it item) arguesForItself() bool {
	if len(it.cued) > 1 || len(it.sentences) > 3 {
		return true
	}
	justifiesTechnology := reasonField(it) != "" && len(tech.In(it.statement)) > 0
	return justifiesTechnology || rivals(it) != "" || words.Mentions(it.text, "than")
}

// planned finds the words of an item that is still to be done.
var planned = stating(`\b(?:plan(?:s|ning)? to|going to|intend to|to be (?:done|built|added|implemented|migrated)|` +
	`will (?:eventually|later|soon|migrate|move|switch|adopt|replace|be (?:migrated|moved|replaced|added|built))|` +
	`next (?:sprint|quarter|phase|milestone|release|week|month)|not yet (?:implemented|built|started|shipped))\b|` +
	`^(?:plan|planned|proposal|proposed)\b:|^(?:we )?will |^we'll `)

// decidesNothing finds the words of an item that decides nothing.
var decidesNothing = stating(`\?$|^(?:none|n/a|nothing|no (?:new |major |significant |architectural |key )*(?:decisions?|deviations?)|` +
	`tbd|todo|see |whether |decide |need to decide|undecided|open question|followed (?:the )?plan)|` +
	`\b(?:tbd|to be decided|not (?:yet )?decided|still undecided|discretion)\b`)
