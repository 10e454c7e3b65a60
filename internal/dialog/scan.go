package dialog

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/audit"
	"adrbot/internal/command"
	"adrbot/internal/interview"
	"adrbot/internal/logdir"
	"adrbot/internal/project"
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

// refresh compares the rows about to be answered with their sources and with
// the log as they are now, and returns those that it shows anew.
func (d *Dialog) refresh(ctx context.Context, commands []command.Command) ([]int, error) {
	var rows []*interview.Row
	for _, cmd := range commands {
		if cmd.Problem == "" && cmd.Verb.Answers() {
			meant, _ := d.Meant(cmd) // the command itself will say what is wrong
			for _, r := range meant {
				rows = append(append(rows, r), d.Members(r)...)
			}
		}
	}
	rows = d.Where(func(r *interview.Row) bool { return slices.Contains(rows, r) && d.Unsettled(r) })
	if len(rows) == 0 {
		return nil, nil
	}
	if d.OnPull && slices.ContainsFunc(rows, func(r *interview.Row) bool { return r.Found.Primary.Origin.Place != adr.InAnswer }) {
		found, err := d.Sources.Scan(ctx, command.Scan)
		if err != nil {
			return nil, err
		}
		out, err := d.Scanned(found, command.Scan)
		return out.Rows, err
	}
	var changed []int
	for _, r := range rows {
		shown, err := d.refreshRow(ctx, r)
		if err != nil {
			return nil, err
		}
		changed = append(changed, interview.Numbers(shown)...)
	}
	return changed, nil
}

// refreshRow looks at one row's source alone, since mining a whole repository
// again would take too long.
func (d *Dialog) refreshRow(ctx context.Context, r *interview.Row) ([]*interview.Row, error) {
	candidate := r.Found
	found, changed, err := d.Sources.Reread(ctx, candidate)
	if err != nil {
		return nil, err
	}
	switch i := slices.IndexFunc(found.Candidates, func(c adr.Candidate) bool { return project.Same(c, candidate) }); {
	case i >= 0:
		candidate = found.Candidates[i]
	case changed && candidate.Primary.Origin.Place == adr.InFile && candidate.Primary.Origin.Commit != "":
		candidate.Caution = "its file no longer says this, so the record would quote an earlier commit"
	case changed:
		d.Withdraw(r)
		return nil, nil
	}
	mining, err := d.settle(adr.Findings{Candidates: []adr.Candidate{candidate}}, r.Reconsidered)
	if err != nil {
		return nil, err
	}
	// Alone, a candidate lacks the others that it was first weighed with, so
	// only its standing against the log is taken from this run.
	if mining.Partial = true; len(mining.Candidates) > 0 {
		if candidate.Kind != adr.FollowUp {
			candidate.Kind, candidate.Record = mining.Candidates[0].Kind, mining.Candidates[0].Record
		}
		mining.Candidates = []adr.Candidate{candidate}
	}
	return d.Show(mining), nil
}
