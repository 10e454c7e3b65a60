package dialog

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/project"
)

// rowsToRefresh returns the rows that some commands could write.
func (d *Dialog) rowsToRefresh(commands []command.Command) []*interview.Row {
	named := map[*interview.Row]bool{}
	for _, cmd := range commands {
		if cmd.Problem != "" || !cmd.Verb.Answers() && cmd.Verb != command.Set {
			continue
		}
		meant, _ := d.RowsFor(cmd) // running the command reports any error
		for _, r := range meant {
			if cmd.Verb == command.Set && r.Answer == nil { // with one, it may supply what was missing
				continue
			}
			for _, part := range append(d.Members(r), r) {
				named[part] = true
			}
		}
	}
	return d.Where(func(r *interview.Row) bool { return named[r] && d.Pending(r) })
}

// refresh compares a row that is about to be answered with its source and with the
// log as they are now, and returns the rows that it shows anew. It judges nothing
// again unless its text has changed, so a new reader cannot cancel an answer.
func (d *Dialog) refresh(r *interview.Row, reread Scan) ([]int, error) {
	candidate, found, changed := r.Found, reread.Found, reread.Status != Unchanged
	if changed && d.OnPull {
		out, err := d.Scanned(reread, command.Scan)
		return out.Rows, err
	}
	again := slices.Concat(found.Candidates, found.Possible)
	switch i := slices.IndexFunc(again, func(c adr.Candidate) bool { return project.Same(c, candidate) }); {
	case i >= 0:
		candidate = again[i].WithHistoryOf(candidate)
	case changed && candidate.Primary.Origin.Place == adr.InFile && candidate.Primary.Origin.Commit != "":
		candidate.Caution = "its file no longer says this, so the record would quote an earlier commit"
	case changed:
		d.Withdraw(r)
		return nil, nil
	}
	return d.refreshStanding(r, candidate)
}

// compareOne compares one candidate with the log.
func (d *Dialog) compareOne(candidate adr.Candidate, reconsider bool) (interview.Mining, error) {
	return d.compareWithLog(Scan{Found: adr.Findings{Candidates: []adr.Candidate{candidate}}}, reconsider)
}

// refreshStanding takes from a new comparison only whether a candidate repeats or
// replaces a record. The rest is not taken, since the candidate was compared without the
// others that it was first found with.
func (d *Dialog) refreshStanding(r *interview.Row, candidate adr.Candidate) ([]int, error) {
	mining, err := d.compareOne(candidate, r.Reconsidered)
	if err != nil {
		return nil, err
	}
	mining.Partial, mining.Reconsider = true, false
	if len(mining.Candidates) > 0 {
		if candidate.Kind != adr.FollowUp {
			candidate.Kind, candidate.Record = mining.Candidates[0].Kind, mining.Candidates[0].Record
		}
		mining.Candidates = []adr.Candidate{candidate}
	}
	if d.OnPull && len(mining.Candidates)+len(mining.Dropped) == 0 { // a follow-up that its record now holds
		d.Withdraw(r)
	}
	if r.Aside.Class == interview.Possible || r.Gated() {
		mining.Candidates, mining.Possible = nil, mining.Candidates
	}
	return interview.Numbers(d.Show(mining)), nil
}
