package reason

import (
	"slices"
	"strings"

	"adrbot/internal/lazy"
	"adrbot/internal/prose"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/words"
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

// SortItem reads an item of a list of decisions, whose statement ends at leadEnd.
// There, position marks a reason as well as wording does: it is what follows
// the statement, or stands under "Why".
func (t Topic) SortItem(text string, leadEnd int, sentences []passage.Sentence) Sorted {
	var sorted Sorted
	labelled := slices.ContainsFunc(sentences, func(s passage.Sentence) bool { return s.Section == passage.Why })
	var previous *reading
	after := 0 // how far past the statement a sentence stands
	for _, s := range sentences {
		r := t.read(s, previous)
		if s.Span.Start >= leadEnd {
			after++
		}
		r.index = after
		found := t.itemReason(text, leadEnd, r, labelled, len(sorted.Reasons) > 0)
		if found.Rule != "" && len(sorted.Reasons) <= maxReasons && found.Span.End-found.Span.Start <= maxReason && !t.Restates(found.Span.Of(text)) {
			found.Against = t.against(found.Span.Of(text), r)
			sorted.Reasons = append(sorted.Reasons, found)
			s.Span = before(text, s.Span, found.Span)
		}
		into := &sorted.Detail
		switch {
		case s.Section == passage.Costs || s.Span.Start >= leadEnd && r.isCost():
			into = &sorted.Costs
		case s.Section == passage.Background || s.Section == passage.Why || s.Section == passage.Alternatives:
			into = &sorted.Context
		}
		if n := len(*into); n > 0 && previous.Paragraph == s.Paragraph && (*into)[n-1].End == previous.Span.End && !s.Span.Empty() {
			(*into)[n-1].End = s.Span.End
		} else if !s.Span.Empty() && !t.onlyLists(s) {
			*into = append(*into, s.Span)
		}
		previous = &r
	}
	return sorted
}

// onlyLists reports whether a sentence does no more than name alternatives.
func (t Topic) onlyLists(s passage.Sentence) bool {
	return s.Section == passage.Alternatives && (t.Restates(s.Text) || words.Count(s.Text) < 12)
}

// before returns what is left of a sentence to stand as the decision, once its
// reason is taken: the words before the reason if it closes the sentence.
func before(text string, sentence, reason prose.Span) prose.Span {
	if len(words.Tokens(text[reason.End:sentence.End])) > 0 || strings.Contains(text[reason.End:sentence.End], ")") {
		return sentence
	}
	head := strings.TrimRight(text[sentence.Start:reason.Start], " \t\r\n")
	for _, marker := range []string{"because", "since", " as", "given that"} {
		head = strings.TrimSuffix(head, marker)
	}
	head = strings.TrimRight(head, " \t\r\n,;:—–-")
	if !balanced(head) || strings.HasSuffix(head, " rejected") {
		return sentence
	}
	return prose.Span{Start: sentence.Start, End: sentence.Start + len(head)}
}

func (t Topic) itemReason(text string, leadEnd int, r reading, labelled, answered bool) Found {
	whole := Tidy(text, r.Span)
	switch {
	case r.Section == passage.Why && !Authority(r.Text) && !r.bareForecast():
		return Found{Span: whole, Rule: "reason-section"}
	case r.Section == passage.Alternatives && r.loser != "" && (fault().MatchString(r.masked) || len(prose.Clauses(text, r.Span)) > 1 && r.Listed && !strings.Contains(r.Text, "; ")):
		return Found{Span: r.withoutOption(text, whole), Rule: "fault-of-loser"}
	case labelled || r.Section != passage.Unlabelled && r.Section != passage.Decision:
		return Found{}
	case r.index > 0 && r.instructs() || r.index > 2 && !r.subject && !pointsBack().MatchString(r.masked):
		return Found{}
	}
	segments := afterLead(text, leadEnd, r.Span)
	if clause, ok := Clause(text, r.Span); ok {
		return Found{Span: r.extent(text, clause, segments), Rule: "marked-clause"}
	}
	// Unmarked, only the words right after the statement are taken for its reason.
	if r.index > 1 && !gain().MatchString(r.masked) && !strings.HasPrefix(r.masked, "this ") || r.index > 0 && answered {
		return Found{}
	}
	if r.index > 0 && len(segments) > 1 {
		segments = []prose.Span{whole}
	}
	for _, segment := range slices.Backward(segments) {
		if t.justifies(segment.Of(text), r.index == 0 && len(segments) == 1) {
			return Found{Span: segment, Rule: "after-the-statement"}
		}
	}
	return Found{}
}

// extent returns how much to quote around a marked clause: all of a later
// sentence, which argues as a whole, and otherwise up to the next dash.
func (r reading) extent(text string, clause prose.Span, segments []prose.Span) prose.Span {
	if r.index > 0 && !r.announces() && !strings.HasPrefix(r.masked, "because ") && !intended().MatchString(r.masked) && len(r.Text) <= maxReason {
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
	if oneWord(segment) && !merit().MatchString(r.masked) || !balanced(segment) || Authority(segment) || mechanics().MatchString(r.masked) || r.isCost() || fork.Read(r.Text).TwoSided() {
		return false
	}
	if r.praisesLoser() && merit().MatchString(r.masked) || mostlyCode(r.Text) {
		return false
	}
	byPlace := alone && t.fork.Form != "" && t.fork.TwoSided() && words.Count(segment) > 2
	return byPlace || virtue().MatchString(r.masked) || merit().MatchString(r.masked) || gain().MatchString(r.masked) || fault().MatchString(r.masked)
}

var aims = words.NewSet("avoid prevent keep reduce simplify")

func (r reading) instructs() bool {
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

// bareForecast reports whether a sentence only says how things will turn out.
func (r reading) bareForecast() bool {
	_, _, marked := findMarker(r.masked)
	return forecast().MatchString(r.masked) && !marked && words.Count(r.Text) < 8
}
