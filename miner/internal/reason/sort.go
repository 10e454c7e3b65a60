package reason

import (
	"cmp"
	"slices"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/passage"
)

// Sorted is a text, sorted into the sections of a record.
type Sorted struct {
	// Reasons are quoted, and Suggestions only offered. The best come first.
	Reasons, Suggestions   []Found
	Context, Detail, Costs []prose.Span
	// Scored is every sentence that could have been the reason.
	Scored []Found
}

// maxSection is how many bytes of a long text each section takes.
const maxSection = 4000

// Sort reads the sentences of a description for what they say about the topic.
func (t Topic) Sort(text string, sentences []passage.Sentence) Sorted {
	all := t.readAll(text, sentences)
	sorted := choose(text, t.options(text, all), learn.QuotedFromDescription)
	t.place(text, all, &sorted)
	return sorted
}

func (t Topic) readAll(text string, sentences []passage.Sentence) []assessed {
	all := make([]assessed, len(sentences))
	second := firstCommitEnd(text)
	announced := slices.IndexFunc(sentences, Announces)
	var previous *assessed
	for i, s := range sentences {
		all[i] = t.read(s, previous)
		all[i].index, all[i].laterCommit = i, s.Span.Start > second
		all[i].leadsUp = i < announced && !s.Listed
		previous = &all[i]
	}
	return all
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

// place puts each run of sentences in its section. A sentence that does not
// show its own goes with the one before it.
func (t Topic) place(text string, all []assessed, sorted *Sorted) {
	decided := false
	var run []assessed
	var into *[]prose.Span
	flush := func() {
		if len(run) > 0 {
			t.addRun(text, run, into, sorted.Reasons)
		}
		run = nil
	}
	for _, r := range all {
		if r.isBookkeeping(all, sorted.Reasons) {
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
func (r assessed) isBookkeeping(all []assessed, reasons []Found) bool {
	argues := func(f Found) bool {
		i, _ := slices.BinarySearchFunc(all, f.Span.Start, func(s assessed, at int) int { return cmp.Compare(s.Span.End, at+1) })
		return i < len(all) && all[i].Paragraph == r.Paragraph
	}
	return commitLine().MatchString(r.masked) || r.laterCommit && !slices.ContainsFunc(reasons, argues)
}

// completes reports whether a bullet ends the sentence that a run's short lead-in
// began, and so would be a fragment without it.
func (r assessed) completes(run []assessed) bool {
	lead := run[0]
	return r.Listed && !lead.Listed && lead.leadsIn() && lead.subject && words.Count(lead.Text) < 4 && !words.Capitalised(r.Text) && (len(run) == 1 || run[len(run)-1].Listed)
}

func (r assessed) section(sorted *Sorted) *[]prose.Span {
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
func (t Topic) addRun(text string, run []assessed, into *[]prose.Span, reasons []Found) {
	adds := func(r assessed) bool {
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
