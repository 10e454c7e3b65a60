package notes

import (
	"cmp"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/lazy"
	"adrbot/internal/prose"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/tech"
	"adrbot/miner/internal/words"
)

// ruleBar is the score that a rule must reach. Nobody called it a decision, so
// it starts from nothing.
const ruleBar = 4

// ruleSignals weigh a line of a file of rules.
var ruleSignals = []signal{
	{Rule, 0, "", func(it item) string { return it.statement }},
	{"team-convention", 4, "", teamConvention},
	{"names-a-loser", 2, "", loser},
	{"sets-against", 1, "", setsAgainst},
	{"preference", 1, "", stating(`\b(?:prefer\w*|we (?:use|chose)|(?:project|repo|repository|codebase) uses|chose|decided|standardi[sz]e\w*)\b`)},
	{"universal", 1, "", stating(`\b(?:always|for all|for every\w*|everywhere|by default|exclusively|every)\b`)},
	{"team-tool", 4, "", teamTool},
	{"bans", 1, "", bans},
	{"blanket", 2, "", blanket},
	{"named-options", 1, "", namedOption},
	{"rivals", 2, "", rivals},
	{"reason-given", 1, "", reasonGiven},
	{"only-describes", -4, "", unless(prescribes, func(it item) string { return it.statement })},
	{"inside-a-function", -1, "", member},
	{"one-line-of-code", -2, "", symbols},
	{"long-winded", -3, "", longWinded},
	{"procedure", -5, "", stating(`^(?:(?:always|never|please|prefer|then|first,?|you (?:can|may|should)) )*(?:run|running|read|see|ask|check|make sure|ensure|install|open|report|look|search|verify|update|add|tell|explain|contact|consider|try|be|feel|if|when|to|since|note|for example|this (?:document|guide|section|file))\b`)},
}

var prescribing = stating(`^(?:[^:]{1,30}: )?(?:(?:always|only|please|do) )?(?:use|prefer|choose|favou?r|store|keep|write|put|stick (?:to|with))\b|` +
	`\b(?:must|should|always) (?:use|be written|live|go)\b|^(?:chose|switched|migrated|replaced)\b|\bwas chosen\b`)

// blanket finds a rule that is only a name and its reach: "UTC everywhere".
var blanket = stating(`^[^=]{1,30} = |^\w+-(?:only|first)(?:$|:)|^(?:[^\s:]+ ){1,3}(?:for (?:all|every\w*)\b|(?:everywhere|by default|only)$)`)

// maxRuleWords is the length above which a sentence explains, and lays nothing down.
const maxRuleWords = 24

func longWinded(it item) string {
	if stated := words.WithoutAsides(fork.Bare(it.statement)); words.Count(stated) > maxRuleWords {
		return stated
	}
	return ""
}

var (
	neverOther = stating(`\w(?:,| —| and) never \w`)
	neverUse   = stating(`^(?:we )?(?:never|do not|don't) use\b`)
)

// bans finds an option that is ruled out for good: beside the one chosen, or by name.
func bans(it item) string {
	if lost := it.fork.Losers(); len(tech.In(lost)) > 0 && words.Count(it.statement) <= 8 && neverUse(it) != "" {
		return lost
	}
	return neverOther(it)
}

// prescribes finds the words that lay a rule down. Documents contrast things
// all the time to explain them, and that decides nothing.
func prescribes(it item) string {
	return cmp.Or(teamConvention(it), rivals(it), speaksForTeam(it), prescribing(it), blanket(it), bans(it), teamTool(it))
}

var conventionsHeading = lazy.Regexp(`\b(?:conventions?|guidelines?|standards?|style|polic(?:y|ies)|principles?|rules|decisions?|versioning|branching|workflow|contributing)\b`)

func statesConventions(heading string) bool {
	return conventionsHeading().MatchString(passage.Label(heading))
}

// maxRuleSentences is how far into a paragraph a rule is looked for.
const maxRuleSentences = 6

// rules raises the best-stated rule of each paragraph and bullet.
func (r *reader) rules(s section) {
	heading := s.heading
	for _, b := range s.blocks {
		switch b.Kind {
		case prose.Heading:
			heading = words.Clean(b.Span.Of(r.text))
		case prose.Paragraph:
			r.rule(heading, []*prose.Block{b})
		case prose.List:
			for _, bullet := range b.Children {
				if len(bullet.Children) > 0 && !strings.HasPrefix(bullet.Span.Of(r.text), "[ ]") {
					r.rule(heading, bullet.Children)
				}
			}
		case prose.Table:
			if r.argues && !r.instructs {
				r.argued(heading, b)
			}
		default:
		}
	}
}

func (r *reader) rule(heading string, blocks []*prose.Block) {
	whole := r.itemOf(heading, blocks)
	source := r.source
	if r.passages.Skips(whole.whole) {
		// adrbot's own block is about the log, and so is no source.
		if r.ownBlock.Overlaps(whole.whole) {
			return
		}
		source, whole.sentences = r.ruleSource, passage.Reader{Doc: r.passages.Doc}.Read(blocks)
	}
	for i := range min(len(whole.sentences), maxRuleSentences) {
		it := whole
		it.sentences = whole.sentences[i:min(len(whole.sentences), i+maxRuleSentences)]
		if i > 0 {
			it.sentences = it.sentences[:min(len(it.sentences), 2)]
		}
		if !mayRule(it.sentences) || r.full() {
			continue
		}
		raised := false
		for _, one := range it.read(r.text) {
			fired, score, _ := weigh(one, ruleSignals)
			if i > 0 && teamConvention(one)+rivals(one)+speaksForTeam(one) == "" {
				continue // a later "use X" is a detail of the first sentence's rule
			}
			needsReason := r.argues && !r.instructs && source == r.source
			if score >= ruleBar && unsettled(one) == "" && (!needsReason || reasonGiven(one) != "") {
				r.add(r.candidate(source, one, fired, score-1), planned(one) != "" && source.Origin().Tier != adr.TierD)
				raised = true
			}
		}
		if raised {
			return
		}
	}
}

var ruleCues = words.NewSet(`not never no over instead rather prefer use chose decided replaced migrated switched favour favor
	branch branches commit commits squash squashed rebased linear semver semantic calver version first tdd test-driven per trunk-based git-flow gitflow monorepo default rebase
	only don't follow adhere rely relies managed formatted linted versioned enforced dco certificate signed-off-by develop vendor vendored`)

// mayRule spares reading the many sentences that hold no word of choice.
func mayRule(sentences []passage.Sentence) bool {
	return ruleCues.Find(sentences[0].Text) != "" || strings.Contains(sentences[0].Text, " = ")
}
