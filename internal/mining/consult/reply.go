package consult

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/internal/project/config"
)

// finding is what a model says of one item. See schema.json.
type finding struct {
	Item                    int
	Verdict                 verdict
	Title, Chosen, Guess    string
	Rejected                []string
	Reasons, Context, Costs []int
	Faults                  []struct {
		Option   string
		Sentence int
	}
	Record, Evidence int
	Relation         string
}

// verdict is a model's answer to whether an item is a decision.
type verdict string

const (
	isDecision verdict = "decision"
	isPossible verdict = "possible"
	isNone     verdict = "none"
)

// The relations of an item to a record, besides those of [adr.Triggers].
const (
	repeatsRecord  = "repeats"
	reversesRecord = "reverses"
)

// maxDecisions is how many decisions one item may hold.
const maxDecisions = 3

// Take replaces the readings of the call's units with the model's. If the reply is
// not what was asked for, it changes nothing, and the error is a clause that says so.
func (c *Call) Take(reply, model string) error {
	findings, err := c.decode(reply)
	if err != nil {
		return err
	}
	for n, it := range c.items {
		var readings []reading.Reading
		for _, f := range findings {
			if f.Item != n+1 {
				continue
			}
			c.followUp(it, f)
			level := c.level(it, f)
			if level == reading.Neither || len(readings) == maxDecisions {
				continue
			}
			read := c.read(it, f, len(readings) == 0)
			read.Reader, read.ByModel, read.Level, read.Score = model, true, level, rescore(read.Score, level)
			if !slices.ContainsFunc(readings, func(r reading.Reading) bool { return sameName(r.Claim.Chosen, read.Claim.Chosen) }) {
				readings = append(readings, read)
			}
		}
		if len(readings) == 0 {
			readings = passedOver(it.unit.Readings, model)
		}
		it.unit.Readings = readings
	}
	return nil
}

func (c *Call) decode(reply string) ([]finding, error) {
	var parsed struct{ Findings *[]finding }
	// A server that does not enforce the schema may let the model add a code fence.
	start, end := strings.IndexByte(reply, '{'), strings.LastIndexByte(reply, '}')
	if start < 0 || end < start || json.Unmarshal([]byte(reply[start:end+1]), &parsed) != nil || parsed.Findings == nil {
		return nil, errors.New("its reply was not the JSON that was asked for")
	}
	findings := *parsed.Findings
	for i, f := range findings {
		findings[i].Verdict, findings[i].Relation = verdict(strings.ToLower(string(f.Verdict))), strings.ToLower(f.Relation)
		if f.Item < 1 || f.Item > len(c.items) || !slices.Contains([]verdict{isDecision, isPossible, isNone}, findings[i].Verdict) {
			return nil, errors.New("its reply spoke of an item or a verdict that does not exist")
		}
	}
	return findings, nil
}

func (c *Call) level(it item, f finding) reading.Level {
	_, reverses := c.related(it, f, reversesRecord)
	switch {
	case f.Verdict == isDecision || reverses:
		return reading.Sure
	case f.Verdict == isNone:
		return reading.Neither
	case it.unit.Readings[0].ByPerson || c.Sensitivity == config.High:
		return reading.Sure
	case c.Sensitivity == config.Low:
		return reading.Neither
	}
	return reading.Possible
}

// rescore gives each level a third of the scale. Within it, the built-in score still ranks.
func rescore(builtIn int, level reading.Level) int { return (1000*int(level) + builtIn) / 3 }

// passedOver returns the readings of a unit in which the model saw no decision.
// What a person has called one stays so.
func passedOver(builtIn []reading.Reading, model string) []reading.Reading {
	readings := slices.Clone(builtIn)
	for i := range readings {
		if r := &readings[i]; !r.ByPerson {
			r.Reader, r.Level, r.Score, r.Overruled = model, reading.Neither, rescore(r.Score, reading.Neither), ""
			r.ByModel, r.Note = true, "the model saw no decision in it"
		}
	}
	return readings
}

// related returns the record to which a finding claims a relation, if it points
// at a sentence that shows it. A change's title may show a repeat or a reversal.
func (c *Call) related(it item, f finding, relation string) (adr.Ref, bool) {
	if f.Relation != relation || f.Record < 1 || f.Record > len(c.records) {
		return adr.Ref{}, false
	}
	_, points := it.sentence(f.Evidence)
	return c.records[f.Record-1].Ref(), points || it.unit.Change != nil && f.Verdict != isNone
}

func (c *Call) followUp(it item, f finding) {
	trigger := adr.Trigger(f.Relation)
	record, isRelated := c.related(it, f, f.Relation)
	i, points := it.sentence(f.Evidence)
	if !isRelated || !points || c.FollowUp == nil || !slices.Contains(adr.Triggers(), trigger) {
		return
	}
	said, quotable := it.unit.Quote(reading.Pointer{Sentence: i})
	if !quotable {
		return
	}
	// Word matching may have found the same.
	known := func(other adr.Candidate) bool {
		return other.Trigger == trigger && other.Record != nil && *other.Record == record
	}
	if followUp, ok := c.FollowUp(record, trigger, said); ok && !slices.ContainsFunc(c.Result.Extras.Candidates, known) {
		c.Result.Extras.Candidates = append(c.Result.Extras.Candidates, followUp)
	}
}
