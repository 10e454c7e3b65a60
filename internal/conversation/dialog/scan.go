package dialog

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/decisionlog/audit"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/text/files"
	"adrbot/miner"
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
	mining, err := d.Project.Settle(found, known, d.Near)
	mining.Today = d.Today
	return mining, err
}

// Scanned takes in the findings of `scan`, `reconsider` or `check`.
func (d *Dialog) Scanned(found adr.Findings, verb command.Verb) (interview.Outcome, error) {
	mining, err := d.settle(found, verb == command.Reconsider)
	if err != nil {
		return interview.Outcome{}, err
	}
	if mining.NumberGated, err = d.mayFollowDeletion(); err != nil {
		return interview.Outcome{}, err
	}
	if d.OnPull {
		mining.Gone = d.Gone
		// Plans are mined beside a pull request only to lend it their reasons.
		foreign := func(c adr.Candidate) bool {
			return c.Primary.Origin.Place == adr.InFile && c.Primary.Origin.Commit != d.Merge && c.Reading.Overruled != miner.Obeyed
		}
		mining.Possible = slices.DeleteFunc(mining.Possible, foreign)
		mining.Candidates = slices.DeleteFunc(mining.Candidates, foreign)
		mining.Dropped = slices.DeleteFunc(mining.Dropped, func(d adr.Dropped) bool { return foreign(d.Candidate) })
	}
	if verb == command.Check {
		return d.check(mining)
	}
	return interview.Outcome{Verb: verb, Rows: interview.Numbers(d.Show(mining)), OnPull: d.OnPull}, nil
}

// mayFollowDeletion reports whether a scan can find items whose ledger rows a
// person has deleted. A pull request's own items are new, and were never listed.
func (d *Dialog) mayFollowDeletion() (bool, error) {
	logs, err := d.Project.Logs()
	hasLedger := slices.ContainsFunc(logs, func(log *logdir.Log) bool {
		_, exists := files.Lookup(d.Project.Tree, log.LedgerPath)
		return exists
	})
	return hasLedger && !d.OnPull, err
}

// List takes in what is only possible. What an earlier scan warned of still stands.
func (d *Dialog) List(found adr.Findings) error {
	mining, err := d.settle(adr.Findings{Possible: found.Possible}, false)
	if err != nil {
		return err
	}
	mining.Partial = true
	d.Show(mining)
	return nil
}

// this takes the pull request for a decision, from now on.
func (d *Dialog) this(ctx context.Context) (interview.Outcome, error) {
	found, err := d.Sources.Scan(ctx, command.This, adr.Bounds{})
	if err != nil {
		return interview.Outcome{}, err
	}
	d.Marked = true
	mining, err := d.settle(found, true) // a person asks, so the ledger does not count
	if err != nil {
		return interview.Outcome{}, err
	}
	fromPull := func(c adr.Candidate) bool { return c.Kind != adr.FollowUp && c.Primary.Origin.Place != adr.InFile }
	mining.Candidates = slices.DeleteFunc(mining.Candidates, func(c adr.Candidate) bool { return !fromPull(c) })
	mining.Dropped = slices.DeleteFunc(mining.Dropped, func(d adr.Dropped) bool { return !fromPull(d.Candidate) })
	mining.Possible, mining.Partial = nil, true
	d.Show(mining)
	rows := d.Where(func(r *interview.Row) bool {
		return fromPull(r.Found) && r.Found.Primary.Origin.Place != adr.InAnswer && r.Aside.Class != interview.Withdrawn
	})
	if len(rows) == 0 {
		return interview.Outcome{}, interview.Refuse("I cannot read a decision out of this pull request. `/adr new <the decision>` logs it in your own words.")
	}
	return interview.Outcome{Verb: command.This, Rows: interview.Numbers(rows)}, nil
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
