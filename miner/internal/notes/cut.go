package notes

import (
	"slices"
	"strings"

	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/layout"
	"adrbot/miner/internal/passage"
)

// cut returns every item of the document: those that it calls decisions, and
// each other paragraph, bullet and row.
func (r *reader) cut() []item {
	blocks := r.source.Doc().Blocks
	if r.Kind == layout.Rules && strings.Contains(words.Lower(r.source.Origin().Path), "readme") {
		// Of a project's README, only the conventions are a source.
		sections, _ := r.split(blocks, statesConventions)
		var items []item
		for _, s := range sections {
			items = append(items, r.unlisted(s)...)
		}
		return items
	}
	if r.Kind == layout.Rules {
		_, decided := r.split(blocks, func(string) bool { return false })
		return r.unlisted(section{blocks: decided})
	}
	tagged, rest := r.tagged(blocks)
	sections, rest := r.split(rest, listsDecisions)
	items := r.offered(slices.Concat(tagged, sections, r.sublists(rest)))
	if len(items) == 0 {
		items = markOffered(r.frontMatterItems())
	}
	listed := len(items)
	for _, it := range r.unlisted(section{blocks: rest}) {
		if !slices.ContainsFunc(items[:listed], func(other item) bool { return other.whole.Overlaps(it.whole) }) {
			items = append(items, it)
		}
	}
	return items
}

// offered returns the items of some lists of decisions.
func (r *reader) offered(sections []section) []item {
	var items []item
	for _, s := range sections {
		if len(s.blocks) > 0 && r.passages.Skips(s.blocks[0].Span) {
			items = append(items, r.unlisted(s)...) // a marker block holds rules, whatever it calls them
		} else {
			items = append(items, markOffered(r.sectionItems(s))...)
		}
	}
	return items
}

func markOffered(items []item) []item {
	for i := range items {
		items[i].offered = true
	}
	return items
}

// unlisted returns the items of text that is no list of decisions, each with
// the headings above it.
func (r *reader) unlisted(s section) []item {
	var items []item
	above := [labelLevel + 1]string{s.heading}
	depth, start := 0, 0
	flush := func(end int) {
		headings := slices.DeleteFunc(slices.Clone(above[:depth+1]), func(h string) bool { return h == "" })
		below := s.blocks[start:end]
		if start > 0 && r.headsOneChoice(s.blocks[start-1], below) {
			it := r.subsection(above[depth], s.blocks[start-1], below)
			it.headings = headings
			items = append(items, it)
		} else {
			items = append(items, r.under(headings, below)...)
		}
		start = end + 1
	}
	for i, b := range s.blocks {
		level := r.level(b)
		isLabel := level == labelLevel && r.field(b) == passage.Unlabelled && isTopic(clean(r.text, b.Span))
		if b.Kind == prose.Heading || isLabel {
			flush(i)
			clear(above[level:])
			above[level], depth = words.Clean(b.Span.Of(r.text)), level
		}
	}
	flush(len(s.blocks))
	return items
}

// headsOneChoice reports whether a sub-heading is itself a choice or a rule, such
// as "Never push to main", which the few blocks below it only explain.
func (r *reader) headsOneChoice(heading *prose.Block, below []*prose.Block) bool {
	const mostLines = 12
	if heading.Kind != prose.Heading || heading.Level == 1 || len(below) == 0 || r.passages.Skips(heading.Span) {
		return false
	}
	name, doc := clean(r.text, heading.Span), r.source.Doc()
	short := doc.Line(below[len(below)-1].Span.End-1)-doc.Line(heading.Span.Start) <= mostLines
	if !short || refuses(name) {
		return false
	}
	stated := choice.Read(name)
	isRule := strictOpenings[words.First(name)] && words.Count(name) > 2
	return stated.TwoSided() || stated.Form == choice.FormUse || isRule
}

var strictOpenings = words.NewSet("never always prefer")

// under returns the items of some blocks that stand under the same headings.
func (r *reader) under(headings []string, blocks []*prose.Block) []item {
	heading := ""
	if len(headings) > 0 {
		heading = headings[len(headings)-1]
	}
	// What lost elsewhere is no decision of its own, and may not say what won.
	if passage.SectionOf(heading) == passage.Alternatives && !refuses(heading) {
		return nil
	}
	var items []item
	if r.Kind == layout.Design || r.Kind == layout.PRD {
		blocks = slices.DeleteFunc(slices.Clone(blocks), func(b *prose.Block) bool { return r.policy(heading, b) })
	}
	for _, it := range r.items(section{heading, blocks}) {
		it.headings = headings
		labelled := it.shape != tableRow && it.has(passage.Decision) && strings.Contains(words.Lower(it.whole.Of(r.text)), "decision")
		it.offered = r.Kind != layout.Rules && !it.managed && (labelled || it.decisionColumn)
		items = append(items, it)
	}
	return items
}

// sublists returns the lists that stand under a bullet such as "Decisions:".
func (r *reader) sublists(blocks []*prose.Block) []section {
	var found []section
	for _, b := range blocks {
		for _, bullet := range b.Children {
			parts := bullet.Children
			hasSublist := b.Kind == prose.List && len(parts) == 2 && parts[1].Kind == prose.List
			if !hasSublist || r.level(parts[0]) == 0 {
				continue
			}
			if listsDecisions(parts[0].Span.Of(r.text)) && r.field(parts[0]) == passage.Unlabelled {
				found = append(found, section{clean(r.text, parts[0].Span), parts[1:]})
			}
		}
	}
	return found
}

// sectionItems returns the items of a list of decisions. A section that is
// headed "Decision" and opens with prose holds just one.
func (r *reader) sectionItems(s section) []item {
	if passage.SectionOf(s.heading) == passage.Decision && len(s.blocks) > 0 && s.blocks[0].Kind == prose.Paragraph {
		return []item{r.itemOf(s.heading, s.blocks)}
	}
	return r.items(s)
}

// findContext takes the first paragraph under the document's own "Context" heading.
func (r *reader) findContext(blocks []*prose.Block) {
	for i, b := range blocks[:max(len(blocks)-1, 0)] {
		if b.Kind != prose.Heading || b.Level > 2 || r.field(b) != passage.Background || blocks[i+1].Kind != prose.Paragraph {
			continue
		}
		if said := r.passages.Read(blocks[i+1 : i+2]); len(said) > 0 && said[0].Paragraph == said[len(said)-1].Paragraph {
			r.context = said
		}
		return
	}
}
