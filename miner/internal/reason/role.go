package reason

import (
	"fmt"
	"slices"

	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/passage"
)

// This file describes each sentence of a description to the models that say what
// role it plays, and whether it leans on the sentence before it. The names of its
// features are in the weights, so changing one means running `make train`.

// Described is one sentence, as those models see it.
type Described struct {
	Span             prose.Span
	ForRole, ForLink learn.Features
}

// Describe describes each sentence of a description.
func (t Topic) Describe(text string, sentences []passage.Sentence) []Described {
	return t.describeAll(text, t.readAll(text, sentences))
}

// outline is what is known of every sentence of a text, worked out once.
type outline struct {
	all    []analysis
	terms  [][]string
	traits [][]string
	// firstDone is the first sentence that says what was done, or -1.
	firstDone int
}

func (t Topic) describeAll(text string, all []analysis) []Described {
	o := outline{all: all}
	for _, r := range all {
		o.terms, o.traits = append(o.terms, learn.Terms(nil, r.Text)), append(o.traits, t.traits(text, r, all[0].Heading))
	}
	o.firstDone = slices.IndexFunc(o.traits, func(traits []string) bool {
		return slices.Contains(traits, saysWhatWasDone) && !slices.Contains(traits, isASquashedTitle)
	})
	described := make([]Described, len(all))
	for i, r := range all {
		described[i] = Described{Span: r.Span, ForRole: o.forRole(i), ForLink: o.forLink(i)}
		stems := words.Parts(r.Text)
		for _, f := range []*learn.Features{&described[i].ForRole, &described[i].ForLink} {
			f.Share("it repeats the choice", words.Shared(stems, t.all), len(stems))
			f.Share("it covers the choice", words.Shared(stems, t.all), len(t.all))
		}
	}
	return described
}

// lastPlace is the position from which all later sentences count as one.
const lastPlace = 5

func (o outline) forRole(i int) learn.Features {
	r, terms, stage := o.all[i], o.terms[i], o.stage(i)
	f := o.ownFeatures(i)
	f.AddPhrases("sentence", terms)
	f.AddWords("heading", learn.Terms(nil, r.Heading))
	f.Note("it stands under "+r.Section.String(), true)
	f.Note(fmt.Sprintf("it is sentence %d", min(i, lastPlace)), true)
	f.Note("it is in the first paragraph", r.Paragraph == o.all[0].Paragraph)
	f.Note("it is in the last paragraph", r.Paragraph == o.all[len(o.all)-1].Paragraph)
	f.Share("how far into the text it is", i, len(o.all))
	f.Share("how much of it is code", learn.Occurrences(terms, learn.Code), len(terms))
	f.Count("the sentences", len(o.all))

	f.Note("it comes "+stage, true)
	f.AddWords("traits "+stage, o.traits[i])
	if !r.Listed {
		f.AddWords("sentence "+stage, terms)
	}
	if first := paragraphStart(o.all, i); first < i {
		f.AddWords("traits of its paragraph", slices.Concat(o.traits[first:i]...))
		f.AddWords("its paragraph", slices.Concat(o.terms[first:i]...))
	} else if i > 0 {
		f.AddWords("traits of the paragraph before", o.traits[i-1])
	}
	if lead := leadInOf(o.all, i); lead >= 0 {
		f.AddWords("lead-in", o.terms[lead])
	}
	if i+1 < len(o.all) {
		f.AddWords("next opening", opening(o.terms[i+1], 1))
		if o.all[i+1].Paragraph == r.Paragraph {
			f.AddWords("traits of the next", o.traits[i+1])
		}
	}
	return f
}

func (o outline) forLink(i int) learn.Features {
	const openingWords = 5
	f := o.ownFeatures(i)
	f.AddWords("sentence", o.terms[i])
	f.AddPhrases("first words", opening(o.terms[i], openingWords))
	f.Note("it opens the text", i == 0)
	f.Note("it follows a lead-in", i > 0 && o.all[i-1].leadsIn())
	return f
}

// ownFeatures are those that both models see.
func (o outline) ownFeatures(i int) learn.Features {
	var f learn.Features
	for _, trait := range o.traits[i] {
		f.Note(trait, true)
	}
	f.AddWords("opening", opening(o.terms[i], 1))
	f.Count("its words", len(o.terms[i]))
	f.Note("it opens a paragraph", paragraphStart(o.all, i) == i)
	f.Note("its list has a lead-in", leadInOf(o.all, i) >= 0)
	return f
}

func opening(terms []string, n int) []string { return terms[:min(len(terms), n)] }

// stage says where a sentence stands in the story of the change.
func (o outline) stage(i int) string {
	switch {
	case o.firstDone < 0:
		return "with nothing done"
	case i <= o.firstDone:
		return "before what was done"
	}
	return "after what was done"
}

// paragraphStart returns the index of the first sentence of a sentence's paragraph.
func paragraphStart(all []analysis, i int) int {
	for i > 0 && all[i-1].Paragraph == all[i].Paragraph {
		i--
	}
	return i
}
