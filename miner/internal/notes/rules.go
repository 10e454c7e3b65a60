package notes

import (
	"regexp"
	"strings"

	"adrbot/internal/prose"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/words"
)

// ruleBar is the score that a rule must reach. Nobody called it a decision, so
// it starts from nothing.
const ruleBar = 4

// conventions are the subjects on which every team must settle one way among
// several, so that a bare rule implies a fork.
var conventions = regexp.MustCompile(strings.Join([]string{
	`\bbranch(?:es| names?| naming)?\b.*\b(?:follow|named|naming|prefix\w*|format|pattern)\b|\b(?:trunk-based|git-?flow)\b`,
	`\bconventional commits?\b|\bcommit (?:messages?|titles?|subjects?)\b.*\b(?:follow|format)`,
	`\bsquash[- ](?:and[- ])?merg\w*|\b(?:prs?|pull requests?) (?:are|is|get|must be) (?:always )?(?:squashed|rebased)|\blinear history`,
	`\bsem(?:antic )?ver(?:sioning)?\b|\bcalver\b|\b(?:its own|independent|lockstep|single) version`,
	`\btests? first\b|\btest-driven\b|\btdd\b`,
	`^one \S+ per \S+|\bmonorepo\b.*\b(?:all|every|one)\b`,
}, "|"))

// ruleSignals weigh a line of a file of rules.
var ruleSignals = []signal{
	{Rule, 0, "", func(it item) string { return it.statement }},
	{"team-convention", 4, "", func(it item) string { return find(conventions, it.statement) }},
	{"names-a-loser", 2, "", loser},
	{"sets-against", 1, "", setsAgainst},
	{"preference", 1, "", stating(`\b(?:prefer\w*|we (?:use|chose)|chose|decided|standardi[sz]e\w*)\b| = `)},
	{"universal", 1, "", stating(`\b(?:always|for all|for every\w*|everywhere|by default|exclusively|every)\b`)},
	{"named-options", 1, "", namedOption},
	{"rivals", 2, "", rivals},
	{"reason-given", 1, "", reasonGiven},
	{"procedure", -4, "", stating(`^(?:(?:always|never|please|prefer|then|first,?|you (?:can|may|should)) )*(?:run|running|read|see|ask|check|make sure|ensure|install|open|report|look|search|verify|update|add|tell|explain|contact|consider|try|be|feel|if|when|to|note|for example)\b`)},
}

var conventionsHeading = regexp.MustCompile(`\b(?:conventions?|guidelines?|standards?|style|polic(?:y|ies)|principles?|rules|decisions?|versioning|branching|workflow|contributing)\b`)

func statesConventions(heading string) bool {
	return conventionsHeading.MatchString(passage.Label(heading))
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
			if r.argues {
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
		if !mayRule(it.sentences) {
			continue
		}
		raised := false
		for _, one := range it.read(r.text) {
			fired, score, _ := weigh(one, ruleSignals)
			needsReason := r.argues && !r.instructs && source == r.source
			if score >= ruleBar && unsettled(one) == "" && (!needsReason || reasonGiven(one) != "") {
				r.add(r.candidate(source, one, fired, score-1), planned(one) != "")
				raised = true
			}
		}
		if raised {
			return
		}
	}
}

var ruleCues = words.NewSet(`not never no over instead rather prefer use chose decided replaced migrated switched favour favor
	branch branches commit commits squash squashed rebased linear semver semantic calver version first tdd test-driven per trunk-based git-flow gitflow monorepo`)

// mayRule spares reading the many sentences that hold no word of choice.
func mayRule(sentences []passage.Sentence) bool {
	return ruleCues.Find(sentences[0].Text) != "" || strings.Contains(sentences[0].Text, " = ")
}
