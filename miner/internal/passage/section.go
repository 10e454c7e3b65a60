package passage

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
)

// Section is what a heading, a label or a table's column says its text is.
type Section int

// The sections.
const (
	Unlabelled   Section = iota
	Why                  // the reasons
	Background           // what was true
	Decision             // what was chosen
	Alternatives         // what lost
	Costs                // what follows
	Changes              // a list of the work done
	Aside                // nothing to quote: test plans, checklists, open questions, release notes
)

func (s Section) String() string {
	return [...]string{"no label", "Why", "Background", "Decision", "Alternatives", "Costs", "Changes", "an aside"}[s]
}

// AsksWhy reports whether a heading asks for the reason and nothing else. Under a
// template's longer question, such as "Motivation and context", people write anything.
func AsksWhy(heading string) bool {
	return heading == "" || words.Count(heading) <= 2
}

// sections are tried in order on a label in lower case.
var sections = []struct {
	section Section
	pattern func() *lazy.Pattern
}{
	{Aside, lazy.Regexp(`^(?:summary by|generated|` + // written by a tool
		`test(?:s|ing|ed)?$|tests? (?:plan|strategy|result|coverage|evidence|note)|testing |` + // tests
		`how (?:to|has|was|did|can|do)\b.*\b(?:test|verif|review|repro)|how (?:i|we) test|verif|validation$|qa\b|manual |` + // other checks
		`screen|demo|video|release note|change ?log|references?$|refs?$|related|links?$|see also|sources?$|files? |reviewers?$|` + // attachments and links
		`todo|next steps?|follow[- ]?ups?|future|open (?:question|issue|item)|unresolved|questions?$|` + // left for later
		`types? of change|ai (?:disclos|usage|assist)|status$|date$|owner$|commits?$|cc$|outcome$|(?:before|after) (?:submitting|merging)|tests \+)|` + // fields of a form
		`checklist|was this patch|changes? tested|(?:any|introduce a) user-facing change`)}, // anywhere in the label
	{Alternatives, lazy.Regexp(`\balternatives?\b|^(?:other )?(?:options|approaches)(?: considered| rejected| evaluated)?$|^(?:rejected|considered|ruled out)\b|^(?:instead of|over|not chosen)$|^why not\b|` +
		`(?: [—–-] |: | \()(?:rejected|not chosen|discarded|abandoned|ruled out)\)?$`)},
	{Why, lazy.Regexp(`^(?:the )?(?:why|rationale|reasons?|reasoning|motivations?|justification|purpose|benefits?|advantages?|pros|goals?)\b|\b(?:and|&) (?:why|motivation|rationale)$|^(?:decision|design) rationale$|because$`)},
	{Costs, lazy.Regexp(`^(?:the |known |potential |possible )?(?:trade[- ]?offs?|consequences?|costs?|downsides?|disadvantages?|drawbacks?|cons|risks?|caveats?|limitations?|impacts?|implications?|breaking changes?|side[- ]effects?)\b|` +
		`^(?:user[- ](?:facing|visible)|behaviou?r(?:al)?) changes?$|^(?:migration|upgrade|upgrading)(?: guide| notes?| path)?$|^(?:backwards?[- ])?compatibility$`)},
	{Background, lazy.Regexp(`^(?:the )?(?:context|background|problems?|problem statement|issue|current (?:state|behaviou?r)|before|root cause)$|^what problem`)},
	{Decision, lazy.Regexp(`^(?:the )?(?:decision|decided|choice|chosen|chose|selected|solution|approach|resolution)(?: made| option| approach)?$`)},
	{Changes, lazy.Regexp(`^(?:(?:key|main|other|additional|notable|code) )?(?:changes|changes made|what changed|what's changed|implementation(?: details| notes)?|details)$`)},
}

const maxLabel = 80

// SectionOf reads a heading or a label.
func SectionOf(label string) Section {
	label = Label(label)
	if len(label) > maxLabel {
		return Unlabelled
	}
	for _, s := range sections {
		if s.pattern().MatchString(label) {
			return s.section
		}
	}
	return Unlabelled
}

// Label reduces a heading to its words in lower case, without its number,
// emoji or closing mark.
func Label(heading string) string {
	return strings.TrimFunc(words.Lower(words.Clean(heading)), func(r rune) bool { return (r < 'a' || r > 'z') && r != '`' && r != ')' })
}

var labelled = lazy.Regexp(`^[*_]{0,2}([A-Za-z][A-Za-z '&/-]{1,30}?)[*_]{0,2}[:?][*_]{0,2}(?:\s+|$)|^\*\*([A-Za-z][A-Za-z '&/-]{1,30}?)\.?\*\*(?:\s*[—–-]\s+|\s*$)`)

// cutLabel reads a label such as "**Why:**" at the start of text, and returns
// its length.
func cutLabel(text string) (Section, int) {
	m := labelled().FindStringSubmatch(text[:min(len(text), maxLabel)])
	if m == nil || words.Count(m[1]+m[2]) > 3 || strings.HasPrefix(words.Lower(m[1]+m[2]), "why not ") {
		return Unlabelled, 0
	}
	if section := SectionOf(m[1] + m[2]); section != Unlabelled {
		return section, len(m[0])
	}
	return Unlabelled, 0
}

// Labelled returns the section that a label at the start of text names, if any.
func Labelled(text string) Section {
	section, _ := cutLabel(text)
	return section
}
