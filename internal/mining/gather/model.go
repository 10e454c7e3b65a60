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
func (r Reader) readForModel(c miner.Change) reading.Sheet {
	sheet := r.readChange(c, r.least())
	if r.Model != nil && len(sheet.Units) == 0 && r.speaksOfRecord(c, sheet) {
		c.Explain = true
		sheet = r.readChange(c, r.least())
	}
	return sheet
}

func (r Reader) speaksOfRecord(c miner.Change, sheet reading.Sheet) bool {
	return !c.Bot && (len(sheet.Extras.Candidates) > 0 || r.Consultant.Shelf.Cites(c.Title+"\n"+c.Body))
}

// consult has the model, if there is one, read some sheets again. Where it fails,
// the built-in readings stand and the sheet says why. It reports whether further
// calls would fail too.
func (r Reader) consult(ctx context.Context, sheets []reading.Sheet) (stop bool, err error) {
	if r.Model == nil {
		return false, nil
	}
	pointers := make([]*reading.Sheet, len(sheets))
	for i := range sheets {
		pointers[i] = &sheets[i]
	}
	calls := r.Consultant.Calls(pointers...)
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
		warnings := &calls[i].Sheet.Extras.Warnings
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
func (r Reader) Changes(ctx context.Context, changes []miner.Change) ([]reading.Sheet, error) {
	sheets := make([]reading.Sheet, len(changes))
	for i, c := range changes {
		sheets[i] = r.readForModel(c)
	}
	_, err := r.consult(ctx, sheets)
	return sheets, err
}

// findings makes the candidates of some sheets, once the model has read them.
func (r Reader) findings(ctx context.Context, sheets ...reading.Sheet) (adr.Findings, error) {
	if _, err := r.consult(ctx, sheets); err != nil {
		return adr.Findings{}, err
	}
	var found adr.Findings
	for _, sheet := range sheets {
		found.Add(sheet.Findings())
	}
	return found, nil
}

// showsAll reports whether a model sees every item of a document, as it does of the
// team's own notes and rules. Of other documents it sees those that rank high.
func (r Reader) showsAll(path string) bool {
	role := r.Miner.Role(path)
	return role == miner.Handoff || role == miner.Agent || role == miner.Rules
}
