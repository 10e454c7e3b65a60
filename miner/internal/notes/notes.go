// Package notes mines documents: handoffs, design notes, agent files, files of
// rules, PRDs and changelogs.
//
// A document is cut into items, whatever their shape. Learned weights judge each,
// and those that rank high are read for their statement, choice and reasons.
package notes

import (
	"fmt"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/internal/project/config"
	"adrbot/internal/text/prose"
	"adrbot/miner/internal/layout"
	"adrbot/miner/internal/passage"
)

var tiers = map[layout.Kind]adr.Tier{
	layout.Handoff: adr.TierS, layout.Design: adr.TierS, layout.Agent: adr.TierS,
	layout.PRD: adr.TierA, layout.Changelog: adr.TierC, layout.Rules: adr.TierD,
}

// Options say how to read a document.
type Options struct {
	Kind        layout.Kind
	Sensitivity config.Sensitivity
	// Everything makes a unit of each item, however low it ranks.
	Everything bool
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
	context    []passage.Sentence // what the document says was true for all its items

	Options

	itemsRead int
	result    reading.Result
}

// maxItems bounds the work done on one document.
const maxItems = 2000

// full counts one more item, and reports whether it is too many.
func (r *reader) full() bool {
	r.itemsRead++
	if r.itemsRead == maxItems+1 {
		r.result.Extras.Warnings = append(r.result.Extras.Warnings, fmt.Sprintf("%s: only its first %d items were read", r.source.Origin().Name(), maxItems))
	}
	return r.itemsRead > maxItems
}

// Read cuts a document into units and reads them. The only error is a *prose.LimitError.
func Read(origin adr.Origin, text string, o Options) (reading.Result, error) {
	r, err := newReader(o.Kind, origin, text)
	if err != nil {
		return reading.Result{}, err
	}
	r.Options = o
	if o.Kind == layout.Changelog {
		r.changelog()
		return r.result, nil
	}
	for _, it := range r.cut() {
		name := fmt.Sprintf("%s:%d", origin.Name(), r.source.Doc().Line(it.whole.Start))
		failed := reading.Guarded(name, func() reading.Result {
			r.judge(it)
			return reading.Result{}
		})
		r.result.Failures = append(r.result.Failures, failed.Failures...)
	}
	if o.Kind == layout.PRD {
		r.rationale()
	}
	return r.result, nil
}

func newReader(kind layout.Kind, origin adr.Origin, text string) (*reader, error) {
	origin.Tier = tiers[kind]
	source, err := adr.NewSource(origin, text)
	if err != nil {
		return nil, err
	}
	doc := source.Doc()
	r := &reader{Options: Options{Kind: kind}, source: source, text: text, passages: passage.Reader{Doc: doc}, dates: headingDates(doc)}
	if kind == layout.Handoff || kind == layout.Design || kind == layout.PRD {
		r.date = ownDate(doc)
	}
	if kind == layout.Handoff {
		r.findContext(doc.Blocks)
	} else {
		r.findMarkerBlocks()
	}
	return r, nil
}

// Listed returns the decisions that a pull request's description lists under a
// heading of their own, and spells out: each names what lost, and says why.
func Listed(source *adr.Source, passages passage.Reader, sensitivity config.Sensitivity) []*reading.Unit {
	r := &reader{Options: Options{Kind: layout.Handoff, Sensitivity: sensitivity}, source: source, text: source.Doc().Text, passages: passages, date: source.Origin().Date}
	sections, _ := r.split(source.Doc().Blocks, listsDecisions)
	var units []*reading.Unit
	for _, whole := range r.offered(sections) {
		for _, it := range whole.read(r.text) {
			if it.spelledOut(false) && !r.full() {
				read, features := r.verdict(it)
				units = append(units, r.unit(it, read, features))
			}
		}
	}
	return units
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
