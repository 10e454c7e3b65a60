package notes

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// tagLine matches a line that is only a tag, as some tools write a heading.
var tagLine = lazy.Regexp(`(?m)^<(/?)([a-z][a-z_-]*)>[ \t\r]*$`)

// tagged divides blocks into the sections that tags such as <decisions_made> enclose,
// and the rest, less the tags and what is still open. A section ends at the next tag of
// any kind.
func (r *reader) tagged(blocks []*prose.Block) (found []section, rest []*prose.Block) {
	if !strings.Contains(r.text, "\n<") {
		return nil, blocks
	}
	tags := tagLine().FindAllStringSubmatchIndex(r.text, maxItems)
	from := 0
	for i, at := range tags {
		if at[0] < from || r.source.Doc().Hides(prose.Span{Start: at[0], End: at[1]}) {
			continue
		}
		rest = append(rest, r.clip(blocks, prose.Span{Start: from, End: at[0]})...)
		from = at[1]
		name := strings.NewReplacer("_", " ", "-", " ").Replace(r.text[at[4]:at[5]])
		opens := at[2] == at[3] && i < len(tags)-1
		switch {
		case opens && listsDecisions(name):
			found = append(found, section{blocks: r.clip(blocks, prose.Span{Start: at[1], End: tags[i+1][0]})})
			from = tags[i+1][0]
		case opens && isOpen(name):
			from = tags[i+1][0]
		}
	}
	return found, append(rest, r.clip(blocks, prose.Span{Start: from, End: len(r.text)})...)
}

// clip returns what stands of some blocks within a span. Markdown takes a tag
// for a line of the paragraph or the bullet that it touches.
func (r *reader) clip(blocks []*prose.Block, within prose.Span) []*prose.Block {
	var kept []*prose.Block
	for _, b := range blocks {
		if within.Contains(b.Span) {
			kept = append(kept, b)
			continue
		}
		if !within.Overlaps(b.Span) {
			continue
		}
		part := *b
		part.Span = prose.Span{Start: max(b.Span.Start, within.Start), End: min(b.Span.End, within.End)}.Trim(r.text)
		part.Children = r.clip(b.Children, within)
		// A table's columns mean nothing without its header.
		if !part.Span.Empty() && (b.Kind != prose.Table || within.Start <= b.Span.Start && len(part.Children) > 0) {
			kept = append(kept, &part)
		}
	}
	return kept
}
