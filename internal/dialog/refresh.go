package dialog

import (
	"context"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/command"
	"adrbot/internal/interview"
	"adrbot/internal/project"
)

// refresh compares the rows about to be answered with their sources and with
// the log as they are now, and returns those that it shows anew.
func (d *Dialog) refresh(ctx context.Context, commands []command.Command) ([]int, error) {
	rows := d.atStake(commands)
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

// atStake returns the rows that some commands could write.
func (d *Dialog) atStake(commands []command.Command) []*interview.Row {
	named := map[*interview.Row]bool{}
	for _, cmd := range commands {
		if cmd.Problem != "" || !cmd.Verb.Answers() && cmd.Verb != command.Set {
			continue
		}
		meant, _ := d.Meant(cmd) // the command itself will say what is wrong
		for _, r := range meant {
			if cmd.Verb == command.Set && r.Answer == nil { // with one, it may supply what was missing
				continue
			}
			for _, part := range append(d.Members(r), r) {
				named[part] = true
			}
		}
	}
	return d.Where(func(r *interview.Row) bool { return named[r] && d.Unsettled(r) })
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
	if mining.Partial, mining.Reconsider = true, false; len(mining.Candidates) > 0 {
		if candidate.Kind != adr.FollowUp {
			candidate.Kind, candidate.Record = mining.Candidates[0].Kind, mining.Candidates[0].Record
		}
		mining.Candidates = []adr.Candidate{candidate}
	}
	return d.Show(mining), nil
}
