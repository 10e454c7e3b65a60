package notes

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/prose"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
	"adrbot/miner/internal/tech"
	"adrbot/miner/internal/words"
)

// item is one thing that a document offers as a decision or lays down as a rule.
type item struct {
	heading   string     // the section that it stands in
	whole     prose.Span // all of its lines
	name      prose.Span // its own sub-heading, or the cell that names its subject
	sentences []passage.Sentence
	date      adr.Date

	// What read makes of it.
	lead      prose.Span // the words that state it
	statement string     // the same, cleaned
	text      string     // all that it says, cleaned
	fork      fork.Fork
	sorted    reason.Sorted
}

// read finds the item's statement, its fork and its reasons. It returns one item
// for each separate choice, and none if nothing is stated.
func (it item) read(text string) []item {
	if !it.findLead(text) {
		return nil
	}
	all := make([]string, len(it.sentences))
	for i, s := range it.sentences {
		all[i] = s.Text
	}
	it.text = strings.Join(all, " ")
	parts := fork.Several(it.statement)
	items := make([]item, len(parts))
	for i, statement := range parts {
		one := it
		one.statement = statement
		if len(parts) > 1 {
			one.narrowTo(text, statement)
		}
		one.findFork(text)
		one.sorted = reason.About(one.statement, one.fork).SortItem(text, it.lead.End, one.sentences)
		if len(parts) > 1 {
			topic := reason.About(statement, one.fork)
			one.sorted.Reasons = slices.DeleteFunc(one.sorted.Reasons, func(f reason.Found) bool { return !topic.Names(f.Span.Of(text)) })
		}
		one.dropReasonAside(text)
		items[i] = one
	}
	return items
}

// dropReasonAside ends the statement before brackets that say why: a title never
// gives the reason, and a rule file may supply no word of it.
func (it *item) dropReasonAside(text string) {
	for _, found := range it.sorted.Reasons {
		if !it.lead.Overlaps(found.Span) {
			continue
		}
		head := prose.Mask(text[it.lead.Start:max(found.Span.Start, it.lead.Start)])
		if open := strings.LastIndex(head, " ("); open > 0 && !strings.Contains(head[open:], ")") {
			it.lead.End = it.lead.Start + open
			it.statement = clean(text, it.lead)
		}
	}
}

func (it *item) narrowTo(text, statement string) {
	if i := strings.Index(it.lead.Of(text), statement); i >= 0 {
		it.lead = prose.Span{Start: it.lead.Start + i, End: it.lead.Start + i + len(statement)}
	}
}

func clean(text string, span prose.Span) string {
	return strings.TrimRight(fork.WithoutOrdinal(words.Clean(span.Of(text))), ".: ")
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
			return s.Section == passage.Unlabelled && len(words.Stems(fork.WithoutOrdinal(s.Text+" "))) > 0
		})
	}
	if i < 0 {
		it.lead, it.statement = it.name, clean(text, it.name)
		return it.statement != ""
	}
	clauses := prose.Clauses(text, it.sentences[i].Span)
	for len(clauses) > 1 && fork.WithoutOrdinal(words.Clean(clauses[0].Of(text))+": ") == "" {
		clauses = clauses[1:]
	}
	if len(clauses) == 0 {
		return false
	}
	it.lead = clauses[0]
	if len(clauses) > 1 && answers(clean(text, clauses[0]), clean(text, clauses[1]), text[clauses[0].End:clauses[1].Start]) {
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
	first := words.First(label)
	return words.Count(label) <= 5 && stance.Find(label) == "" && len(tech.In(label)) == 0 && !strings.Contains(label, "=") && !fork.States(label) && first != ""
}

// answers reports whether a clause says what was chosen for the label before it.
func answers(label, clause, joint string) bool {
	first := words.First(clause)
	if first == "never" || first == "not" || first == "no" {
		return false
	}
	if _, chosen := fork.Winner(label); chosen == "" || strings.Contains(joint, ":") && words.Verb(lastWord(label)) != "" && words.Count(label) <= 2 {
		return true
	}
	// After a colon, a short answer is the choice; a long one may be the reason.
	return isTopic(label) && (fork.Read(clause).Form != "" || strings.Contains(joint, ":") && (words.Count(label) <= 3 || !reason.Argues(clause)))
}

func lastWord(text string) string { return words.First(text[strings.LastIndexByte(text, ' ')+1:]) }

// findFork reads the statement, and looks in the rest of the item for what lost.
func (it *item) findFork(text string) {
	f := fork.Of(it.statement)
	if label, _, ok := strings.Cut(it.statement, ": "); ok && f.Subject == "" && isTopic(label) {
		f.Subject = label
	}
	if name := clean(text, it.name); f.Subject == "" && name != it.statement && isTopic(name) {
		f.Subject = name
	}
	if without, ok := strings.CutPrefix(words.Uncapital(f.Chosen), "no "); ok && len(f.Rejected) == 0 {
		f = fork.Fork{Subject: f.Subject, Chosen: "to have no " + without, Rejected: []string{without}, Dropped: without}
	}
	if subject, name := fork.Convention(it.statement); subject != "" && !f.TwoSided() {
		f.Subject, f.Chosen = subject, cmp.Or(name, f.Chosen)
	}
	// A contrast inside a reason is part of the argument, and names no option.
	reasons := reason.About(it.statement, f).SortItem(text, it.lead.End, it.sentences).Reasons
	for _, s := range it.sentences[:min(len(it.sentences), 3)] {
		if len(f.Rejected) == 0 && (s.Section == passage.Unlabelled || s.Section == passage.Decision) {
			f = withLosers(f, words.Clean(unargued(text, s.Span, reasons).Of(text)), it.lead == it.name)
		}
	}
	f.Reject(reason.Alternatives(it.sentences)...)
	it.fork = f
}

// unargued returns a sentence up to its reason, or through the first words of a
// reason that opens by naming what is done without.
func unargued(text string, sentence prose.Span, reasons []reason.Found) prose.Span {
	for _, found := range reasons {
		if !sentence.Contains(found.Span) || found.Span.Start == sentence.Start && len(fork.Contrasted(found.Span.Of(text))) > 0 {
			continue
		}
		if sentence.End = found.Span.Start; stance[words.First(found.Span.Of(text))] {
			sentence.End = prose.Clauses(text, found.Span)[0].End
		}
	}
	return sentence
}

// withLosers adds the options that a sentence sets aside. If the item is stated
// only by its heading, a sentence that names both sides says it better.
func withLosers(f fork.Fork, sentence string, headed bool) fork.Fork {
	if own := fork.Read(sentence); own.TwoSided() && headed {
		return own
	}
	if f.Reject(fork.Contrasted(sentence)...); len(f.Rejected) == 0 {
		f.Reject(fork.Excluded(sentence)...)
	} else if heads := fork.Glossed(sentence); len(heads) > 0 && f.Form == "" && f.Subject == "" && fork.States(f.Chosen) {
		f.Subject, f.Chosen = f.Chosen, strings.Join(heads, " and ")
	}
	return f
}
