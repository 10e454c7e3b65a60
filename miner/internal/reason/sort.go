package reason

import (
	"cmp"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/lazy"
	"adrbot/internal/prose"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/words"
)

// Sorted is a text, sorted into the sections of a record.
type Sorted struct {
	Reasons                []Found // the best first
	Context, Detail, Costs []prose.Span
}

const (
	maxReasons = 3
	// maxSection is how many bytes of a long text each section takes.
	maxSection = 4000
)

// Sort reads sentences for what they say about the topic.
func (t Topic) Sort(text string, sentences []passage.Sentence) Sorted {
	readings := make([]reading, len(sentences))
	var sorted Sorted
	second := firstCommitEnd(text)
	announced := slices.IndexFunc(sentences, Announces)
	for i, s := range sentences {
		var previous *reading
		if i > 0 {
			previous = &readings[i-1]
		}
		readings[i] = t.read(s, previous)
		readings[i].index, readings[i].laterCommit = i, s.Span.Start > second
		readings[i].leadsUp = i < announced && !s.Listed
		if f := t.judge(text, readings[i]); f.weight >= enough {
			sorted.Reasons = append(sorted.Reasons, f)
		}
	}
	sorted.Reasons = best(text, sorted.Reasons)
	t.place(text, readings, &sorted)
	return sorted
}

var firstCommit = lazy.Regexp(`^\x{FEFF}?\* (?s:.*?)\n[ \r]*\n\* `)

// firstCommitEnd returns where the first message ends, in a text that lists the
// commits of a squash. The later ones explain their own fixes.
func firstCommitEnd(text string) int {
	if at := firstCommit().FindStringIndex(text); at != nil {
		return at[1] - len("* ")
	}
	return len(text)
}

// best keeps the heaviest reasons that each say something new.
func best(text string, reasons []Found) []Found {
	slices.SortStableFunc(reasons, func(a, b Found) int { return cmp.Compare(b.weight, a.weight) })
	var kept []Found
	for _, f := range reasons {
		stems := words.Stems(f.Span.Of(text))
		repeats := func(other Found) bool { return words.Shared(stems, words.Stems(other.Span.Of(text))) == len(stems) }
		if len(kept) < maxReasons && !slices.ContainsFunc(kept, repeats) {
			kept = append(kept, f)
		}
	}
	return kept
}

// place puts each run of sentences in its section. A sentence that does not
// show its own goes with the one before it.
func (t Topic) place(text string, readings []reading, sorted *Sorted) {
	decided := false
	var run []reading
	var into *[]prose.Span
	flush := func() {
		if len(run) > 0 {
			t.addRun(text, run, into, sorted.Reasons)
		}
		run = nil
	}
	for _, r := range readings {
		if r.isBookkeeping(readings, sorted.Reasons) {
			flush()
			continue
		}
		continues := len(run) > 0 && run[0].Paragraph == r.Paragraph
		section := r.section(sorted)
		switch {
		case len(run) > 0 && r.completes(run):
			section, continues = into, true
		case section != nil:
		case continues:
			section = into
		case decided:
			section = &sorted.Detail
		default:
			section = &sorted.Context
		}
		if !continues || section != into {
			flush()
		}
		decided = decided || section == &sorted.Detail
		run, into = append(run, r), section
	}
	flush()
}

// isBookkeeping reports whether a sentence only tells how a squashed branch grew:
// a commit's title, or a paragraph of a later commit that gave no reason.
func (r reading) isBookkeeping(all []reading, reasons []Found) bool {
	argues := func(f Found) bool {
		i, _ := slices.BinarySearchFunc(all, f.Span.Start, func(s reading, at int) int { return cmp.Compare(s.Span.End, at+1) })
		return i < len(all) && all[i].Paragraph == r.Paragraph
	}
	return commitLine().MatchString(r.masked) || r.laterCommit && !slices.ContainsFunc(reasons, argues)
}

// completes reports whether a bullet ends the sentence that a run's short lead-in
// began, and so would be a fragment without it.
func (r reading) completes(run []reading) bool {
	lead := run[0]
	return r.Listed && !lead.Listed && lead.leadsIn() && lead.subject && words.Count(lead.Text) < 4 && !words.Capitalised(r.Text) && (len(run) == 1 || run[len(run)-1].Listed)
}

func (r reading) section(sorted *Sorted) *[]prose.Span {
	switch {
	case r.Section == passage.Costs || r.isCost() || r.faultsWinner() && r.subject && r.index > 0:
		return &sorted.Costs
	case r.Section == passage.Decision || r.Section == passage.Changes || r.announces():
		return &sorted.Detail
	case r.Section == passage.Background || r.Section == passage.Alternatives || r.weighs() || former().MatchString(r.masked) || r.leader == theLoser:
		return &sorted.Context
	case r.leader == theWinner:
		return &sorted.Detail
	}
	return nil
}

// addRun adds a run to a section, unless it only repeats the claim or reasons.
func (t Topic) addRun(text string, run []reading, into *[]prose.Span, reasons []Found) {
	adds := func(r reading) bool {
		quoted := slices.ContainsFunc(reasons, func(f Found) bool {
			rest := text[r.Span.Start:max(f.Span.Start, r.Span.Start)]
			return r.Span.Contains(f.Span) && t.Restates(rest+" "+text[f.Span.End:r.Span.End])
		})
		return !quoted && !t.Restates(r.Text) && words.Count(r.Text) > 2
	}
	// A lead-in to a table or a code block says nothing without it.
	if last := run[len(run)-1]; last.leadsIn() && len(run) == 1 && words.Count(last.Text) < 8 {
		return
	}
	span := prose.Span{Start: run[0].Span.Start, End: run[len(run)-1].Span.End}
	size := span.End - span.Start
	for _, s := range *into {
		size += s.End - s.Start
	}
	if slices.ContainsFunc(run, adds) && (size <= maxSection || len(*into) == 0) {
		*into = append(*into, span)
	}
}

// Fill quotes the sorted spans into a candidate. The source refuses any span
// that may not be quoted, and those are left out.
func (s Sorted) Fill(c *adr.Candidate, source *adr.Source) {
	for _, f := range s.Reasons {
		if quote, err := source.Quote(f.Span); err == nil {
			c.Reasons = append(c.Reasons, adr.Reason{Quote: quote, Against: f.Against})
			c.Signals = append(c.Signals, adr.Signal{Rule: f.Rule, Evidence: words.Shorten(words.Clean(quote.Text()), maxEvidence)})
		}
	}
	c.Context = append(c.Context, quotes(source, s.Context)...)
	c.Detail = append(c.Detail, quotes(source, s.Detail)...)
	c.Costs = append(c.Costs, quotes(source, s.Costs)...)
}

const maxEvidence = 80

func quotes(source *adr.Source, spans []prose.Span) []adr.Quote {
	var list []adr.Quote
	for _, span := range spans {
		if quote, err := source.Quote(span); err == nil {
			list = append(list, quote)
		}
	}
	return list
}
