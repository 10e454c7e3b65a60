// Package consult puts units to a language model, and makes readings of its replies.
// It does no I/O.
//
// A reply is untrusted. It can point at sentences and name options in the source's
// words, so the worst that it can do is a wrong row of true quotes.
package consult

import (
	"cmp"
	_ "embed"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/internal/project/config"
)

var (
	//go:embed instructions.txt
	instructions string
	// schema keeps to what every API accepts: all properties required, and no bounds.
	//
	//go:embed schema.json
	schema []byte
)

// Planner plans the calls to a model for one repository. The zero value has no records.
type Planner struct {
	Sensitivity config.Sensitivity
	Index       *RecordIndex
	// FollowUp makes a follow-up of a quote, unless the record cannot take one from it.
	FollowUp func(record adr.Ref, trigger adr.Trigger, said adr.Quote) (adr.Candidate, bool)
}

// Call is one question, and what its numbers stand for.
type Call struct {
	Question reading.Question
	// Result holds the units that it asks about.
	Result *reading.Result

	Planner
	items   []item
	records []adr.Record
	score   int // the built-in reader's best, of all its items
}

// What one call may hold. With the instructions, the records and the reply, that
// fits a context of 4,000 tokens at three bytes to a token.
const (
	maxText  = 5400
	maxItems = 10
)

// Calls returns the questions about some results, the most promising first. A
// change has one to itself, and a document's items share them.
func (p Planner) Calls(results ...*reading.Result) []*Call {
	var calls []*Call
	for _, result := range results {
		var items []item
		size := 0
		for _, u := range result.Units {
			it := newItem(u)
			if len(items) == maxItems || len(items) > 0 && size+it.size() > maxText {
				calls, items, size = append(calls, p.call(result, items)), nil, 0
			}
			items, size = append(items, it), size+it.size()
		}
		if len(items) > 0 {
			calls = append(calls, p.call(result, items))
		}
	}
	slices.SortStableFunc(calls, func(a, b *Call) int { return cmp.Compare(b.score, a.score) })
	return calls
}

func (p Planner) call(result *reading.Result, items []item) *Call {
	call := &Call{Planner: p, Result: result, items: items}
	var texts []string
	first := 1
	for i := range items {
		items[i].first, first = first, first+len(items[i].shown)
		call.score, texts = max(call.score, items[i].unit.Readings[0].Score), append(texts, items[i].words())
	}
	call.records = p.Index.nearest(texts)
	call.Question = reading.Question{Instructions: instructions, Text: call.text(), Schema: schema}
	return call
}

// Units returns what the call asks about.
func (c *Call) Units() []*reading.Unit {
	units := make([]*reading.Unit, len(c.items))
	for i, it := range c.items {
		units[i] = it.unit
	}
	return units
}
