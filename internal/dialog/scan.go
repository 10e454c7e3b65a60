package dialog

import (
	"encoding/json"
	"errors"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/audit"
	"adrbot/internal/command"
	"adrbot/internal/interview"
	"adrbot/internal/logdir"
)

// ErrUnderWay says that a scan goes on in the background.
var ErrUnderWay = errors.New("the scan is under way")

func underWay(verb command.Verb, err error) (interview.Outcome, error) {
	if !errors.Is(err, ErrUnderWay) {
		return interview.Outcome{}, err
	}
	return interview.Outcome{Verb: verb, Text: "I am reading the whole repository, and will report here when that is done."}, nil
}

func (d *Dialog) settle(found adr.Findings, reconsider bool) (interview.Mining, error) {
	known, err := d.Project.Known(d.Thread, d.Unmerged)
	if err != nil {
		return interview.Mining{}, err
	}
	known.Reconsider = reconsider
	return d.Project.Settle(found, known, d.Near)
}

// Scanned takes in the findings of `scan`, `reconsider` or `check`.
func (d *Dialog) Scanned(found adr.Findings, verb command.Verb) (interview.Outcome, error) {
	mining, err := d.settle(found, verb == command.Reconsider)
	if err != nil {
		return interview.Outcome{}, err
	}
	if d.OnPull {
		mining.Reread = func(o adr.Origin) bool { return o.Place != adr.InAnswer }
		// Plans are mined beside a pull request only to lend it their reasons.
		foreign := func(c adr.Candidate) bool {
			return c.Primary.Origin.Place == adr.InFile && c.Primary.Origin.Commit != d.Merge
		}
		mining.Candidates = slices.DeleteFunc(mining.Candidates, foreign)
		mining.Dropped = slices.DeleteFunc(mining.Dropped, func(d adr.Dropped) bool { return foreign(d.Candidate) })
	}
	if verb == command.Check {
		return d.check(mining)
	}
	return interview.Outcome{Verb: verb, Rows: interview.Numbers(d.Show(mining))}, nil
}

// check reports on a copy of the conversation, and on the log.
func (d *Dialog) check(mining interview.Mining) (interview.Outcome, error) {
	var trial interview.Conversation
	state, err := json.Marshal(d.Conversation)
	if err == nil {
		err = json.Unmarshal(state, &trial)
	}
	if err != nil {
		return interview.Outcome{}, err
	}
	unseen := len(trial.Show(mining)) > 0
	faults, err := audit.Lint(d.Project.Tree, nil, logdir.Options{Dir: d.Project.Config.Dir})
	if err != nil {
		return interview.Outcome{}, err
	}
	page, err := d.Project.Page(&trial, d.Unmerged.Items, d.Today)
	return interview.Outcome{Verb: command.Check, Text: page.Checked(unseen, faults)}, err
}
