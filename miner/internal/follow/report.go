package follow

import (
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/claim"
)

// report is a sentence of a later source, as it is compared with one record.
type report struct {
	text    string
	outline string // see words.Outline
	// about is the sentence, after the one before it if that names the record.
	about string
	cites bool
	stems func() []string // of text
}

// finding is what a report says of a record.
type finding struct {
	trigger      adr.Trigger
	thing, title string
	why          adr.Signal
}

var (
	// foreseen says outright that a forecast has met the facts.
	foreseen = lazy.Regexp(`\b(?:as|that|which|what|than) (?:\S+ ){0,3}(?:predicted|feared|foresaw|foreseen|anticipated|warned|forecast)\b|` +
		`^as (?:\S+ ){0,3}expected\b|\b(?:than|as (?:we|adr\S*(?: \d+)?)) expected\b|\bmateriali[sz]ed\b|\b(?:not|n't|never) materiali[sz]e\b|\bc[ao]me (?:true|to pass)\b|` +
		`\b(?:has|have|never|not|n't|did|indeed)(?: now| indeed| really| finally)? happen(?:ed)?\b|\band (?:it|they|that) (?:did|has|have)(?: not|n't)?[.,:;]`)
	// observed reports what was seen, without saying that anyone foresaw it.
	observed = lazy.Regexp(`\bturn(?:ed|s) out\b|\bin practice\b|\bproved\b|\bwe(?:'ve| have)?(?: now)? (?:hit|saw|seen|measured|ran into|run into)\b|\b(?:bit|bitten) us\b|` +
		`\b(?:since|after) (?:we |the )?(?:mov|switch|migrat|adopt)`)
	ceased  = lazy.Regexp(`\bno longer\b|(?:\bnot|n't|\bno)\b[^,;]* any ?more\b`)
	begun   = lazy.Regexp(`\bnow\b|\b(?:has|have) since\b`)
	refuted = lazy.Regexp(`\b(?:assum\w+|premise)\b.*\b(?:wrong|false|outdated|out of date|no longer|not hold|n't hold|not true)\b|\bno longer (?:holds?|true|the case)\b`)
	widened = lazy.Regexp(`\b(?:too|as well|also)\b`)
	applied = lazy.Regexp(`\b(?:extend(?:s|ed)?|appl(?:y|ies|ied)|roll(?:s|ed)? out) (?:\S+ ){0,2}\[?adr\S*(?: \d+\S*)? to (.+)`)
	place   = lazy.Regexp(`\b(?:in|for|across) (.+)`)

	unreal  = lazy.Regexp(`\b(?:if|unless|once|when|whenever|whether|until|will|would|might|may|could|should|must|maybe|perhaps|probably|todo|plan to|going to|need to)\b|'ll\b|^(?:check|verify|confirm|ensure|make sure|see)\b|\?`)
	doubted = lazy.Regexp(`\b(?:if|unless|whether|until|maybe|perhaps|probably|yet)\b|\?`)
	denied  = lazy.Regexp(`\b(?:not|no|never|cannot|lacks?|without)\b|n't\b`)
	joint   = lazy.Regexp(`[,;:] | [—–-] | (?:so|because|since|which|but|and|as) `)
)

// rule reads one kind of report.
type rule struct {
	// A sentence is read only if it has one of the cues, which are cheap to look
	// for, and then matches one of the patterns.
	cues     []string
	patterns []func() *lazy.Pattern
	read     func(*watchedRecord, report) (finding, bool)
}

var rules = []rule{
	{
		strings.Split("predicted|feared|foresaw|foreseen|anticipated|warned|forecast|expected|materiali|me true|me to pass|happen|and it |and they |and that |"+
			"turned out|turns out|in practice| proved| hit | saw | seen |measured|n into|bit us|bitten|since we|after we|since the|after the|since mov|after mov|"+
			"since switch|after switch|since migrat|after migrat|since adopt|after adopt", "|"),
		[]func() *lazy.Pattern{foreseen, observed}, (*watchedRecord).consequence,
	},
	{
		strings.Split("no longer|any more|anymore| now|now |has since|have since|assum|premise", "|"),
		[]func() *lazy.Pattern{ceased, begun, refuted}, (*watchedRecord).premise,
	},
	{
		strings.Split("adr|instead of|rather than|, not |replac|switch|migrat| from ", "|"),
		[]func() *lazy.Pattern{applied, place}, (*watchedRecord).widerScope,
	},
}

func (r rule) cuedBy(lower string) bool {
	return slices.ContainsFunc(r.cues, func(cue string) bool { return strings.Contains(lower, cue) })
}

func (r rule) matches(outline string) bool {
	return r.cuedBy(outline) && slices.ContainsFunc(r.patterns, func(p func() *lazy.Pattern) bool { return p().MatchString(outline) })
}

// hasCuePhrase reports cheaply whether a text has any phrase that a follow-up needs.
func hasCuePhrase(text string) bool {
	lower := words.Lower(prose.Flatten(text))
	return slices.ContainsFunc(rules, func(r rule) bool { return r.cuedBy(lower) })
}

// closest returns the statement that shares most with some stems. One that the
// report only repeats is none.
func closest(list []statement, said report, stems []string) (best statement, shared int) {
	for _, s := range list {
		if strings.Contains(words.Lower(s.text), strings.TrimRight(words.Lower(said.text), ".")) {
			return statement{}, 0
		}
		if n := words.Shared(stems, s.stems); n > shared {
			best, shared = s, n
		}
	}
	return best, shared
}

// maxGist is how much of a record's sentence a title repeats.
const maxGist = 70

func (r *watchedRecord) found(trigger adr.Trigger, pattern, rule string, s statement) finding {
	gist := strings.TrimRight(s.text, ".")
	if short := words.Shorten(gist, maxGist); short != gist {
		gist = short + "…"
	}
	return finding{trigger, "said " + adr.Digest(s.text), fmt.Sprintf(pattern, gist, r.name()), adr.Signal{Rule: rule, Evidence: s.text}}
}

func (r *watchedRecord) consequence(said report) (finding, bool) {
	outright := foreseen().MatchString(said.outline)
	if doubted().MatchString(said.outline) || !outright && unreal().MatchString(said.outline) {
		return finding{}, false
	}
	// Naming the choice says which record is meant, and nothing of which consequence.
	chosen := stems(r.claim.Chosen)
	all := stems(said.about)
	named := len(chosen) > 0 && words.Shared(chosen, all) == len(chosen)
	s, shared := closest(r.forecasts(), said, slices.DeleteFunc(all, func(stem string) bool { return slices.Contains(chosen, stem) }))
	var enough bool
	switch {
	case said.cites:
		enough = shared >= 2
	case named:
		enough = shared >= 2 && 5*shared >= 2*len(s.stems) || shared >= 4
	default:
		enough = outright && shared >= 3 && 2*shared >= len(s.stems)
	}
	return r.found(adr.Consequence, "News of “%s”, which %s foresaw", "reports-a-consequence", s), enough
}

func (r *watchedRecord) premise(said report) (finding, bool) {
	const title = "“%s”, which %s assumed, no longer holds"
	if said.cites && refuted().MatchString(said.outline) && !doubted().MatchString(said.outline) {
		s, shared := closest(r.facts(), said, stems(said.about))
		return r.found(adr.Premise, title, "refutes-the-context", s), shared >= 2
	}
	facts := slices.DeleteFunc(slices.Clone(r.facts()), func(s statement) bool { return words.Shared(s.stems, said.stems()) < 2 })
	if len(facts) == 0 {
		return finding{}, false
	}
	for _, clause := range clauses(said) {
		stopped := ceased().MatchString(clause.outline)
		if !stopped && (!begun().MatchString(clause.outline) || denied().MatchString(clause.outline)) || unreal().MatchString(said.outline[:clause.end]) {
			continue
		}
		claimed := stems(clause.text)
		for _, fact := range facts {
			if r.contradicts(said, claimed, stopped, fact) {
				return r.found(adr.Premise, title, "contradicts-the-context", fact), true
			}
		}
	}
	return finding{}, false
}

// contradicts reports whether a clause, which says that something stopped or
// began, says the opposite of a clause of the Context.
func (r *watchedRecord) contradicts(said report, claimed []string, stopped bool, fact statement) bool {
	// The Context mostly tells of the trouble that the choice was to end. That it
	// did end is no news.
	if chosen := stems(r.claim.Chosen); !said.cites && words.Shared(chosen, said.stems()) > words.Shared(chosen, fact.stems) {
		return false
	}
	return slices.ContainsFunc(fact.clauses, func(was premise) bool {
		shared := words.Shared(claimed, was.stems)
		switch {
		case was.denied == stopped || shared < 2:
			return false
		case said.cites:
			return 2*shared >= len(claimed)
		case shared == 2:
			return len(claimed) == 2 && (len(was.stems) == 2 || was.named && len(was.stems) == 3)
		}
		return 3*shared >= 2*len(claimed) && 2*shared >= len(was.stems)
	})
}

type clause struct {
	text, outline string
	end           int // in its sentence
}

func clauses(said report) []clause {
	var list []clause
	start := 0
	for _, at := range append(joint().FindAllStringIndex(said.outline, -1), []int{len(said.text), len(said.text)}) {
		list, start = append(list, clause{said.text[start:at[0]], said.outline[start:at[0]], at[0]}), at[1]
	}
	return list
}

// widerScope finds the record's own choice, made again for a part that the record
// does not name.
func (r *watchedRecord) widerScope(said report) (finding, bool) {
	if !said.cites && words.Shared(r.options(), said.stems()) < 2 || unreal().MatchString(said.outline) {
		return finding{}, false
	}
	at := applied().FindStringSubmatchIndex(said.outline)
	if at == nil || !said.cites || denied().MatchString(said.outline) {
		// A record for the whole repository is only being carried out, part by part.
		at = place().FindStringSubmatchIndex(said.outline)
		if at == nil || r.claim.Subject == "" && !widened().MatchString(said.outline) || !r.choosesAgain(said.text[:at[0]]) {
			return finding{}, false
		}
	}
	where := clauses(report{text: said.text[at[2]:], outline: said.outline[at[2]:]})[0]
	if end := widened().FindStringIndex(where.outline); end != nil {
		where.text = where.text[:end[0]]
	}
	part := strings.TrimRight(words.WithoutAsides(where.text), ". ")
	own := stems(part)
	if len(own) == 0 || words.Count(part) > maxPart || words.Shared(own, stems(r.Title+" "+head(r.Context)+" "+head(r.Decision))) == len(own) {
		return finding{}, false
	}
	title := fmt.Sprintf("The option, which %s chose, reached %s", r.name(), part)
	if r.claim.Chosen != "" {
		title = fmt.Sprintf("%s, which %s chose, reached %s", r.claim.Chosen, r.name(), part)
	}
	return finding{adr.Scope, "part " + strings.Join(own, " "), title, adr.Signal{Rule: "same-choice-elsewhere", Evidence: part}}, true
}

// maxPart is the most words that the name of a part of a system has.
const maxPart = 5

func (r *watchedRecord) choosesAgain(statement string) bool {
	if r.claim.Chosen == "" || len(r.claim.Rejected) == 0 {
		return false
	}
	f := choice.Read(strings.TrimSpace(widened().ReplaceAllString(statement, "")))
	again, own := adr.Claim{Chosen: f.Chosen, Rejected: f.Rejected}, adr.Claim{Chosen: r.claim.Chosen, Rejected: r.claim.Rejected}
	return f.TwoSided() && claim.Of(again).Same(claim.Of(own))
}
