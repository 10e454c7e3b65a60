package gather

import (
	"context"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/miner"
)

// Model is a language model that an admin has named.
type Model interface {
	Name() string
	// Ask returns a reply for each question. The first are the most worth a call,
	// and one that was answered before costs none. A model's faults are replies;
	// the error is [reading.ErrAsking], or one of the context or of storage.
	Ask(ctx context.Context, questions []reading.Question) ([]reading.Reply, error)
}

// BuiltIn returns the reader without its model.
func (r Reader) BuiltIn() Reader {
	r.Model = nil
	return r
}

// least is the level from which a change is cut into sentences. A model is shown
// all that rank high.
func (r Reader) least() reading.Level {
	if r.Model != nil {
		return reading.Neither
	}
	return reading.Possible
}

// readForModel reads a change. With a model, one that seems to speak of a record
// gets its unit however low it ranks.
func (r Reader) readForModel(c miner.Change) reading.Result {
	result := r.readChange(c, r.least())
	if r.Model != nil && len(result.Units) == 0 && r.speaksOfRecord(c, result) {
		c.Explain = true
		result = r.readChange(c, r.least())
	}
	return result
}

func (r Reader) speaksOfRecord(c miner.Change, result reading.Result) bool {
	return !c.Bot && (len(result.Extras.Candidates) > 0 || r.Planner.Index.Cites(c.Title+"\n"+c.Body))
}

// consult has the model, if there is one, read some results again. Where it fails,
// the built-in readings stand and the result says why. It reports whether further
// calls would fail too.
func (r Reader) consult(ctx context.Context, results []reading.Result) (stop bool, err error) {
	if r.Model == nil {
		return false, nil
	}
	pointers := make([]*reading.Result, len(results))
	for i := range results {
		pointers[i] = &results[i]
	}
	calls := r.Planner.Calls(pointers...)
	if len(calls) == 0 {
		return false, nil
	}
	questions := make([]reading.Question, len(calls))
	for i, call := range calls {
		questions[i] = call.Question
	}
	replies, err := r.Model.Ask(ctx, questions)
	if err != nil {
		return false, err
	}
	for i, reply := range replies {
		if reply.Failure == "" {
			if err := calls[i].Take(reply.JSON, r.Model.Name()); err != nil {
				reply.Failure = err.Error()
			}
			if reply.Failure != "" && r.Unusable != nil {
				r.Unusable(reply.Failure)
			}
		}
		warnings := &calls[i].Result.Extras.Warnings
		if warning := reading.Unanswered + reply.Failure + "."; reply.Failure != "" && !slices.Contains(*warnings, warning) {
			*warnings = append(*warnings, warning)
		}
		stop = stop || reply.Stop
	}
	return stop, nil
}

// IsModelFailure reports whether a warning says that the model failed.
func IsModelFailure(warning string) bool { return strings.HasPrefix(warning, reading.Unanswered) }

// Changes mines some changes whose files are given in full.
func (r Reader) Changes(ctx context.Context, changes []miner.Change) ([]reading.Result, error) {
	results := make([]reading.Result, len(changes))
	for i, c := range changes {
		results[i] = r.readForModel(c)
	}
	_, err := r.consult(ctx, results)
	return results, err
}

// findings makes the candidates of some results, once the model has read them.
func (r Reader) findings(ctx context.Context, results ...reading.Result) (adr.Findings, error) {
	if _, err := r.consult(ctx, results); err != nil {
		return adr.Findings{}, err
	}
	var found adr.Findings
	for _, result := range results {
		found.Add(result.Findings())
	}
	return found, nil
}

// showsAll reports whether a model sees every item of a document, as it does of the
// team's own notes and rules. Of other documents it sees those that rank high.
func (r Reader) showsAll(path string) bool {
	role := r.Miner.Role(path)
	return role == miner.Handoff || role == miner.Agent || role == miner.Rules
}
