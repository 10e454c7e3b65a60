package notes

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
	"adrbot/miner/internal/tech"
)

// item is one thing that a document offers as a decision or lays down as a rule.
type item struct {
	heading   string     // the section that it stands in
	group     string     // the topic that gathers it with others, if any
	whole     prose.Span // all of its lines
	name      prose.Span // its own sub-heading, or the cell that names its subject
	sentences []passage.Sentence
	date      adr.Date
	shape     shape
	siblings  int      // how many items its section has
	headings  []string // all those above it, where it stands in no list of decisions
	// offered says that its document calls it a decision, and decisionColumn
	// that its table has a column for one.
	offered, decisionColumn bool
	managed                 bool // it stands in a marker block, which is tier D
	// givenUp says that its row's outcome is that it no longer holds.
	givenUp bool
	// instead is what a table of things refused says to do in place of this one.
	instead string

	// The fields below are set by read.
	lead      prose.Span // the words that state it
	statement string     // the same, cleaned
	text      string     // all that it says, cleaned
	refused   string     // the thing that it names only to rule it out
	shared    bool       // its sentence holds other choices too
	listed    []string   // the losers that it lists by letter
	choice    choice.Choice
	cued      []reason.Found // the words that look like its reasons
}

// shape is the kind of Markdown that an item is.
type shape string

const (
	paragraph  shape = "a paragraph"
	bulletItem shape = "a bullet"
	tableRow   shape = "a row"
	subsection shape = "a subsection"
)

// read finds the item's statement and its choice. It returns one item for each
// separate choice, and none if nothing is stated.
func (it item) read(text string) []item {
	var items []item
	for _, part := range it.parts(text) {
		items = append(items, part.readOne(text)...)
	}
	return slices.DeleteFunc(items, func(one item) bool { return decidesNothing(one) != "" || refuses(one.refused) })
}

func (it item) readOne(text string) []item {
	it.skipPreamble()
	it.readAsAnswer(text)
	if !it.findLead(text) {
		return nil
	}
	it.listed = it.resolveLetter()
	all := make([]string, len(it.sentences))
	for i, s := range it.sentences {
		all[i] = s.Text
	}
	it.text = strings.Join(all, " ")
	parts := choice.Several(it.statement)
	items := make([]item, len(parts))
	for i, statement := range parts {
		one := it
		one.statement = statement
		if len(parts) > 1 {
			one.narrowTo(text, statement)
		}
		one.shared = len(parts) > 1
		one.findChoice(text)
		one.findCues(text)
		one.rejectIfRefused()
		items[i] = one
	}
	return items
}

func (it *item) narrowTo(text, statement string) {
	if i := strings.Index(it.lead.Of(text), statement); i >= 0 {
		it.lead = prose.Span{Start: it.lead.Start + i, End: it.lead.Start + i + len(statement)}
	}
}

var referenceLink = lazy.Regexp(`(^| )\[([^\[\]]+)\]\[[^\[\]]*\]`)

func clean(text string, span prose.Span) string {
	cleaned := words.Clean(span.Of(text))
	if strings.Contains(cleaned, "][") {
		cleaned = referenceLink().ReplaceAllString(cleaned, "$1$2")
	}
	return strings.TrimRight(choice.WithoutOrdinal(cleaned), ".: ")
}

// findLead looks for the statement under a "Decision" label, then in the item's
// own heading, then in its first clause.
func (it *item) findLead(text string) bool {
	i := slices.IndexFunc(it.sentences, func(s passage.Sentence) bool { return s.Section == passage.Decision })
	if name := clean(text, it.name); i < 0 && name != "" && (!isTopic(name) || len(it.sentences) == 0) {
		it.lead, it.statement = it.name, name
		return len(it.sentences) > 0 || !isTopic(name)
	}
	if i < 0 {
		i = slices.IndexFunc(it.sentences, func(s passage.Sentence) bool {
			return s.Section == passage.Unlabelled && len(words.Stems(choice.WithoutOrdinal(s.Text+" "))) > 0
		})
	}
	if i < 0 {
		it.lead, it.statement = it.name, clean(text, it.name)
		return it.statement != ""
	}
	clauses := prose.Clauses(text, it.sentences[i].Span)
	for len(clauses) > 1 && choice.WithoutOrdinal(words.Clean(clauses[0].Of(text))+": ") == "" {
		clauses = clauses[1:]
	}
	if len(clauses) == 0 {
		return false
	}
	it.lead = clauses[0]
	if at := fronted().FindStringSubmatchIndex(words.Outline(it.lead.Of(text))); at != nil {
		it.lead.Start += at[2]
	}
	if len(clauses) > 1 && it.answers(clean(text, clauses[0]), clean(text, clauses[1]), text[clauses[0].End:clauses[1].Start]) {
		it.lead.End = clauses[1].End
	}
	if strings.Count(it.lead.Of(text), "**")%2 == 1 {
		if end := strings.Index(text[it.lead.End:it.sentences[i].Span.End], "**"); end >= 0 {
			it.lead.End += end + len("**")
		}
	}
	it.statement = clean(text, it.lead)
	return it.statement != ""
}

var stance = words.NewSet("no not only first never always over vs")

// isTopic reports whether words name what a decision is about, and not the decision.
func isTopic(label string) bool {
	if words.First(label) == "" || words.Count(label) > 5 || strings.Contains(label, "=") {
		return false
	}
	return stance.Find(label) == "" && len(tech.In(label)) == 0 && !choice.States(label)
}

// answers reports whether a clause says what was chosen for the label before it.
func (it item) answers(label, clause, separator string) bool {
	first := words.First(clause)
	if first == "never" || first == "not" || first == "no" {
		return false
	}
	afterColon := strings.Contains(separator, ":")
	// Where the reason has a place of its own, what follows a short label is the choice.
	if afterColon && it.has(passage.Why) && words.Count(label) <= maxBare && choice.Read(label).Form == choice.NoForm {
		return true
	}
	if _, chosen := choice.Winner(label); chosen == "" {
		return true
	}
	if afterColon && words.Verb(lastWord(label)) != "" && words.Count(label) <= 2 {
		return true
	}
	if !isTopic(label) {
		return false
	}
	if choice.Read(clause).Form != choice.NoForm {
		return true
	}
	// After a colon, a short answer is the choice; a long one may be the reason.
	return afterColon && (words.Count(label) <= 3 || !reason.Argues(clause))
}

func lastWord(text string) string { return words.First(text[strings.LastIndexByte(text, ' ')+1:]) }
