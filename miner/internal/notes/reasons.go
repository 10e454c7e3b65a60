package notes

import (
	"slices"
	"strings"

	"adrbot/internal/lazy"
	"adrbot/internal/prose"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
	"adrbot/miner/internal/words"
)

// findReasons sorts what the item says, and ends its statement before any reason.
func (it *item) findReasons(text string) {
	it.sorted = it.sort(text, it.fork)
	for _, found := range slices.Clone(it.sorted.Reasons) {
		if quote := found.Span.Of(text); onlyCites(quote) || found.Rule == "after-the-statement" && it.elaborates(quote) {
			it.makeDetail(found)
		}
	}
	// What the author called the reason comes before a loser's faults.
	slices.SortStableFunc(it.sorted.Reasons, func(a, b reason.Found) int { return unlabelled(a) - unlabelled(b) })
	if len(it.sorted.Reasons) == 0 {
		it.findQuality(text)
	}
	it.dropReasonAside(text)
}

func unlabelled(f reason.Found) int {
	if f.Rule == "reason-section" {
		return 0
	}
	return 1
}

// sort reads the item for a fork. Brackets that close the statement are no part
// of what is stated, and so may hold the reason.
func (it item) sort(text string, f fork.Fork) reason.Sorted {
	stated := it.statement
	if outline := words.Outline(stated); strings.HasSuffix(outline, ")") {
		if open := strings.LastIndex(outline, " ("); open > 0 && argues(stated[open:]) {
			stated = stated[:open]
		}
	}
	return reason.About(stated, f).SortItem(text, it.lead.End, it.sentences)
}

// elaborates reports whether words that were taken for a reason by their place
// only say how: they do not argue, and they speak in code or repeat the loser.
func (it item) elaborates(quote string) bool {
	if argues(quote) || necessity.Find(quote) != "" {
		return false
	}
	lost := words.Stems(it.fork.Losers())
	return strings.Count(quote, "`") > 2 || len(lost) > 0 && slices.ContainsFunc(fork.Excluded(quote), func(option string) bool { return words.Shared(words.Stems(option), lost) == len(lost) })
}

var necessity = words.NewSet("need needed require required would otherwise keep must")

// makeDetail gives a doubtful reason back to the sentence that it was cut from.
func (it *item) makeDetail(found reason.Found) {
	it.sorted.Reasons = slices.DeleteFunc(it.sorted.Reasons, func(f reason.Found) bool { return f.Span == found.Span })
	i := slices.IndexFunc(it.sentences, func(s passage.Sentence) bool { return s.Span.Contains(found.Span) })
	if i < 0 {
		return
	}
	sentence, detail := it.sentences[i].Span, it.sorted.Detail
	if j := slices.IndexFunc(detail, sentence.Overlaps); j >= 0 {
		detail[j].End = max(detail[j].End, sentence.End)
		return
	}
	it.sorted.Detail = append(it.sorted.Detail, sentence)
	slices.SortFunc(it.sorted.Detail, func(a, b prose.Span) int { return a.Start - b.Start })
}

var citation = lazy.Regexp(`^(?:[Ss]ee )?\[[^\]]*\]\([^)]*\)(?:\W+\w+){0,2}\W*$`)

// onlyCites reports whether words are a link and next to nothing else.
func onlyCites(quote string) bool {
	return strings.Contains(quote, "](") && citation().MatchString(quote)
}

const qualities = `\w+[ai]bility|consistency|efficiency|robustness|correctness|resilience|transparency`

var namesQuality = lazy.Regexp(`\b(?:` + qualities + `)\b`)

func argues(quote string) bool { return reason.Argues(quote) || namesQuality().MatchString(quote) }

// quality matches the purpose that closes "Kept as YAML for readability".
var quality = lazy.Regexp(`\s(for\s+(?:(?:[a-z-]+\s+){0,2}(?:` + qualities + `)|(?:easy|clean|clear|simple|fast|quick|safe|reliable|consistent|efficient)\s+[a-z]+)(?:\s[^.;:—()]*)?)$`)

// findQuality takes for the reason a quality that the statement says it was after.
func (it *item) findQuality(text string) {
	lead := reason.Tidy(text, it.lead)
	outline := words.Outline(lead.Of(text))
	at := quality().FindStringSubmatchIndex(outline)
	if at == nil || words.Count(outline[:at[0]]) < 2 || hedges.Find(outline[:at[0]]) != "" || strings.Count(lead.Of(text)[at[2]:], "**")%2 == 1 {
		return
	}
	it.sorted.Reasons = []reason.Found{{Span: prose.Span{Start: lead.Start + at[2], End: lead.End}, Rule: "quality-sought"}}
	it.lead.End = lead.Start + at[0]
	it.statement = clean(text, it.lead)
	it.findFork(text) // no word of the reason may stay in an option
}

// hedges are the words whose loss would change what a purpose says.
var hedges = words.NewSet("not never no only if unless except")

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
