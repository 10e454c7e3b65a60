package consult

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/mining/reading"
	"adrbot/internal/text/prose"
)

// The most that one finding may hold of each part.
const (
	maxRejected = 4
	maxReasons  = 4
	maxPlaced   = 8
)

// read makes a reading of a finding. What the model leaves out, or gets wrong, stays
// as the built-in reader had it.
func (c *Call) read(it item, f finding, isFirst bool) reading.Reading {
	builtIn := it.unit.Readings[0]
	read := builtIn
	if !read.ByPerson {
		read.Overruled = ""
	}
	it.name(&read, f)
	if !isFirst { // the first keeps the key by which the unit is known
		read.Part, read.Excerpt, read.Detail, read.Facts = read.Claim.Chosen, it.mention(read.Claim.Chosen), nil, nil
		read.References, read.Paths = nil, nil
	}
	read.Reasons, read.Suggestions = it.reasons(f, read), slices.Concat(builtIn.Reasons, builtIn.Suggestions)
	// The built-in reasons stay if the author marked them, or if the model's sentence
	// numbers are all invalid.
	spelledOut := isFirst && builtIn.ByPerson && len(builtIn.Reasons) > 0 && len(builtIn.Claim.Rejected) > 0
	if spelledOut {
		read.Claim, read.Guess = builtIn.Claim, ""
	}
	if spelledOut || isFirst && len(f.Reasons) > 0 && len(read.Reasons) == 0 {
		read.Reasons = builtIn.Reasons
	}
	if context := it.runs(f.Context); len(context) > 0 || it.unit.Change != nil {
		read.Context = context
	}
	read.Costs, read.PossibleCosts, read.Spares = it.runs(f.Costs), nil, nil
	// An item's own statement stays, wherever else the model puts it.
	if it.unit.Change != nil {
		read.Detail = slices.DeleteFunc(slices.Clone(read.Detail), func(p reading.Pointer) bool {
			return it.overlaps(p, read.Context) || it.overlaps(p, read.Costs)
		})
	}
	if record, ok := c.related(it, f, repeatsRecord); ok {
		read.Repeats = &record
	}
	if record, ok := c.related(it, f, reversesRecord); ok {
		read.Reverses = &record
	}
	return read
}

// name takes the title and the options, where they are the source's words.
func (it item) name(read *reading.Reading, f finding) {
	source := newVocabulary(it.words())
	read.Title = cmp.Or(source.name(f.Title, maxTitleWords), read.Title)
	chosen := source.name(f.Chosen, maxNameWords)
	var rejected []string
	for _, option := range f.Rejected {
		name := source.name(option, maxNameWords)
		isKnown := slices.ContainsFunc(rejected, func(other string) bool { return sameName(other, name) })
		if name != "" && !isKnown && !sameName(name, chosen) && len(rejected) < maxRejected {
			rejected = append(rejected, name)
		} else if name == "" && f.Guess == "" {
			f.Guess = option
		}
	}
	builtInIsReversed := slices.ContainsFunc(read.Claim.Rejected, func(loser string) bool { return sameName(loser, chosen) })
	if chosen != "" && (len(rejected) > 0 || len(read.Claim.Rejected) == 0 || builtInIsReversed) {
		read.Claim.Chosen, read.Claim.Rejected = chosen, rejected
	}
	// A small model often gives the winner, or the title, as its guess at the loser.
	isWinner := func(name string) bool { return sameName(name, f.Guess) }
	if len(read.Claim.Rejected) == 0 && !slices.ContainsFunc([]string{f.Chosen, f.Title, read.Claim.Chosen, read.Title}, isWinner) {
		read.Guess = guess(f.Guess)
	}
}

// sentence returns the unit's sentence that has a number in the prompt.
func (it item) sentence(number int) (index int, ok bool) {
	if number < it.first || number >= it.first+len(it.shown) {
		return 0, false
	}
	return it.shown[number-it.first], true
}

// sentences does the same for some numbers, each once, and leaves out the wrong ones.
func (it item) sentences(numbers []int, most int) []int {
	var indexes []int
	for _, number := range numbers {
		if i, ok := it.sentence(number); ok && !slices.Contains(indexes, i) && len(indexes) < most {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// reasons points at the sentences that say why. Where the built-in reader found
// the clause that does, only that is quoted.
func (it item) reasons(f finding, read reading.Reading) []reading.Pointer {
	numbers, against := slices.Clone(f.Reasons), map[int]string{}
	for _, fault := range f.Faults {
		numbers = append(numbers, fault.Sentence)
		i, points := it.sentence(fault.Sentence)
		if loser := slices.IndexFunc(read.Claim.Rejected, func(name string) bool { return sameName(name, fault.Option) }); points && loser >= 0 {
			against[i] = read.Claim.Rejected[loser]
		}
	}
	clauses := slices.Concat(read.Reasons, read.Suggestions)
	var reasons []reading.Pointer
	for _, i := range it.sentences(numbers, maxReasons) {
		pointer := reading.Pointer{Sentence: i, Against: against[i]}
		if known := slices.IndexFunc(clauses, func(p reading.Pointer) bool { return p.Sentence == i }); known >= 0 {
			pointer.Span = clauses[known].Span
		}
		reasons = append(reasons, pointer)
	}
	return reasons
}

// runs points at some sentences, and makes one passage of those that follow each other.
func (it item) runs(numbers []int) []reading.Pointer {
	var runs []reading.Pointer
	for _, i := range slices.Sorted(slices.Values(it.sentences(numbers, maxPlaced))) {
		s := it.unit.Sentences[i]
		if n := len(runs) - 1; n >= 0 && it.continues(runs[n], s) {
			runs[n].Span.End = s.Span.End
		} else {
			runs = append(runs, reading.Pointer{Sentence: i, Span: s.Span})
		}
	}
	return runs
}

func (it item) continues(run reading.Pointer, s reading.Sentence) bool {
	if it.unit.Sentences[run.Sentence].Source != s.Source || s.Span.Start < run.Span.End {
		return false
	}
	between := prose.Span{Start: run.Span.End, End: s.Span.Start}.Of(s.Source.Doc().Text)
	return strings.TrimSpace(between) == "" && strings.Count(between, "\n") < 2
}

func (it item) overlaps(p reading.Pointer, others []reading.Pointer) bool {
	return p.Sentence >= 0 && slices.ContainsFunc(others, func(other reading.Pointer) bool {
		return it.unit.Sentences[other.Sentence].Source == it.unit.Sentences[p.Sentence].Source && other.Span.Overlaps(p.Span)
	})
}

// mention returns a name if the item has it word for word, so that it can cite the decision.
func (it item) mention(name string) string {
	if slices.ContainsFunc(it.shown, func(i int) bool { return strings.Contains(it.unit.Sentences[i].Text, name) }) {
		return name
	}
	return ""
}
