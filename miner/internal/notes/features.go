package notes

import (
	"path"
	"slices"
	"strings"

	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/layout"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/tech"
)

// maxTerms is how many of an item's words are scored.
const maxTerms = 150

var kindNames = map[layout.Kind]string{
	layout.Handoff: "a handoff", layout.Design: "a handoff", layout.PRD: "a handoff",
	layout.Agent: "an agents' file", layout.Rules: "a file of rules",
}

// screenFeatures describe an item by its words and its place, which cost no parsing.
func (r *reader) screenFeatures(it item) learn.Features {
	var terms []string
	if !it.name.Empty() {
		terms = learn.Terms(terms, it.name.Of(r.text))
	}
	for _, s := range it.sentences {
		if len(terms) < maxTerms {
			terms = learn.Terms(terms, s.Text)
		}
	}
	name := strings.TrimSuffix(path.Base(r.source.Origin().Path), ".md")
	var f learn.Features
	f.AddPhrases("item", terms)
	f.AddWords("heading", learn.Terms(nil, it.heading+" "+it.group))
	f.AddWords("file's name", learn.Terms(nil, strings.NewReplacer("-", " ", "_", " ").Replace(name)))
	f.Note("it stands in "+kindNames[r.Kind], true)
	f.Note("it is "+string(it.shape), true)
	f.Note("its document calls it a decision", it.offered)
	f.Note("it stands among things refused", refuses(it.heading))
	f.Note("it has a field for its reason", it.has(passage.Why))
	f.Note("it has a field for alternatives", it.has(passage.Alternatives))
	f.Note("it opens in bold", len(it.sentences) > 0 && strings.HasPrefix(it.sentences[0].Span.Of(r.text), "**"))
	f.Note("it is an offered row", it.offered && it.shape == tableRow)
	f.Note("it is an offered subsection", it.offered && it.shape == subsection)
	f.Count("the items beside it", it.siblings)
	f.Count("its sentences", len(it.sentences))
	f.Count("its length", len(terms)/4)
	f.Count("its technologies", learn.Occurrences(terms, learn.Technology))
	f.Count("its words of design", learn.DesignTerms(terms))
	f.Share("its share of code", learn.Occurrences(terms, learn.Code), len(terms))
	f.Share("its share of numbers", learn.Occurrences(terms, learn.Number), len(terms))
	return f
}

// features describe an item that has been read.
func (r *reader) features(it item) learn.Features {
	f := r.screenFeatures(it)
	f.AddWords("statement", learn.Terms(nil, it.statement))
	f.Note("it is stated in the form: "+string(it.choice.Form), it.choice.Form != choice.NoForm)
	f.Note("it names a loser and gives a reason", len(it.choice.Rejected) > 0 && len(it.cued) > 0)
	f.Note("its statement names a technology", len(tech.In(it.statement)) > 0)
	f.Note("what lost is a technology", len(tech.In(it.choice.Losers())) > 0)
	f.Count("the length of its statement", words.Count(it.statement)/2)
	small := false
	for _, fact := range facts {
		holds := fact.find(it) != ""
		f.Note(fact.name, holds)
		small = small || holds && fact.note != "" && fact.name != namesCode
	}
	// Each such fact is too rare to learn much of alone.
	f.Note("it looks too small", small)
	f.Note("it looks too small, though it names a loser", small && len(it.choice.Rejected) > 0)
	return f
}

// The names of the facts by which a policy, and an item that only follows one, are known.
const (
	laysDownRule = "it lays down a rule"
	obeysRule    = "it follows a policy set elsewhere"
	logistics    = "it is about one session's work"
)

const namesCode = "it names a part of the code"

// fact is something that a rule notices in an item, and that the model weighs.
// One that tends to count against an item has a note, which tells the ledger why.
type fact struct {
	name, note string
	find       func(item) string
}

// facts go from the vaguest note to the most specific.
var facts = slices.Concat([]fact{
	{"it stands under architecture", "", architectural},
	{"it names a loser", "", loser},
	{"it sets one option against another", "", setsAgainst},
	{"its options are known rivals", "", rivals},
	{"it names a technology or a design", "", namedOption},
	{"it gives a reason", "", reasonGiven},
	{"its reason is set apart", "", reasonField},
	{"it has a verb of choosing", "", choosing},
	{"it sets a convention for the team", "", teamConvention},
	{"the team names its tool", "", teamTool},
	{"it rules something out for good", "", bans},
	{laysDownRule, "", prescribes},
	{namesCode, "a detail of the code", symbol},
	{"it is about the inside of a function", "a detail of the code", member},
	{"both options are parts of the code", "a detail of the code", symbols},
	{"it names a line or a step of a plan", "about one piece of work, not the project", namesShortLived},
	{"it is about the order of the work", "about the order of the work, not the project", unless(rivals, outsideAsides(
		`\b(?:(?:separate|later|next|this) (?:phase|plan)s?|(?:phase|plan|task|sprint) \d|follow-up)\b`))},
	{"it tunes a value", "a value that is easy to change", outsideAsides(
		`\b(?:threshold|timeout|max|maximum|min|minimum|limit|interval|ttl|retries)s?\b.*\d|\d ?(?:ms|px|%)`)},
}, smallKinds)

// smallKinds mark the kinds of item that are never decisions.
var smallKinds = []fact{
	{"it reports a chore", "a chore, not a choice", unless(setsAgainst, stating(
		`^(?:we |i )?(?:added|bumped|updated|upgraded|fixed|renamed|cleaned|tidied|ran|wrote|created|documented|deleted|corrected|verified|tested|installed|formatted|refactored)\b`))},
	{logistics, "about one session's work, not the project", unless(generalRule, stating(
		`^(?:committed|pushed|merged|rebased|squashed|opened|tagged|branched)|\b(?:this (?:session|pr|branch|commit)|next session|(?:single|one|separate|same) (?:commit|pr))\b`))},
	{"it is about looks", "a detail of the interface", unless(rivals, stating(
		`\b(?:colou?r|font|padding|margin|spacing|icon|tooltip|button|dropdown|badge|modal|animation)s?\b`))},
	{"it fixes a bug", "a bug fix", unless(rivals, stating(
		`\b(?:instead of|rather than|not) (?:panic|crash|throw|rais|hang)\w*|\b(?:bug|workaround)\b|^fix`))},
	{obeysRule, "follows a policy set elsewhere", obeys},
	{"it is about an ignore file", "housekeeping: an ignore file", ignoreFile},
}
