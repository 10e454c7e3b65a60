package record

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

var (
	supersededBy = lazy.Regexp(`(?i)(?:super[sc]ee?ded|replaced|obsoleted|ersetzt|abgelöst|remplacée?|(?:reemplaz|super)ad[ao]|sustituid[ao]|substituíd[ao])` +
		`(?:[^\pL\[]*(?:on[^\pL\[]+)?(?:by|durch|von|par|por)\b)?`)
	supersedes = lazy.Regexp(`(?i)\b(?:super[sc]edes|replaces)\b`)

	clauseStart = lazy.Regexp(`[\n;,:(|—–→>]|[.!]\s|\s-\s`)
	sentenceEnd = lazy.Regexp(`[\n;]|[.!]\s`)
	inBrackets  = lazy.Regexp(`\([^()]*\)`)

	// fillers may stand between the start of a clause and its verb.
	fillers = byWord(map[bool]string{true: "it,is,was,has,been,now,later,then,also,fully,completely,entirely,hereby,on,since,status,state,wird,wurde"})
	// selves are what a record calls itself, after "this" or "the".
	selves = byWord(map[bool]string{true: "adr,decision,record,proposal,document,one"})
)

// readEdges finds the records that this one says it supersedes or is
// superseded by. The refs hold only what the text gives: a path, a label with
// its number, or both; or else a slug, as their Title.
func (l *layout) readEdges(r *adr.Record, status statusReading) {
	for _, s := range status.locations {
		zone := s.zone
		if s.matter {
			zone = l.withoutQuotes(zone)
		}
		if s.status == adr.Superseded || s.status == adr.Deprecated {
			r.SupersededBy = addRefs(r.SupersededBy, l.refsAfter(supersededBy(), zone, r.Path))
		}
		if strings.ContainsAny(zone.Of(l.Text), " \n") {
			r.Supersedes = addRefs(r.Supersedes, l.refsAfter(supersedes(), zone, r.Path))
		}
	}
	r.Supersedes = addRefs(r.Supersedes, l.refsUnder(OnSupersedes, r.Path))
	if successors := l.refsUnder(OnSupersededBy, r.Path); r.Status != adr.OtherStatus {
		r.SupersededBy = addRefs(r.SupersededBy, successors)
		// What looks like a slug may be "not-yet", so it changes no status.
		if slices.ContainsFunc(successors, func(ref adr.Ref) bool { return ref.Title == "" }) {
			r.Status = adr.Superseded
		}
	}
	if r.Status == adr.Superseded && len(r.SupersededBy) == 0 {
		r.SupersededBy = l.successorNearby(status, r.Path)
	}
}

func (p *page) withoutQuotes(s prose.Span) prose.Span {
	if text := s.Of(p.Text); len(text) > 1 && strings.Trim(text[:1], `"'`) == "" && text[0] == text[len(text)-1] {
		return prose.Span{Start: s.Start + 1, End: s.End - 1}
	}
	return s
}

// refsAfter reads the records that follow a verb, wherever the verb is said of
// this record and of all of it.
func (l *layout) refsAfter(verb *lazy.Pattern, zone prose.Span, from string) []adr.Ref {
	if !verb.MatchString(clip(zone.Of(l.Text))) {
		return nil
	}
	text := l.unwrapped(zone)
	plain := withoutNames(text)
	var refs []adr.Ref
	for _, m := range verb.FindAllStringIndex(plain, mostRefs) {
		if speaksOfItself(plain[:m[0]]) && !limitsAll(plain[m[1]:]) {
			refs = addRefs(refs, l.refs(text[m[1]:], from))
		}
	}
	return refs
}

// speaksOfItself reports whether a verb that follows some text has the record
// for its subject. It has in "Accepted, and supersedes" and "This ADR
// supersedes", and has not in "the old wording is superseded".
func speaksOfItself(before string) bool {
	clauses := clauseStart().Split(before, -1)
	clause := strings.Fields(fold(clauses[len(clauses)-1]))
	for i, word := range slices.Backward(clause) {
		switch {
		case word == "this" || word == "and" || word == "but":
			return true
		case selves[word]:
			return i > 0 && (clause[i-1] == "this" || clause[i-1] == "the")
		case word == "partly" || word == "partially":
			return false
		case !fillers[word] && statuses[word] == "" && months[word] == "":
			return false
		}
	}
	return true
}

// limitsAll reports whether the sentence that opens a text says "in part" of
// every record that it lists. A remark in brackets is about one of them.
func limitsAll(plain string) bool {
	if !mayBePartial(plain) {
		return false
	}
	sentence := sentenceEnd().Split(plain, 2)[0]
	return partly().MatchString(inBrackets().ReplaceAllString(sentence, ""))
}

// refsUnder reads the records that stand after every label and under every
// heading of a topic, on one line or as a list.
func (l *layout) refsUnder(t Topic, from string) []adr.Ref {
	var refs []adr.Ref
	for _, value := range l.valuesOf(t) {
		text := l.unwrapped(value)
		if !limitsAll(withoutNames(text)) {
			refs = addRefs(refs, l.refs(text, from))
		}
	}
	return refs
}

func (l *layout) valuesOf(t Topic) []prose.Span {
	var values []prose.Span
	for _, f := range l.fields {
		if f.topic != t {
			continue
		}
		value := l.value(f)
		if f.alone && !f.cell && !value.Empty() && l.Is(f.line, markup.TextLine) {
			value.End = l.endOfSentence(l.lineOf(value.Start))
		}
		values = append(values, value)
		for _, i := range l.itemsBelow(f) {
			values = append(values, l.item(i))
		}
	}
	for _, s := range l.sections {
		if s.topic != t || s.line >= l.body && s.level > l.level {
			continue
		}
		first := l.firstWords(s.line+1, s.end)
		for i := first; i >= 0 && i < s.end && !l.Is(i, markup.HeadingLine); i++ {
			if i == first || l.Is(i, markup.TextLine) && markup.Bullet(l.At(i)) > 0 {
				values = append(values, l.item(i))
			}
		}
	}
	return slices.DeleteFunc(values, prose.Span.Empty)
}

// successorNearby looks for the successor of a record whose status is a bare
// "Superseded": in a later line above the argument, or in the first link beside it.
func (l *layout) successorNearby(status statusReading, from string) []adr.Ref {
	if refs := l.refsAfter(supersededBy(), l.content(max(l.first, l.title+1), l.body), from); len(refs) > 0 {
		return refs
	}
	for _, s := range status.locations {
		after := l.Text[s.value.Start:s.zone.End]
		link := strings.Index(after, "[")
		if link >= 0 && !otherRelation().MatchString(after[:link]) {
			return l.refs(after[link:], from)
		}
	}
	return nil
}

// otherRelation matches the words before a link that is not to a successor.
var otherRelation = lazy.Regexp(`(?i)\b(?:super[sc]edes|replaces|amend|extend|clarifie|relate)`)

func addRefs(refs, more []adr.Ref) []adr.Ref {
	for _, ref := range more {
		if !slices.Contains(refs, ref) {
			refs = append(refs, ref)
		}
	}
	return refs
}
