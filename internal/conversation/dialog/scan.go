package dialog

import (
	"encoding/json"
	"fmt"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/decisionlog/audit"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/project"
	"adrbot/internal/text/files"
	"adrbot/miner"
)

// scan runs `scan`, `reconsider` or `check`.
func (d *Dialog) scan(cmd command.Command, scan Scan) (interview.Outcome, error) {
	switch {
	case d.hasUselessBounds(cmd):
		return interview.Outcome{}, interview.Refuse("`--since` and `--limit` narrow a scan of the whole repository, so they work on an issue. Here, `/adr %s` reads this pull request.", cmd.Verb)
	case scan.Status == Busy:
		return interview.Outcome{}, interview.Refuse("I am still reading the repository for the table here. Send `/adr check` again when that is done.")
	case scan.Status == NotMerged:
		return interview.Outcome{}, interview.Refuse("I mine a pull request once it is merged into the default branch. To log it now, send `/adr this`, or `/adr new <the decision>`.")
	case scan.Status == UnderWay:
		return interview.Outcome{Verb: cmd.Verb, Text: "I am reading the whole repository, and will report here when that is done."}, nil
	}
	return d.Scanned(scan, cmd.Verb)
}

func (d *Dialog) hasUselessBounds(cmd command.Command) bool {
	return d.OnPull && cmd.Bounds != (adr.Bounds{})
}

// Scanned is [Dialog.Compare], and then [Dialog.Present].
func (d *Dialog) Scanned(scan Scan, verb command.Verb) (interview.Outcome, error) {
	mining, err := d.Compare(scan, verb)
	if err != nil {
		return interview.Outcome{}, err
	}
	return d.Present(mining, verb)
}

// Compare sets the findings of `scan`, `reconsider` or `check` against the log. It
// does not change the conversation.
func (d *Dialog) Compare(scan Scan, verb command.Verb) (interview.Mining, error) {
	mining, err := d.compareWithLog(scan, verb == command.Reconsider)
	if err != nil {
		return interview.Mining{}, err
	}
	mining.NumberGated, err = d.mayFollowDeletion()
	if err != nil {
		return interview.Mining{}, err
	}
	if !d.OnPull {
		return mining, nil
	}
	mining.Gone = func(c adr.Candidate) bool { return c.Kind == adr.FollowUp || scan.Gone[c.Key()] }
	// Plans are mined with a pull request only as a source of its reasons.
	isForeign := func(c adr.Candidate) bool {
		isFromOtherCommit := c.Primary.Origin.Place == adr.InFile && c.Primary.Origin.Commit != d.Merge
		return isFromOtherCommit && c.Reading.Overruled != miner.Obeyed
	}
	mining.Possible = slices.DeleteFunc(mining.Possible, isForeign)
	mining.Candidates = slices.DeleteFunc(mining.Candidates, isForeign)
	mining.Dropped = slices.DeleteFunc(mining.Dropped, func(d adr.Dropped) bool { return isForeign(d.Candidate) })
	return mining, nil
}

// Present puts what [Dialog.Compare] gave in the table. For `check`, it only reports it.
func (d *Dialog) Present(mining interview.Mining, verb command.Verb) (interview.Outcome, error) {
	if verb == command.Check {
		return d.check(mining)
	}
	return interview.Outcome{Verb: verb, Rows: interview.Numbers(d.Show(mining)), OnPull: d.OnPull}, nil
}

// compareWithLog is [project.Project.Compare] for this conversation.
func (d *Dialog) compareWithLog(scan Scan, reconsider bool) (interview.Mining, error) {
	if len(scan.Near) > 0 {
		d.Near = scan.Near
	}
	mining, err := d.Project.Compare(scan.Found, project.Comparison{Thread: d.Thread, Unmerged: d.Unmerged, Near: d.Near, Reconsider: reconsider})
	if err != nil {
		return interview.Mining{}, fmt.Errorf("comparing findings with the log: %w", err)
	}
	mining.Today = d.Today
	return mining, nil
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

// List adds the possible decisions to the conversation, and keeps the warnings of earlier scans.
func (d *Dialog) List(found adr.Findings) error {
	mining, err := d.compareWithLog(Scan{Found: adr.Findings{Possible: found.Possible}}, false)
	if err != nil {
		return err
	}
	mining.Partial = true
	d.Show(mining)
	return nil
}

// this runs `/adr this`, which marks the pull request as a decision from now on.
func (d *Dialog) this(scan Scan) (interview.Outcome, error) {
	d.Marked = true
	mining, err := d.compareWithLog(scan, true) // a person asked for it, so the ledger must not suppress it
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
