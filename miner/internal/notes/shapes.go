package notes

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/tech"
)

// section is a heading and the blocks below it, sub-sections included.
type section struct {
	heading string
	blocks  []*prose.Block
}

var (
	decisionsHeading = lazy.Regexp(`\bdecisions?\b|\bdecided\b|\b(?:design|technical|technology|architectur\w+|key|implementation) choices\b|^choices(?: made)?$|\bwe (?:chose|agreed|settled)\b|^agreed$|\bdécisions|entscheidungen|decisi[oó]nes|decisões|решения|决策|決定`)
	undecided        = lazy.Regexp(`\b(?:open|pending|needed|needs?|needing|requir\w+|outstanding|unresolved|undecided|deferred|upcoming|awaiting|` +
		`still|future|proposed|remaining|not|no|questions?|tree|matrix|points?|criteria|making|template|records?|to (?:make|be|take|decide|revisit)|for (?:you|the))\b`)
	closed = lazy.Regexp(`\([^)]*\)|\b(?:do not|don't|not to) .*`)
)

// listsDecisions reports whether a heading says that decisions were made.
func listsDecisions(heading string) bool {
	label := strings.ToLower(words.Clean(heading))
	if words.Count(label) > 9 || !decisionsHeading().MatchString(label) {
		return false
	}
	isMarkedOpen := strings.Contains(label, "(open") || strings.Contains(label, "(pending")
	return !isMarkedOpen && !undecided().MatchString(closed().ReplaceAllString(label, ""))
}

// numberedDecision matches the heading of one decision, as against that of a list.
var numberedDecision = lazy.Regexp(`(?i)^decision(?: #?[\w-]{1,6})?(?::| [—–-]) \S`)

// labelLevel ranks a line in bold below every real heading.
const labelLevel = 7

// level returns the level of a heading, or of a line that serves as one; else 0.
func (r *reader) level(b *prose.Block) int {
	if b.Kind == prose.Heading {
		return b.Level
	}
	text := b.Span.Of(r.text)
	bold := strings.HasPrefix(text, "**") && strings.HasSuffix(strings.TrimSuffix(text, ":"), "**")
	isLabel := b.Kind == prose.Paragraph && (bold || strings.HasSuffix(text, ":"))
	if isLabel && words.Count(text) <= 5 && !strings.Contains(text, "\n") {
		return labelLevel
	}
	return 0
}

// split divides blocks into the sections whose heading is wanted, and the rest.
func (r *reader) split(blocks []*prose.Block, wanted func(heading string) bool) (found []section, rest []*prose.Block) {
	for i := 0; i < len(blocks); i++ {
		level, heading := r.level(blocks[i]), blocks[i].Span.Of(r.text)
		if level == 0 {
			rest = append(rest, blocks[i])
			continue
		}
		end := i + 1
		for end < len(blocks) && (r.level(blocks[end]) == 0 || r.level(blocks[end]) > level) {
			end++
		}
		// A document's title may speak of decisions without being a list of them.
		title := level == 1 && slices.ContainsFunc(blocks[i+1:end], func(b *prose.Block) bool { return b.Kind == prose.Heading }) && words.Count(heading) > 3
		switch {
		case level < labelLevel && level > 1 && isOpen(heading):
		case !wanted(heading) || title || level == labelLevel && passage.SectionOf(heading) == passage.Decision:
			rest = append(rest, blocks[i])
			continue
		case numberedDecision().MatchString(words.Clean(heading)):
			found = append(found, section{"", blocks[i:end]})
		default:
			found = append(found, section{words.Clean(heading), blocks[i+1 : end]})
		}
		i = end - 1
	}
	return found, rest
}

var openHeading = lazy.Regexp(`^(?:open|unresolved|outstanding|pending|undecided)\b|^questions?\b|\bdiscretion\b|^deferred\b|^(?:next (?:steps?|actions?)|to-?dos?|blockers?|remaining work)$`)

var awaited = lazy.Regexp(`\b(?:open|pending|needed|required|outstanding|unresolved|upcoming|awaiting|future|proposed|remaining|to (?:make|be|take|decide|revisit)|for you)\b`)

// isOpen reports whether a heading lists what is still to be decided or done.
func isOpen(heading string) bool {
	label := passage.Label(heading)
	return openHeading().MatchString(label) || strings.Contains(label, "decision") && awaited().MatchString(label)
}

// items finds the items of a section, whatever their shape.
func (r *reader) items(s section) []item {
	var items []item
	for i := 0; i < len(s.blocks); {
		b, end := s.blocks[i], i+1
		switch b.Kind {
		case prose.Heading:
			for end < len(s.blocks) && (s.blocks[end].Kind != prose.Heading || s.blocks[end].Level > b.Level) {
				end++
			}
			items = append(items, r.headed(s.heading, b, s.blocks[i+1:end])...)
		case prose.List:
			items = append(items, r.bullets(s.heading, b)...)
		case prose.Table:
			items = append(items, r.rows(s.heading, b)...)
		case prose.Paragraph:
			for end < len(s.blocks) && r.continues(s.blocks[i:end], s.blocks[end]) {
				end++
			}
			// Rows that a blank line has cut off from their table are no paragraph.
			if !r.leadsIn(b, s.blocks[end:]) && !strings.HasPrefix(b.Span.Of(r.text), "|") {
				items = append(items, r.itemOf(s.heading, s.blocks[i:end]))
			}
		default:
		}
		i = end
	}
	for i := range items {
		items[i].siblings = cmp.Or(items[i].siblings, len(items))
	}
	return items
}

func (r *reader) itemOf(heading string, blocks []*prose.Block) item {
	whole := prose.Span{Start: blocks[0].Span.Start, End: blocks[len(blocks)-1].Span.End}
	it := item{heading: heading, whole: whole, shape: paragraph, managed: r.passages.Skips(whole)}
	if it.managed {
		it.sentences = passage.Reader{Doc: r.passages.Doc}.Read(blocks)
	} else {
		it.sentences = r.passages.Read(blocks)
	}
	// A line in bold above a "Decision" field serves as the item's heading.
	if first := blocks[0]; len(blocks) > 1 && r.isBold(first) && r.field(first) == passage.Unlabelled && it.has(passage.Decision) {
		it.name = first.Span
	}
	return it
}

// field returns the section that a block's first words label, if any.
func (r *reader) field(b *prose.Block) passage.Section {
	text := b.Span.Of(r.text)
	if b.Kind == prose.Heading {
		return passage.SectionOf(text)
	}
	return passage.Labelled(text)
}

// continues reports whether a block belongs to the item that some paragraphs began.
func (r *reader) continues(item []*prose.Block, next *prose.Block) bool {
	switch last := item[len(item)-1]; next.Kind {
	case prose.Paragraph:
		return r.addsField(item, next) || len(item) == 1 && r.isBold(last) && !r.isBold(next)
	case prose.List:
		if last.Kind != prose.Paragraph {
			return false
		}
		isField := r.field(last) != passage.Unlabelled || r.field(next) != passage.Unlabelled
		return isField || r.isBold(last) && !isTopic(clean(r.text, last.Span))
	default:
		return false
	}
}

// addsField reports whether a paragraph is one more field of an item. A second
// "Decision" starts another item.
func (r *reader) addsField(item []*prose.Block, next *prose.Block) bool {
	field := r.field(next)
	if field == passage.Decision {
		return !slices.ContainsFunc(item, func(b *prose.Block) bool { return r.field(b) == field })
	}
	return field != passage.Unlabelled
}

func (r *reader) isBold(b *prose.Block) bool {
	text := strings.TrimRight(b.Span.Of(r.text), ":.")
	return strings.HasPrefix(text, "**") && strings.Index(text[2:], "**") == len(text)-4
}

// leadsIn reports whether a paragraph only introduces the list or table after it.
func (r *reader) leadsIn(b *prose.Block, after []*prose.Block) bool {
	text := b.Span.Of(r.text)
	introduces := len(after) > 0 && after[0].Kind != prose.Paragraph && after[0].Kind != prose.Rule && after[0].Lines.Start-b.Lines.End < 4
	if !introduces || r.field(b) != passage.Unlabelled {
		return false
	}
	return strings.HasSuffix(text, ":") || r.isBold(b) || decisionsHeading().MatchString(words.Lower(text))
}

// bullets makes an item of each bullet, with its sub-bullets. A bullet that is a
// labelled field, such as "Why:", belongs to the one before it.
func (r *reader) bullets(heading string, list *prose.Block) []item {
	var items []item
	for _, bullet := range list.Children {
		if len(bullet.Children) == 0 || strings.HasPrefix(bullet.Span.Of(r.text), "[ ]") {
			continue
		}
		it := r.itemOf(heading, bullet.Children)
		it.shape = bulletItem
		first := bullet.Children[0]
		switch n := len(items); {
		case n > 0 && items[n-1].takesField(r.field(first)):
			items[n-1].sentences = append(items[n-1].sentences, renumbered(it.sentences, items[n-1].sentences)...)
			items[n-1].whole.End = it.whole.End
		case len(bullet.Children) == 2 && bullet.Children[1].Kind == prose.List && r.groups(clean(r.text, first.Span), bullet.Children[1:]):
			items = append(items, r.bullets(heading, bullet.Children[1])...)
		default:
			items = append(items, it)
		}
	}
	return items
}

// takesField reports whether a labelled bullet belongs to the item before it. A
// "Decision" does only if that item has a context and no decision yet.
func (it item) takesField(field passage.Section) bool {
	if field == passage.Decision {
		return !it.has(passage.Decision) && it.has(passage.Background)
	}
	return field != passage.Unlabelled
}

func (it item) has(section passage.Section) bool {
	return slices.ContainsFunc(it.sentences, func(s passage.Sentence) bool { return s.Section == section })
}

// renumbered keeps sentences out of the paragraphs of those that they will follow.
func renumbered(sentences, earlier []passage.Sentence) []passage.Sentence {
	if n := len(earlier); n > 0 {
		for i := range sentences {
			sentences[i].Paragraph += earlier[n-1].Paragraph
		}
	}
	return sentences
}

// groups reports whether a label only gathers the separate decisions below it.
func (r *reader) groups(label string, below []*prose.Block) bool {
	namesGroup := isTopic(label) || isArea(label) || listsDecisions(label) || datePattern().FindString(label) != ""
	if !namesGroup || numberedDecision().MatchString(label) {
		return false
	}
	fielded := item{sentences: r.passages.Read(below)}
	if len(below) == 0 || fielded.has(passage.Decision) && below[0].Kind != prose.Heading {
		return false
	}
	first := below[0]
	return first.Kind != prose.Paragraph && r.field(first) == passage.Unlabelled && (first.Kind != prose.List || !slices.ContainsFunc(first.Children, func(b *prose.Block) bool { return r.field(b) != passage.Unlabelled }))
}

// isArea reports whether a label is a word or two for a part of the project,
// even if it names a technology.
func isArea(label string) bool {
	if words.Count(label) > 2 || choice.WithoutOrdinal(label) != label {
		return false
	}
	return stance.Find(label) == "" && !choice.States(label) && len(tech.In(label)) < words.Count(label)
}

// headed reads a sub-heading: one decision, or a group of them.
func (r *reader) headed(heading string, b *prose.Block, below []*prose.Block) []item {
	name := b.Span.Of(r.text)
	switch {
	case isOpen(name) || passage.Unfilled(name) || r.field(b) == passage.Aside:
		return nil
	case decisionsHeading().MatchString(words.Lower(name)) && !listsDecisions(name) && words.Count(name) <= 4:
		return nil
	case refuses(name) && r.groups(words.Clean(name), below):
		return r.items(section{words.Clean(name), below})
	case r.groups(words.Clean(name), below):
		items := r.items(section{heading, below})
		if topic := clean(r.text, b.Span); isTopic(topic) && !listsDecisions(topic) && !strings.ContainsAny(topic, "0123456789") {
			for i := range items {
				items[i].group = cmp.Or(items[i].group, topic)
			}
		}
		return items
	}
	return []item{r.subsection(heading, b, below)}
}

// subsection makes one item of a sub-heading and the blocks below it.
func (r *reader) subsection(heading string, b *prose.Block, below []*prose.Block) item {
	name := b.Span.Of(r.text)
	it := r.itemOf(heading, append([]*prose.Block{b}, below...))
	it.name, it.shape, it.sentences = b.Span, subsection, r.passages.Read(below)
	if label := numberedDecision().FindString(name); label != "" {
		it.name.Start += strings.LastIndexByte(label, ' ') + 1
	}
	return it
}
