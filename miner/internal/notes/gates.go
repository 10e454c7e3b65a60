package notes

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"adrbot/internal/adr"
	"adrbot/internal/prose"
	"adrbot/miner/internal/reason"
	"adrbot/miner/internal/tech"
	"adrbot/miner/internal/words"
)

// A signal gives its weight to an item in which it finds evidence. One that
// counts against an item has a note, for the ledger.
type signal struct {
	name   string
	weight int
	note   string
	find   func(item) string
}

// weigh returns the signals that fire, their sum, and the note of the heaviest
// against the item.
func weigh(it item, signals []signal) (fired []adr.Signal, score int, note string) {
	worst := 0
	for _, s := range signals {
		if evidence := s.find(it); evidence != "" {
			fired = append(fired, adr.Signal{Rule: s.name, Evidence: words.Shorten(evidence, 80), Weight: s.weight})
			score += s.weight
			if s.weight < worst {
				worst, note = s.weight, s.note
			}
		}
	}
	return fired, score, note
}

// lazy compiles a pattern when it is first used, so that start-up pays for none.
func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// stating finds a pattern in an item's statement, outside code spans.
func stating(pattern string) func(item) string {
	re := lazy(pattern)
	return func(it item) string { return find(re(), it.statement) }
}

// outsideAsides is stating, blind to what stands in brackets.
func outsideAsides(pattern string) func(item) string {
	re := lazy(pattern)
	return func(it item) string { return find(re(), words.WithoutAsides(it.statement)) }
}

func find(re *regexp.Regexp, text string) string {
	if at := re.FindStringIndex(words.Lower(prose.Mask(text))); at != nil {
		return text[at[0]:at[1]]
	}
	return ""
}

// unless silences a signal on the items in which another finds something.
func unless(excuse, finder func(item) string) func(item) string {
	return func(it item) string {
		if excuse(it) != "" {
			return ""
		}
		return finder(it)
	}
}

// offeredBar is the score that an item in a list of decisions must reach.
const offeredBar = 4

// The signals by which a policy, and the items that only follow one, are known.
const (
	Rule      = "rule"
	Obeys     = "obeys-a-policy"
	Logistics = "session-logistics"
)

// offeredSignals weigh an item that its source calls a decision.
var offeredSignals = []signal{
	{"offered", 2, "", func(it item) string { return it.statement }},
	{"architecture", 1, "", func(it item) string { return find(architecture(), it.heading) }},
	{"names-a-loser", 2, "", loser},
	{"team-convention", 2, "", teamConvention},
	{"standing-rule", 1, "", stating(`\b(?:canonical|conventions?|standard|every)\b`)},
	{"reason-given", 1, "", reasonGiven},
	{"argued-apart", 1, "", arguedApart},
	{"names-a-design", 1, "", stating(`\w-(?:based|driven|first|level|side|open|closed)\b|\b(?:source of truth|as (?:the |a )?(?:primary|default|sole|single))\b|\w (?:pattern|strategy|approach|design|model)\b`)},
	{"named-options", 1, "", namedOption},
	{"rivals", 2, "", rivals},
	{"choosing", 1, "", stating(`\b(?:use[sd]?|using|chose|chosen|adopt\w*|prefer\w*|decided|only|first|separate|always|never|keep|kept|preserved?|stay|lives?|stored?|switch\w*|replac\w+|migrat\w+ (?:to|from)|went with|picked|selected)\b| = |^no `)},
	{"code-level", -1, "a detail of the code", symbol},
	{"inside-a-function", -1, "a detail of the code", member},
	{"one-line-of-code", -2, "a detail of the code", symbols},
	{"chore", -3, "a chore, not a choice", unless(setsAgainst, stating(`^(?:we |i )?(?:added|bumped|updated|upgraded|fixed|renamed|cleaned|tidied|ran|wrote|created|documented|deleted|removed|reverted|corrected|verified|confirmed|tested|reviewed|installed|formatted|regenerated|refactored|moved|marked|closed|filed|archived|finished|completed|included|provided|commented|run|execute|remove the)\b|\b(?:bumped|typos?|renamed?|clean-?up|tidy|lint (?:errors|warnings))\b`))},
	{"a-fact", -3, "a fact, not a choice", unless(setsAgainst, stating(`^(?:\S+ ){1,5}?(?:requires?|rotates|expires|takes|costs|fails|crashes|does not support|doesn't support|has (?:a|no)|is (?:broken|deprecated|slow|down|flaky|green))\b|^no .* (?:needed|required|changes?)$`))},
	{"progress", -3, "a report of progress, not a choice", unless(setsAgainst, stating(`\b(?:unaffected|untouched|not (?:yet )?(?:started|touched)|left (?:unchanged|as[- ]is|alone)|already (?:exists?|done|in place))\b`))},
	{"order-of-work", -2, "about the order of the work, not the project", unless(rivals, outsideAsides(`\b(?:(?:separate|later|next|this|own|same) (?:phases?|plans?|waves?)|(?:to|in|until|for|into) (?:phase|plan|wave|sprint) \d|build order|follow-up|roadmap)\b`))},
	{"one-case", -2, "how one case is handled", unless(rivals, outsideAsides(`(?:^|: )(?:if|when) |\bon (?:\w+ ){0,2}(?:failure|error|shutdown|startup|click|close)\b|\bgraceful\w*`))},
	{"one-control", -2, "a detail of the interface", unless(rivals, outsideAsides(`\b(?:buttons?|toggles?|dropdowns?|sliders?|checkbox(?:es)?|toasts?|badges?|spinners?|modals?|accordions?|pickers?|indicators?|banners?|placeholders?|animations?|shows?|displays?)\b`))},
	{"ignore-file", -4, "housekeeping: an ignore file", ignoreFile},
	{Logistics, -4, "about one session's work, not the project", unless(standing, stating(`^(?:committed|pushed|merged|rebased|squashed|opened|tagged|branched|cherry-picked|stashed|branch:)|\b(?:this (?:session|pr|branch|commit)|next session|worktree|(?:single|one|separate|same|atomic) (?:commit|pr)|tasks? \d|before (?:implementing|starting|coding))\b`))},
	{Obeys, -3, "follows a policy set elsewhere", obeys},
	{"tuning", -2, "a value that is easy to change", outsideAsides(`\b(?:threshold|timeout|max|maximum|min|minimum|weights?|limit|interval|ttl|batch size|retries|tolerance)s?\b.*\d|\d.*\b(?:threshold|timeout|max|maximum|minimum|limit|interval|ttl|retries|tolerance)s?\b|\b(?:minimum|maximum) counts?\b|\bweights:|^no (?:\w+ )?(?:limit|timeout|cap)\b|\d ?(?:ms|px|%)`)},
	{"cosmetic", -3, "cosmetic", unless(rivals, stating(`\b(?:colou?rs?|fonts?|padding|margins?|spacing|icons?|wording|tooltips?|gradient|hero|dark mode \w+|white|grey|gray|emoji|headline)\b`))},
	{"bug-fix", -3, "a bug fix", unless(rivals, stating(`\b(?:instead of|rather than|not) (?:panic|crash|throw|rais|hang)\w*|\b(?:bug|workaround|off-by-one|nil check|null check)\b|^fix`))},
}

func loser(it item) string { return it.fork.Losers() }

func setsAgainst(it item) string {
	if !it.fork.TwoSided() || it.fork.Form == "" || it.fork.Form == "rename" {
		return ""
	}
	return it.fork.Form
}

func reasonGiven(it item) string {
	if len(it.sorted.Reasons) == 0 {
		return ""
	}
	return it.sorted.Reasons[0].Rule
}

// arguedApart finds a reason in a field or a column of its own. People fill one
// in for what they have weighed.
func arguedApart(it item) string {
	if slices.ContainsFunc(it.sorted.Reasons, func(f reason.Found) bool { return f.Rule == "reason-section" }) {
		return it.sorted.Reasons[0].Rule
	}
	return ""
}

func namedOption(it item) string {
	if names := tech.In(it.statement); len(names) > 0 {
		return names[0].ID
	}
	if it.fork.Subject != "" && words.Capitalised(it.fork.Chosen) && !strings.HasPrefix(it.statement, it.fork.Chosen) && !opensAnswer(it) && symbol(it) == "" {
		return it.fork.Chosen
	}
	return words.Design.Find(prose.Mask(it.statement))
}

// opensAnswer reports whether what was chosen has its capital only from standing
// after a colon: it is too long for a name.
func opensAnswer(it item) bool {
	return words.Count(it.fork.Chosen) > 2 && strings.Contains(it.statement, ": "+it.fork.Chosen)
}

var (
	memberName   = lazy(`\w\(|\b[a-z]{2,}[A-Z][a-z]|\b[A-Za-z]{3,}\.[a-z]+[A-Z]|\w=\w`)
	acronymLed   = lazy(`^[a-z]?[A-Z]{2}`)
	architecture = lazy(`\barchitectur\w+`)
	sourceFile   = lazy(`\w\.(?:[cm]?[jt]sx?|go|rs|py|rb|java|kt|cs|swift|php|css)\b`)
)

// symbol finds a function, a type or a source file in the statement.
func symbol(it item) string {
	if name := tech.Symbol(it.statement); name != "" && !strings.HasPrefix(name, "--") && (!acronymLed().MatchString(name) || strings.ContainsAny(name, "_.(")) {
		return name
	}
	if len(tech.In(it.statement)) > 0 {
		return ""
	}
	return sourceFile().FindString(it.statement)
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
	if lost := tech.Symbol(it.fork.Losers()); lost != "" && tech.Symbol(it.fork.Chosen) != "" && !strings.HasPrefix(lost, "--") {
		return lost
	}
	return ""
}

func rivals(it item) string { return tech.Rivals(it.fork.Chosen, it.fork.Losers()) }

var ignoreFiles = lazy(`(?i)\b(?:git|docker|npm|eslint|prettier)-?ignore|\.editorconfig|\.gitkeep`)

func ignoreFile(it item) string { return ignoreFiles().FindString(it.statement) }

// standing finds the words that make a statement a rule for all time.
var standing = stating(`\b(?:every|all|always|never|each|per|from now on|convention|policy)\b`)

var obedience = lazy(`\b(?:as )?per (?:the |our )?(?:\S+ ){0,2}(?:plan|spec|conventions?|policy|guidelines?|standards?|style guide|claude\.md|agents\.md|contributing\S*|adr\S*)\b|` +
	`\b(?:match(?:es|ing)?|follow(?:s|ed|ing)?|align(?:s|ed)? with|consistent with|in line with|required by|mirrors?) (?:the |our )?(?:\S+ ){0,3}(?:plan|spec|conventions?|policy|guidelines?|style guide|patterns?|claude\.md|agents\.md|contributing\S*)\b|` +
	`\bas (?:specified|planned|written|required)\b|\bthe (?:issue|spec|plan|ticket|policy) (?:says|requires|specifies)`)

// obeys finds an appeal to a rule made elsewhere, in an item that has no argument of its own.
func obeys(it item) string {
	if len(it.sorted.Reasons) > 1 || arguedApart(it) != "" && len(tech.In(it.statement)) > 0 || rivals(it) != "" || len(it.sentences) > 3 || words.Mentions(it.text, "than") {
		return ""
	}
	return find(obedience(), it.text)
}

// planned finds the words of an item that is still to be done.
var planned = stating(`\b(?:plan(?:s|ning)? to|going to|intend to|to be (?:done|built|added|implemented|migrated)|will (?:eventually|later|soon|migrate|move|switch|adopt|replace|be (?:migrated|moved|replaced|added|built))|next (?:sprint|quarter|phase|milestone|release|week|month)|not yet (?:implemented|built|started|shipped))\b|^(?:plan|planned|proposal|proposed)\b:|^(?:we )?will |^we'll `)

// unsettled finds the words of an item that decides nothing.
var unsettled = stating(`\?$|^(?:none|n/a|nothing|no (?:new |major |significant |architectural |key )*(?:decisions?|deviations?)|tbd|todo|see |whether |decide |need to decide|undecided|open question|followed (?:the )?plan)|\b(?:tbd|to be decided|not (?:yet )?decided|still undecided|discretion)\b`)
