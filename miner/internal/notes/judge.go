package notes

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/layout"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/reason"
)

// judge scores an item, and adds a unit for each choice in it. An item that its
// document does not offer, and that ranks low, leaves no trace.
func (r *reader) judge(whole item) {
	if !r.isSource(whole) {
		return
	}
	screen := learn.ItemScreen()
	passes := r.passesScreen(whole) || screen.Score(r.screenFeatures(whole)) >= screen.Thresholds[learn.Worth]
	if !passes && !r.Everything || r.full() {
		return
	}
	for _, it := range whole.read(r.text) {
		read, features := r.verdict(it)
		isPolicy := r.statesRules() && commanding(it) != ""
		if read.Level == reading.Neither && !it.offered && !isPolicy && !r.Everything {
			continue
		}
		u := r.unit(it, read, features)
		if !passes {
			u.Readings[0].Level, u.Readings[0].Note = reading.Neither, "its words and its place rank too low for it to be judged in full"
		}
		r.result.Units = append(r.result.Units, u)
		if u.Readings[0].Level == reading.Neither && isPolicy {
			r.result.Extras.Policies = append(r.result.Extras.Policies, u.Candidate(u.Readings[0]))
		}
	}
}

// isSource reports whether an item may be read at all. adrbot's own block is
// about the log, and so is none.
func (r *reader) isSource(it item) bool {
	saysSomething := len(it.sentences) > 0 || !it.name.Empty()
	opening := prose.Span{Start: it.whole.Start, End: it.whole.Start + 1}
	return saysSomething && !r.ownBlock.Overlaps(it.whole) && !r.source.Doc().Hides(it.name) && !r.source.Undecided(opening)
}

// commanding finds the words of a rule that others could be said to obey.
var commanding = stating(`\b(?:must|should|always|never|only|every|all|each)\b|^(?:use|prefer|keep|put|store|write|name|no|do not|don't)\b`)

// A choice between known rivals, in a list of decisions, is as sure as anything
// is. All such items rank alike, in their own order, after those with a reason.
const listedRivals, withReason = 950, 30

// verdict is the built-in reader's, on an item that has been read.
func (r *reader) verdict(it item) (reading.Reading, learn.Features) {
	model, features := learn.Items(), r.features(it)
	read := reading.Reading{Reader: learn.Reader(), Score: model.Score(features), Title: learn.AtStart(it.title(r.text)), Claim: it.claim()}
	if r.isPreparatory() && !it.offered {
		read.Score /= 2
	}
	read.Level = model.Level(read.Score, r.Sensitivity)
	if read.Level == reading.Possible && it.isSurelySmall() {
		read.Level = reading.Neither
	}
	if read.Level == reading.Sure && it.isOfASmallKind() {
		read.Level = reading.Possible
	}
	if read.Level != reading.Sure {
		read.Overruled = r.overruledBy(it)
	}
	if read.Overruled != "" {
		read.Level, read.Score = reading.Sure, model.Threshold(reading.Sure, r.Sensitivity)
	}
	if it.givenUp {
		read.Level, read.Overruled = reading.Neither, ""
	}
	if read.Level == reading.Sure && it.offered && rivals(it) != "" {
		read.Score = listedRivals + min(len(it.cued), 1)*withReason
	}
	return read, features
}

// unit adds to a verdict what moved it, and the parts of the decision.
func (r *reader) unit(it item, read reading.Reading, features learn.Features) *reading.Unit {
	read.Signals, read.Note = learn.Signals(learn.Items().Explain(features)), whyNot(it)
	has := func(name string) bool {
		return slices.ContainsFunc(features.Facts, func(f learn.Fact) bool { return f.Name == name })
	}
	read.Policy = adr.Policy{States: has(laysDownRule), Obeys: has(obeysRule), MayObey: has(logistics)}
	sorted := it.sort(r.text)
	if it.refused != "" { // its own words only name the thing
		sorted.Detail = slices.DeleteFunc(sorted.Detail, func(span prose.Span) bool { return span.End <= it.lead.End+1 })
	}
	u := r.unitOf(it, read, sorted)
	if context, fits := r.contextFor(it); fits && len(sorted.Context) == 0 {
		shared := reason.Sorted{Context: []prose.Span{context}}
		shared.AddTo(u, &u.Readings[0], r.source, r.context)
	}
	return u
}

// contextFor returns the document's own context, if it is also an item's. A table
// of decisions grows for months, while the context above it is rewritten.
func (r *reader) contextFor(it item) (context prose.Span, fits bool) {
	if len(r.context) == 0 || !it.offered || it.shape == tableRow {
		return prose.Span{}, false
	}
	context = prose.Span{Start: r.context[0].Span.Start, End: r.context[len(r.context)-1].Span.End}
	const few = 3
	isOfOneDay := r.date != ""
	return context, isOfOneDay || it.siblings <= few || words.Shared(words.Parts(context.Of(r.text)), words.Parts(it.text)) > 1
}

// isPreparatory reports whether the document is research or a plan for one piece
// of work. Its prose weighs options that nobody has chosen yet.
func (r *reader) isPreparatory() bool {
	return r.Kind == layout.Handoff && preparatory().MatchString(r.source.Origin().Path)
}

// whyNot says, for the ledger, what speaks against an item.
func whyNot(it item) string {
	if it.givenUp {
		return "its own table says that it was given up"
	}
	for _, fact := range slices.Backward(facts) {
		if fact.note != "" && fact.find(it) != "" {
			return fact.note
		}
	}
	if len(it.choice.Rejected) == 0 {
		return "no alternative, and no sign of a choice"
	}
	return "it reads like a detail of one piece of work"
}

// MaxExcerpt is the length of the words that identify an item.
const MaxExcerpt = 200

// unitOf cites and dates an item, and points a reading at its sorted words.
func (r *reader) unitOf(it item, read reading.Reading, sorted reason.Sorted) *reading.Unit {
	source := r.source
	if it.managed && r.ruleSource != nil {
		source = r.ruleSource
	}
	stated := choice.Bare(it.lead.Of(r.text))
	excerpt := words.Excerpt(stated, MaxExcerpt)
	isRule := source.Origin().Tier == adr.TierD
	u := &reading.Unit{
		Primary: source.Cite(it.heading, it.whole, prose.Span{Start: it.lead.Start, End: it.lead.Start + len(excerpt)}),
		Part:    strings.ToLower(prose.Plain(it.name.Of(r.text) + " " + words.Shorten(stated, MaxExcerpt))),
		Title:   it.statement, Digest: adr.Digest(prose.Plain(it.whole.Of(r.text))),
		Offered: it.offered, Planned: r.Kind == layout.PRD || planned(it) != "" && !isRule,
		Date: cmp.Or(it.date, r.dateAt(it.whole.Start), r.date),
	}
	u.PossibleFrom, u.SureFrom = learn.Items().Threshold(reading.Possible, r.Sensitivity), learn.Items().Threshold(reading.Sure, r.Sensitivity)
	if u.Date == "" {
		u.Date, u.Approximate = source.Origin().Date, source.Origin().Date != ""
	}
	sorted.AddTo(u, &read, source, it.sentences)
	u.Readings = []reading.Reading{read}
	return u
}

func (r *reader) dateAt(offset int) adr.Date {
	if i := sort.Search(len(r.dates), func(i int) bool { return r.dates[i].start > offset }); i > 0 {
		return r.dates[i-1].date
	}
	return ""
}
