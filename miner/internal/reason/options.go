package reason

import (
	"fmt"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/passage"
)

// maxOptions is how many sentences of one text may be its reason.
const maxOptions = 60

// Options describes each sentence of a description that may be the reason.
func (t Topic) Options(text string, sentences []passage.Sentence) []Option {
	return t.options(text, t.readAll(text, sentences))
}

func (t Topic) options(text string, all []analysis) []Option {
	var options []Option
	for i, r := range all[:min(len(all), maxOptions)] {
		o := Option{Found: Found{Span: Tidy(text, r.Span)}, Doubtful: r.isDoubtful() || r.leadsIn() || r.isLogistics() || r.looksAhead()}
		statesChoice := choice.Read(r.Text).TwoSided() || r.announces()
		r.setCue(&o, text, statesChoice)
		if quote := o.Span.Of(text); r.isNoReason(quote) || r.isTooShort() || t.Restates(quote) {
			continue
		}
		o.Against = t.against(o.Span.Of(text), r)
		o.Span = r.withoutOption(text, o.Span)
		if r.alternative != "" {
			o.Against, o.OfAlternative = r.alternative, true
		}
		if r.saysWhyItLost(all[max(i-1, 0)]) {
			o.Cue, o.Marked, o.Doubtful = faultOfLoser, true, r.leadsIn()
		}
		o.Features = t.describe("in a description, ", r, o.Found, text, len(all))
		for _, w := range plainWordings {
			holds := w.holds(r)
			o.Features.Note("in a description, "+w.name, holds)
			o.Marked = o.Marked || holds && (!w.onlyBrief || len(all) <= brief)
		}
		o.Features.Note("in a description, it states the choice", statesChoice)
		o.Features.Note("in a description, it comes before what was done", r.leadsUp)
		o.Features.Note("in a description, it follows what was done", r.followsAnnouncement)
		o.Features.Note("in a description, it is in the first paragraph", r.Paragraph == all[0].Paragraph)
		o.Features.Note("in a description, it is in a later commit", r.laterCommit)
		o.Features.Note("in a description, it follows a fault", i > 0 && fault().MatchString(all[i-1].masked))
		o.Features.Note("in a description, it precedes what was done", i+1 < len(all) && all[i+1].announces() && !r.announces())
		o.Features.AddWords("heading", learn.Terms(nil, r.Heading))
		options = append(options, o)
	}
	return options
}

// setCue notes in o what marks the sentence as a reason, if anything does. It narrows o
// to the marked clause where the rest of the sentence should not be quoted.
func (r analysis) setCue(o *Option, text string, statesChoice bool) {
	clause, hasClause := Clause(text, r.Span)
	switch {
	case hasClause:
		o.Cue, o.Marked = markedClause, r.marksReason(statesChoice)
		if statesChoice || CitesAuthority(r.Text) || len(r.Text) > longSentence || BareForecast(clause.Of(text)) {
			o.Span = clause
		}
	case r.Section == passage.Why && r.opensSection && !statesChoice && !r.onlyRecalls():
		o.Cue, o.Marked = underWhy, passage.AsksWhy(r.Heading)
	case r.Section == passage.Alternatives && r.loser != "" && r.Listed && r.withoutOption(text, o.Span) != o.Span:
		o.Cue, o.Marked = faultOfLoser, true
	}
}

// saysWhyItLost reports whether a sentence argues against an alternative that was
// only considered, and does more than name it.
func (r analysis) saysWhyItLost(previous analysis) bool {
	if r.alternative == "" {
		return false
	}
	argues := r.arguesAgainst() || turn().MatchString(r.masked)
	isNamed := previous.index < r.index && previous.alternative == r.alternative || r.loser != r.alternative
	if r.Section == passage.Alternatives || r.inListAgainst {
		return argues || isNamed
	}
	return argues && isNamed
}

// marksReason reports whether the sentence's "because" is given for the choice itself.
func (r analysis) marksReason(statesChoice bool) bool {
	marker, _, _ := findMarker(r.masked)
	if r.Listed || !r.explainsTopic || !opens(cause(), r.masked[marker:]) {
		return false
	}
	return statesChoice || r.weighs() || r.subject
}

// onlyRecalls reports whether the sentence says how things stood, which is
// context until something is wrong with it.
func (r analysis) onlyRecalls() bool {
	return former().MatchString(r.masked) && !fault().MatchString(r.masked)
}

// ItemOptions describes the words of each sentence of an item that may be the reason.
func (t Topic) ItemOptions(it Item) []Option { return t.itemOptions(it, t.readItem(it)) }

func (t Topic) itemOptions(it Item, all []itemSentence) []Option {
	var options []Option
	for _, r := range all[:min(len(all), maxOptions)] {
		o := Option{Found: r.cued, Doubtful: r.Section == passage.Costs}
		if o.Cue == NoCue {
			o.Span = uncued(it, r.Span)
		}
		quote := o.Span.Of(it.Text)
		inStatement := it.Lead.Contains(o.Span)
		if o.Span.Empty() || r.isNoReason(quote) {
			continue
		}
		if !inStatement && t.Restates(quote) || o.Cue == NoCue && !balanced(quote) {
			continue
		}
		o.Marked = r.isMarked() || r.index == 0 && t.isPlainlyBetter(o.Found, quote)
		o.Against = t.against(quote, r.analysis)
		o.Features = t.describe("in an item, ", r.analysis, o.Found, it.Text, len(all))
		o.Features.Note("in an item, it is part of the statement", inStatement)
		o.Features.Note("in an item, it instructs", r.instructs())
		o.Features.Note("in an item, it has a word of approval", virtue().MatchString(flat(quote)))
		o.Features.Note("in an item, it says how", mechanics().MatchString(flat(quote)))
		options = append(options, o)
	}
	return options
}

// isMarked reports whether the sentence's cue shows that the author gave it as the reason.
func (r itemSentence) isMarked() bool {
	switch r.cued.Cue {
	case underWhy:
		return r.opensSection
	case faultOfLoser:
		return true
	case markedClause, QualitySought:
		return r.index == 0
	default:
		return false
	}
}

// isPlainlyBetter reports whether some words follow "X instead of Y" and name a merit.
func (t Topic) isPlainlyBetter(f Found, quote string) bool {
	return f.Cue == afterStatement && t.choice.Form != choice.NoForm && t.choice.TwoSided() && merit().MatchString(flat(quote))
}

// uncued returns the words of a sentence that follow the item's statement.
func uncued(it Item, sentence prose.Span) prose.Span {
	if !sentence.Overlaps(it.Lead) {
		return Tidy(it.Text, sentence)
	}
	if segments := afterLead(it.Text, it.Lead.End, sentence); len(segments) > 0 {
		return prose.Span{Start: segments[0].Start, End: segments[len(segments)-1].End}
	}
	whole := Tidy(it.Text, sentence)
	outline := words.Outline(whole.Of(it.Text))
	at := purposeOrAside().FindStringSubmatchIndex(outline)
	if at == nil || at[4] >= 0 && scope().MatchString(outline[at[4]:]) {
		return prose.Span{}
	}
	return prose.Span{Start: whole.Start + max(at[2], at[4]), End: whole.Start + max(at[3], at[5])}
}

// scope matches a "for…" that says where a choice applies, and not why.
var scope = lazy.Regexp(`^for\s+(?:the|all|each|every|any|our|this|these|new|now)\b`)

// purposeOrAside matches what may be a reason inside a statement: words in
// brackets, or a closing "for…" or ", allowing…".
var purposeOrAside = lazy.Regexp(`^(?:\S+\s+){2,}?(?:\((x{12,})\)|(for\s+\S+\s.*|\w+ing\s+(?:for|us)\s.*)$)`)

// describe lists what the model may know of some words. Facts about their place
// are kept apart for each kind of text, and their wording is not.
func (t Topic) describe(in string, r analysis, found Found, text string, sentences int) learn.Features {
	const lastPlace = 6
	quote := words.Clean(found.Span.Of(text))
	masked := flat(quote)
	var f learn.Features
	f.AddPhrases("sentence", learn.Terms(nil, quote))
	f.Note(in+"the cue is: "+string(found.Cue), found.Cue != NoCue)
	f.Note(fmt.Sprintf("%sit is sentence %d", in, min(r.index, lastPlace)), true)
	f.Note(in+"it stands under "+r.Section.String(), true)
	f.Note(in+"it opens a section on why", r.Section == passage.Why && r.opensSection)
	f.Note(in+"it is listed", r.Listed)
	f.Note(in+"it says what was done", r.announces())
	f.Count(in+"its words", words.Count(quote))
	f.Count(in+"the sentences", sentences)

	stems := words.Parts(quote)
	f.Share("it repeats the choice", words.Shared(stems, t.all), len(stems))
	f.Note("it names the winner", r.winner)
	f.Note("it names a loser", r.loser != "")
	f.Note("it explains the choice", r.explainsTopic)
	f.Note("it finds a fault", fault().MatchString(masked))
	f.Note("it finds a fault of the past", fault().MatchString(masked) && (r.recalls || r.loser != "" || r.leadsUp))
	f.Note("it names a merit", merit().MatchString(masked))
	f.Note("it names a gain", gain().MatchString(masked))
	f.Note("it names a gain of this change", r.praises() && pointsBack().MatchString(r.masked))
	f.Note("it states a goal", goal().MatchString(r.masked))
	f.Note("it recalls the past", r.recalls)
	f.Note("it weighs an option", r.weighs())
	f.Note("it strays", r.isOffTopic())
	f.Note("it describes the result", r.describesResult())
	f.Note("it names a cost", r.isCost())
	f.Note("it leads in to something", strings.HasSuffix(r.Text, ":"))
	f.Note("it is mostly code", mostlyCode(quote))
	return f
}
