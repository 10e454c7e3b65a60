package notes

import (
	"regexp"
	"strings"
	"unicode"

	"adrbot/internal/adr"
	"adrbot/internal/lazy"
	"adrbot/internal/prose"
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

// stating finds a pattern in an item's statement, outside code spans.
func stating(pattern string) func(item) string {
	re := lazy.Regexp(pattern)
	return func(it item) string { return find(re(), it.statement) }
}

// outsideAsides is stating, blind to what stands in brackets.
func outsideAsides(pattern string) func(item) string {
	re := lazy.Regexp(pattern)
	return func(it item) string { return find(re(), words.WithoutAsides(it.statement)) }
}

func find(re *regexp.Regexp, text string) string {
	if at := re.FindStringIndex(words.Lower(prose.Mask(text))); at != nil {
		return wholeWords(text, at[0], at[1])
	}
	return ""
}

// wholeWords widens a match that starts or ends inside a word, since people read it.
func wholeWords(text string, start, end int) string {
	match := text[start:end]
	if strings.TrimLeftFunc(match, unicode.IsLetter) != match {
		start = len(strings.TrimRightFunc(text[:start], unicode.IsLetter))
	}
	if strings.TrimRightFunc(match, unicode.IsLetter) != match {
		end = len(text) - len(strings.TrimLeftFunc(text[end:], unicode.IsLetter))
	}
	return text[start:end]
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
	{"architecture", 1, "", architectural},
	{"names-a-loser", 2, "", loser},
	{"team-convention", 2, "", teamConvention},
	{"standing-rule", 1, "", standingRule},
	{"reason-given", 1, "", reasonGiven},
	{"argued-apart", 1, "", arguedApart},
	{"names-a-design", 1, "", stating(`\w-(?:based|driven|level|side|open|closed)\b|\b(?:source of truth|as (?:the |a )?(?:primary|default|sole|single))\b|\w (?:pattern|strategy|approach|design|model)\b`)},
	{"named-options", 1, "", namedOption},
	{"rivals", 2, "", rivals},
	{"choosing", 1, "", choosing},
	{"unargued", -1, "no alternative, no reason and no named option", onlyWorded},
	{"in-passing", -1, "its only alternative is a remark in brackets", inPassing},
	{"pinned-to-the-moment", -1, "about one piece of work, not the project", momentary},
	{"code-level", -1, "a detail of the code", symbol},
	{"inside-a-function", -1, "a detail of the code", member},
	{"one-line-of-code", -2, "a detail of the code", symbols},
	{"chore", -3, "a chore, not a choice", unless(setsAgainst, stating(`^(?:we |i )?(?:added|bumped|updated|upgraded|fixed|renamed|cleaned|tidied|ran|wrote|created|documented|deleted|removed|reverted|corrected|verified|confirmed|tested|reviewed|installed|formatted|regenerated|refactored|moved|marked|closed|filed|archived|finished|completed|included|provided|commented|execute|remove the)\b|\b(?:bumped|typos?|renamed?|clean-?up|tidy|lint (?:errors|warnings))\b`))},
	{"a-fact", -3, "a fact, not a choice", unless(setsAgainst, stating(`^(?:\S+ ){1,5}?(?:requires?|rotates|expires|takes|costs|fails|crashes|does not support|doesn't support|has (?:a|no)|is (?:broken|deprecated|slow|down|flaky|green))\b| needed$|^no .* (?:needed\b|(?:required|changes?)$)`))},
	{"progress", -3, "a report of progress, not a choice", unless(setsAgainst, stating(`\b(?:unaffected|untouched|not (?:yet )?(?:started|touched)|left (?:unchanged|as[- ]is|alone)|already (?:exist\w*|done|in place)|follow-ups? filed|did not fix)\b|^(?:task|bug|issue)\W{1,2}\d`))},
	{"order-of-work", -3, "about the order of the work, not the project", unless(rivals, outsideAsides(`\b(?:(?:separate|later|next|new|this|own|same) (?:phases?|plans?|waves?)|(?:to|in|until|for|into) (?:phase|plan|wave|sprint) \d|build order|follow-up|roadmap)\b`))},
	{"one-case", -2, "how one case is handled", unless(rivals, outsideAsides(`(?:^|: )(?:if|when) |\bon (?:\w+ ){0,2}(?:failure|error|shutdown|startup|click|close)\b|\b(?:graceful\w*|throws?|no-op|returns? \d{3}|error (?:messag|handl)\w+)\b`))},
	{"one-control", -3, "a detail of the interface", unless(rivals, outsideAsides(`\b(?:buttons?|toggles?|dropdowns?|sliders?|checkbox(?:es)?|toasts?|badges?|spinners?|modals?|accordions?|pickers?|indicators?|banners?|sidebars?|footers?|placeholders?|animations?|shows?|displays?)\b`))},
	{"ignore-file", -4, "housekeeping: an ignore file", ignoreFile},
	{Logistics, -4, "about one session's work, not the project", unless(standing, stating(`^(?:committed|pushed|merged|rebased|squashed|opened|tagged|branched|cherry-picked|stashed|branch:)|\b(?:this (?:session|pr|branch|commit)|next session|worktree|(?:single|one|separate|same|atomic) (?:commit|pr)|tasks? \d|before (?:implementing|starting|coding))\b`))},
	{Obeys, -3, "follows a policy set elsewhere", obeys},
	{"tuning", -2, "a value that is easy to change", outsideAsides(`\b(?:threshold|timeout|max|maximum|min|minimum|weights?|limit|interval|ttl|batch size|retries|tolerance)s?\b.*\d|\d.*\b(?:threshold|timeout|max|maximum|minimum|limit|interval|ttl|retries|tolerance)s?\b|\b(?:minimum|maximum) counts?\b|\bweights:|^no (?:\w+ )?(?:limit|timeout|cap)\b|\d ?(?:ms|px|db\b|%)`)},
	{"cosmetic", -3, "cosmetic", unless(rivals, stating(`\b(?:colou?rs?|fonts?|padding|margins?|\w*-?shadows?|opacity|overflow|cent(?:er|re)|spacing|icons?|wording|tooltips?|gradient|hero|dark mode \w+|white|grey|gray|emoji|headline)\b`))},
	{"bug-fix", -3, "a bug fix", unless(rivals, stating(`\b(?:instead of|rather than|not) (?:panic|crash|throw|rais|hang)\w*|\b(?:bug|workaround|off-by-one|nil check|null check)\b|^fix|\bfix$`))},
}
