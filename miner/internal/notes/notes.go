// Package notes mines documents: handoffs, design notes, agent files, files of
// rules, PRDs and changelogs.
//
// A document is cut into items, whatever their shape. Each item is read for its
// statement, fork and reasons, and signals then decide whether it passes.
package notes

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/prose"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/layout"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/tech"
	"adrbot/miner/internal/words"
)

var tiers = map[layout.Kind]adr.Tier{
	layout.Handoff: adr.TierS, layout.Design: adr.TierS, layout.Agent: adr.TierS,
	layout.PRD: adr.TierA, layout.Changelog: adr.TierC, layout.Rules: adr.TierD,
}

// reader mines one document.
type reader struct {
	source     *adr.Source
	ruleSource *adr.Source // the same text at tier D, for its marker blocks
	text       string
	passages   passage.Reader
	ownBlock   prose.Span
	date       adr.Date // the document's own
	dates      []dated
	context    []prose.Span // what the document says was true for all its items

	argues    bool // its prose may hold decisions, outside any list of them
	instructs bool // a rule in it counts without a reason
	plans     bool // nothing in it is known to have shipped

	itemsRead int
	found     adr.Findings
}

// maxItems bounds the work done on one document.
const maxItems = 2000

// full counts one more item, and reports whether it is too many.
func (r *reader) full() bool {
	if r.itemsRead++; r.itemsRead == maxItems+1 {
		r.found.Warnings = append(r.found.Warnings, fmt.Sprintf("%s: only its first %d items were read", r.source.Origin().Name(), maxItems))
	}
	return r.itemsRead > maxItems
}

// Read mines a document of some kind. The only error is a *prose.LimitError.
func Read(kind layout.Kind, origin adr.Origin, text string) (adr.Findings, error) {
	origin.Tier = tiers[kind]
	source, err := adr.NewSource(origin, text)
	if err != nil {
		return adr.Findings{}, err
	}
	doc := source.Doc()
	r := &reader{
		source: source, text: text, passages: passage.Reader{Doc: doc}, dates: headingDates(doc),
		argues: kind != layout.Rules, instructs: kind == layout.Agent, plans: kind == layout.PRD,
	}
	if kind == layout.Handoff || kind == layout.Design || kind == layout.PRD {
		r.date = ownDate(doc)
	}
	if kind != layout.Handoff {
		r.findMarkerBlocks()
	}
	switch kind {
	case layout.Handoff:
		r.handoff()
	case layout.Changelog:
		r.changelog()
	case layout.Rules:
		r.ruleFile()
	default:
		r.prose()
	}
	return r.found, nil
}

// Listed returns the decisions that a pull request's description lists under a
// heading of their own. Only those that name what lost and say why, above the level of code, are raised.
func Listed(source *adr.Source, passages passage.Reader) []adr.Candidate {
	r := &reader{source: source, text: source.Doc().Text, passages: passages, date: source.Origin().Date}
	sections, _ := r.split(source.Doc().Blocks, listsDecisions)
	for _, s := range sections {
		r.offered(r.sectionItems(s))
	}
	var raised []adr.Candidate
	for _, c := range r.found.Candidates {
		if options := c.Claim.Chosen + " " + strings.Join(c.Claim.Rejected, " "); len(c.Claim.Rejected) > 0 && c.Score > offeredBar+1 && len(c.Reasons) > 0 && tech.Symbol(options) == "" {
			raised = append(raised, c)
		}
	}
	return raised
}

func (r *reader) findMarkerBlocks() {
	r.passages.Skip = passage.Managed(r.source.Doc())
	r.ruleSource = r.source.AsRules()
	for _, block := range r.passages.Skip {
		if opener, _, _ := strings.Cut(block.Of(r.text), "-->"); strings.Contains(opener, "decisions-") {
			r.ownBlock = block
		}
	}
}

func (r *reader) handoff() {
	blocks := r.source.Doc().Blocks
	r.findContext(blocks)
	tagged, rest := r.tagged(blocks)
	sections, rest := r.split(rest, listsDecisions)
	for _, s := range slices.Concat(tagged, sections, r.sublists(rest)) {
		r.offered(r.sectionItems(s))
	}
	if len(r.found.Candidates)+len(r.found.Dropped) == 0 {
		r.offered(r.frontMatterItems())
	}
	// Elsewhere, only what is labelled a decision is one.
	for _, it := range r.items(section{blocks: withoutHeadings(rest)}) {
		if it.has(passage.Decision) && strings.Contains(words.Lower(it.whole.Of(r.text)), "decision") {
			r.offered([]item{it})
		}
	}
}

// sublists returns the lists that stand under a bullet such as "Decisions:".
func (r *reader) sublists(blocks []*prose.Block) []section {
	var found []section
	for _, b := range blocks {
		for _, bullet := range b.Children {
			if parts := bullet.Children; b.Kind == prose.List && len(parts) == 2 && parts[1].Kind == prose.List && r.level(parts[0]) > 0 {
				if label := parts[0].Span.Of(r.text); listsDecisions(label) && r.field(parts[0]) == passage.Unlabelled {
					found = append(found, section{clean(r.text, parts[0].Span), parts[1:]})
				}
			}
		}
	}
	return found
}

func withoutHeadings(blocks []*prose.Block) []*prose.Block {
	var kept []*prose.Block
	for _, b := range blocks {
		if b.Kind == prose.Heading {
			b = &prose.Block{Kind: prose.Rule, Span: b.Span, Lines: b.Lines}
		}
		kept = append(kept, b)
	}
	return kept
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
			r.context = []prose.Span{{Start: said[0].Span.Start, End: said[len(said)-1].Span.End}}
		}
		return
	}
}

func (r *reader) prose() {
	sections, rest := r.split(r.source.Doc().Blocks, listsDecisions)
	for _, s := range sections {
		if len(s.blocks) > 0 && r.passages.Skips(s.blocks[0].Span) {
			r.rules(s)
		} else {
			r.offered(r.sectionItems(s))
		}
	}
	r.rules(section{blocks: rest})
	if r.plans {
		r.rationale()
	}
}

// ruleFile reads a file of tier D. Of a README, only the conventions count.
func (r *reader) ruleFile() {
	wanted := statesConventions
	readme := strings.Contains(words.Lower(r.source.Origin().Path), "readme")
	if !readme {
		wanted = func(string) bool { return false }
	}
	sections, rest := r.split(r.source.Doc().Blocks, wanted)
	if !readme {
		sections = []section{{blocks: rest}}
	}
	for _, s := range sections {
		r.rules(s)
	}
}

// offered puts items that their source calls decisions through the gates.
func (r *reader) offered(items []item) {
	for _, whole := range items {
		if r.passages.Skips(whole.whole) || r.source.Doc().Hides(whole.name) || r.full() {
			continue
		}
		for _, it := range whole.read(r.text) {
			if unsettled(it) != "" {
				continue
			}
			fired, score, note := weigh(it, offeredSignals)
			if len(it.sorted.Context) == 0 {
				it.sorted.Context = r.context
			}
			c := r.candidate(r.source, it, fired, score)
			if score >= offeredBar {
				r.add(c, planned(it) != "")
				continue
			}
			if note == "" {
				note = "no alternative, and no sign of a choice"
			}
			r.found.Dropped = append(r.found.Dropped, adr.Dropped{Candidate: c, Class: adr.BelowBar, Note: note})
		}
	}
}

func (r *reader) add(c adr.Candidate, planned bool) {
	if !planned && !r.plans {
		r.found.Candidates = append(r.found.Candidates, c)
		return
	}
	c.Signals = append(c.Signals, adr.Signal{Rule: "a-plan", Evidence: c.Primary.Excerpt})
	r.found.Dropped = append(r.found.Dropped, adr.Dropped{Candidate: c, Class: adr.Unshipped, Note: "a plan, with no proof yet that it shipped"})
}

func (r *reader) candidate(source *adr.Source, it item, fired []adr.Signal, score int) adr.Candidate {
	c := adr.Candidate{Kind: adr.Decision, Title: it.title(r.text), Claim: it.fork.Claim(), Signals: fired, Score: score}
	it.sorted.Fill(&c, source)
	discount(&c, source.Origin().Path)
	if source.Origin().Tier != adr.TierS {
		c.Detail = nil
	}
	r.place(&c, source, it)
	return c
}

// MaxExcerpt is the length of the words that identify an item.
const MaxExcerpt = 200

// place cites and dates a candidate.
func (r *reader) place(c *adr.Candidate, source *adr.Source, it item) {
	excerpt := words.Shorten(fork.Bare(it.lead.Of(r.text)), MaxExcerpt)
	c.Primary = source.Cite(it.heading, it.whole, prose.Span{Start: it.lead.Start, End: it.lead.Start + len(excerpt)})
	for _, date := range []adr.Date{it.date, r.dateAt(it.whole.Start), r.date} {
		if date != "" {
			c.Date = date
			return
		}
	}
	c.Date = source.Origin().Date
	c.Approximate = c.Date != ""
}

func (r *reader) dateAt(offset int) adr.Date {
	if i := sort.Search(len(r.dates), func(i int) bool { return r.dates[i].start > offset }); i > 0 {
		return r.dates[i-1].date
	}
	return ""
}
