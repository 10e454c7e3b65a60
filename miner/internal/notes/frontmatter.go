package notes

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/miner/internal/passage"
)

var (
	decisionsKey = lazy.Regexp(`(?i)^(?:key[-_ ])?decisions(?:[-_ ]made)?:\s*$`)
	mappingKey   = lazy.Regexp(`^([a-z][a-z_-]*):(?:\s+|$)`)
)

// frontMatterItems reads a list of decisions from the YAML at the top: each is a
// line of text, or a mapping with keys such as "decision" and "rationale". It
// goes by lines, since a quote needs the offsets that a parser would lose.
func (r *reader) frontMatterItems() []item {
	blocks := r.source.Doc().Blocks
	if len(blocks) == 0 || blocks[0].Kind != prose.FrontMatter {
		return nil
	}
	var items []item
	inList, depth, at := false, -1, blocks[0].Span.Start
	for line := range strings.Lines(blocks[0].Span.Of(r.text)) {
		at += len(line)
		bare := strings.TrimLeft(line, " ")
		indent := len(line) - len(bare)
		entry, listed := strings.CutPrefix(bare, "- ")
		span := prose.Span{Start: at - len(entry), End: at}.Trim(r.text)
		switch {
		case span.Empty():
		case indent == 0 && !listed:
			inList, depth = decisionsKey().MatchString(line), -1
		case inList && listed && (depth < 0 || indent <= depth):
			depth = indent
			items = append(items, item{whole: span, shape: bulletItem})
			r.addEntry(&items[len(items)-1], span, true)
		case inList && depth >= 0 && !listed:
			r.addEntry(&items[len(items)-1], span, false)
		}
	}
	return items
}

// addEntry adds one line of YAML to an item. Of a mapping, only the keys that
// name a part of a decision count.
func (r *reader) addEntry(it *item, line prose.Span, isFirstLine bool) {
	section := passage.Unlabelled
	if key := mappingKey().FindStringSubmatch(line.Of(r.text)); key != nil {
		line.Start += len(key[0])
		name := strings.ReplaceAll(key[1], "_", " ")
		section = passage.SectionOf(name)
		if decisionColumns[name] {
			section = passage.Decision
		}
		if section == passage.Unlabelled || section == passage.Aside {
			return
		}
	} else if !isFirstLine {
		return
	}
	it.whole.End = line.End
	if value := line.Of(r.text); len(value) > 1 && strings.ContainsRune(`"'`, rune(value[0])) && value[len(value)-1] == value[0] {
		line = prose.Span{Start: line.Start + 1, End: line.End - 1}
	}
	it.sentences = append(it.sentences, renumbered(r.passages.ReadSpan(line, section), it.sentences)...)
}
