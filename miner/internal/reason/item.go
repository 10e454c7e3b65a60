package reason

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/passage"
)

var (
	// virtue is the shorthand in which notes justify a choice.
	virtue = cue(`clean|simple|simplest|simplicity|stable|reliab\w+|robust|safe|safety|fast|cheap|minimal|predictab\w+|determinis\w+|portab\w+|readab\w+|maintainab\w+|testab\w+|consisten\w+|explicit|sufficient|enough|easy|zero`,
		`keeps?|preserves?|ensures?|guarantees?|protects?|provides?|supports?|works|scales|prevent|avoid|minimi[sz]\w+|maximi[sz]\w+|already|no need|no (?:\S+ ){0,3}(?:needed|required)|no (?:extra|new|external|additional)|single source of truth|needed|required|needs?|would|otherwise`)
	// mechanics opens a clause that goes on describing the choice.
	mechanics = lazy.Regexp(`^(?:(?:not|never|no longer|see|e\.g|i\.e|uses?|using|via|with|calls?|returns?|stored|implemented|defined|set|added|currently|each|only|do not|don't|if|when|write|then)\b|(?:does|do)(?:n't| not) (?:modify|change|touch))`)
	// instruction opens a sentence that tells the reader what to do.
	instruction = lazy.Regexp(`^(?:do not|don't|never|always|if|when|whenever|see|please|for example)\b`)
	intended    = lazy.Regexp(`^(?:this|that|it) (?:is|was) (?:\w+ )?because\b|^(?:chosen|picked|done)\b`)
	dash        = lazy.Regexp(`—| – | --? `)
)

// Item is an item of a document: its sentences, and where its statement stands.
// There, position marks a reason as well as wording does: it is what follows
// the statement, or stands under "Why".
type Item struct {
	Text      string // of the whole document
	Lead      prose.Span
	Sentences []passage.Sentence
}

// Cue is what marks some words as a reason. Its values name features in the
// reader's weights, so changing one means running `make train`.
type Cue string

// The cues.
const (
	NoCue          Cue = ""
	underWhy       Cue = "under Why"
	faultOfLoser   Cue = "a fault of an alternative"
	markedClause   Cue = "a clause of cause or purpose"
	afterStatement Cue = "right after the statement"
	// QualitySought ends a statement, as in "for readability".
	QualitySought Cue = "a quality that was sought"
)

// Cued returns the words of an item that their wording or their place marks as
// a reason. No weights are involved, so it can describe an item to a model.
func (t Topic) Cued(it Item) []Found {
	var cued []Found
	for _, r := range t.readItem(it) {
		if r.cued.Cue != NoCue {
			cued = append(cued, r.cued)
		}
	}
	return cued
}

// itemSentence is a sentence of an item, and the words in it that a cue marks.
type itemSentence struct {
	analysis
	cued Found
}

func (t Topic) readItem(it Item) []itemSentence {
	labelled := slices.ContainsFunc(it.Sentences, func(s passage.Sentence) bool { return s.Section == passage.Why })
	all := make([]itemSentence, len(it.Sentences))
	var previous *analysis
	after, answered := 0, false // how far past the statement a sentence stands
	for i, s := range it.Sentences {
		r := t.read(s, previous)
		if s.Span.Start >= it.Lead.End {
			after++
		}
		r.index = after
		cued := t.itemReason(it.Text, it.Lead.End, r, labelled, answered)
		if cued.Cue == NoCue && !labelled && s.Span.Contains(it.Lead) {
			cued = qualitySought(it.Text, it.Lead)
		}
		if cued.Cue != QualitySought && t.Restates(cued.Span.Of(it.Text)) {
			cued = Found{}
		}
		all[i], answered = itemSentence{r, cued}, answered || cued.Cue != NoCue
		previous = &all[i].analysis
	}
	return all
}

func (t Topic) itemReason(text string, leadEnd int, r analysis, labelled, answered bool) Found {
	whole := Tidy(text, r.Span)
	switch {
	case r.Section == passage.Why && !CitesAuthority(r.Text) && !BareForecast(r.Text):
		return Found{Span: whole, Cue: underWhy}
	case r.Section == passage.Alternatives && r.loser != "" && r.explainsLoss(text):
		return Found{Span: r.withoutOption(text, whole), Cue: faultOfLoser}
	case labelled || r.Section != passage.Unlabelled && r.Section != passage.Decision:
		return Found{}
	case r.index > 0 && r.instructs():
		return Found{}
	case r.index > 2 && !r.subject && !pointsBack().MatchString(r.masked):
		return Found{}
	}
	segments := afterLead(text, leadEnd, r.Span)
	if clause, ok := Clause(text, r.Span); ok {
		return Found{Span: r.extent(text, clause, segments), Cue: markedClause}
	}
	// Unmarked, only the words right after the statement are taken for its reason.
	if r.index > 0 && answered {
		return Found{}
	}
	if r.index > 1 && !gain().MatchString(r.masked) && !strings.HasPrefix(r.masked, "this ") {
		return Found{}
	}
	if r.index > 0 && len(segments) > 1 {
		segments = []prose.Span{whole}
	}
	for _, segment := range slices.Backward(segments) {
		if t.justifies(segment.Of(text), r.index == 0 && len(segments) == 1) {
			return Found{Span: segment, Cue: afterStatement}
		}
	}
	return Found{}
}

// explainsLoss reports whether a sentence about an alternative finds a fault, or
// is a list item that names one option and goes on about it.
func (r analysis) explainsLoss(text string) bool {
	if fault().MatchString(r.masked) {
		return true
	}
	return r.Listed && !strings.Contains(r.Text, "; ") && len(prose.Clauses(text, r.Span)) > 1
}

// introducesReason reports whether the sentence's words before its marker only
// lead up to the reason, as "This is because" does.
func (r analysis) introducesReason() bool {
	return r.announces() || strings.HasPrefix(r.masked, "because ") || intended().MatchString(r.masked)
}

// extent returns how much to quote around a marked clause: all of a later
// sentence, which argues as a whole, and otherwise up to the next dash.
func (r analysis) extent(text string, clause prose.Span, segments []prose.Span) prose.Span {
	if r.index > 0 && len(r.Text) <= longSentence && !r.introducesReason() {
		return Tidy(text, r.Span)
	}
	if at := dash().FindStringIndex(words.Outline(clause.Of(text))); at != nil && clause.Start > r.Span.Start && !doubted().MatchString(flat(clause.Of(text)[at[0]:])) {
		clause = Tidy(text, prose.Span{Start: clause.Start, End: clause.Start + at[0]})
	}
	return widen(text, clause, segments)
}

// widen takes in the words before a marked clause when they argue too, as in
// "the API is slow, so we cannot poll".
func widen(text string, clause prose.Span, segments []prose.Span) prose.Span {
	for _, segment := range segments {
		if !segment.Contains(clause) {
			continue
		}
		head := flat(text[segment.Start:clause.Start])
		if (fault().MatchString(head) || words.First(clause.Of(text)) == "so") && !mechanics().MatchString(head) {
			return segment
		}
	}
	return clause
}

// afterLead returns the parts of a sentence, between dashes, that follow the
// statement; or the aside that closes a sentence which is all statement.
func afterLead(text string, leadEnd int, sentence prose.Span) []prose.Span {
	whole := Tidy(text, sentence)
	rest := prose.Span{Start: min(max(leadEnd, whole.Start), whole.End), End: whole.End}
	rest.Start = rest.End - len(strings.TrimLeft(strings.TrimPrefix(rest.Of(text), ":**"), " \t\r\n,;:—–-"))
	if strings.HasPrefix(rest.Of(text), "(") && strings.HasSuffix(words.Outline(rest.Of(text)), "x)") && strings.Count(words.Outline(rest.Of(text)), "(") == 1 {
		return []prose.Span{{Start: rest.Start + 1, End: rest.End - 1}}
	}
	if rest.Empty() {
		outline := words.Outline(whole.Of(text))
		if open := strings.LastIndex(outline, " ("); open > 0 && strings.HasSuffix(outline, ")") {
			return []prose.Span{{Start: whole.Start + open + len(" ("), End: whole.End - 1}}
		}
		return nil
	}
	var segments []prose.Span
	start := rest.Start
	for _, at := range append(dash().FindAllStringIndex(words.Outline(rest.Of(text)), -1), []int{rest.End - rest.Start, 0}) {
		segments = append(segments, Tidy(text, prose.Span{Start: start, End: rest.Start + at[0]}))
		start = rest.Start + at[1]
	}
	return segments
}

// justifies reports whether a segment argues for the choice. The only words
// after a statement that names both sides do so by their place alone.
func (t Topic) justifies(segment string, alone bool) bool {
	r := t.read(passage.Sentence{Text: words.Clean(segment)}, nil)
	if oneWord(segment) && !merit().MatchString(r.masked) {
		return false
	}
	if !balanced(segment) || CitesAuthority(segment) {
		return false
	}
	if mechanics().MatchString(r.masked) || r.isCost() || choice.Read(r.Text).TwoSided() {
		return false
	}
	if r.praisesLoser() && merit().MatchString(r.masked) || mostlyCode(r.Text) {
		return false
	}
	byPlace := alone && t.choice.Form != choice.NoForm && t.choice.TwoSided() && words.Count(segment) > 2
	return byPlace || virtue().MatchString(r.masked) || evaluates(r.masked)
}

var aims = words.NewSet("avoid prevent keep reduce simplify")

func (r analysis) instructs() bool {
	first := words.First(r.masked)
	return instruction().MatchString(r.masked) || words.Verb(first) == first && !aims[first] && r.leadsWithVerb()
}

func mostlyCode(text string) bool {
	code := 0
	for i, part := range strings.Split(text, "`") {
		code += i % 2 * len(part)
	}
	return 5*code > 3*len(text)
}

const qualities = `\w+[ai]bility|consistency|efficiency|robustness|correctness|resilience|transparency`

// quality matches the purpose that closes "Kept as YAML for readability".
var quality = lazy.Regexp(`\s(for\s+(?:(?:[a-z-]+\s+){0,2}(?:` + qualities + `)|(?:easy|clean|clear|simple|fast|quick|safe|reliable|consistent|efficient)\s+[a-z]+)(?:\s[^.;:—()]*)?)$`)

// qualitySought finds a quality that a statement says it was after.
func qualitySought(text string, lead prose.Span) Found {
	lead = Tidy(text, lead)
	outline := words.Outline(lead.Of(text))
	at := quality().FindStringSubmatchIndex(outline)
	if at == nil || words.Count(outline[:at[0]]) < 2 || doubted().MatchString(outline[:at[0]]) || !balanced(lead.Of(text)[at[2]:]) {
		return Found{}
	}
	return Found{Span: prose.Span{Start: lead.Start + at[2], End: lead.End}, Cue: QualitySought}
}
