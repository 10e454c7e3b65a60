package app

import (
	"context"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/dialog"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/forge"
	"adrbot/internal/project"
	"adrbot/internal/writing/recordpr"
)

// maxLanded is how many merged commits are remembered.
const maxLanded = 500

// carriesRecords reports whether the event's pull request is a lane's.
func (j *job) carriesRecords() bool {
	return isRecordBranch(j.event.Branch) || slices.ContainsFunc(j.state.Lanes, func(l *recordpr.Lane) bool {
		return l.Pull == j.event.Number || l.Host == j.event.Number
	})
}

func (j *job) pullClosed(ctx context.Context) error {
	busy := j.carriesRecords()
	if !busy && !j.event.Merged {
		return nil
	}
	if err := j.open(ctx); err != nil {
		return err
	}
	if j.event.Merged && !j.project.Config.OnCommand {
		if err := j.awaitMerge(ctx); err != nil {
			return err
		}
		if err := j.merged(ctx); err != nil {
			return err
		}
	}
	return j.finishIf(ctx, busy)
}

func (j *job) merged(ctx context.Context) error {
	pull, err := j.pull(ctx, j.event.Number)
	if err != nil || !j.isLanded(pull) {
		return err
	}
	found, landing, err := j.minePull(ctx, pull)
	if err != nil {
		return err
	}
	j.state.Landed = append(slices.DeleteFunc(j.state.Landed, func(c string) bool { return slices.Contains(landing.Commits, c) }), landing.Commits...)
	j.state.Landed = j.state.Landed[max(len(j.state.Landed)-maxLanded, 0):]
	if unread := unreadFiles(found); len(unread) > 0 { // they quote the repository, so only `/adr scan` shows them
		j.Log.WarnContext(ctx, "part of a pull request was not read", "delivery", j.event.Delivery, "pull", pull.Number, "files", len(unread))
	}
	if err := j.propose(ctx, pull, found, landing); err != nil {
		return err
	}
	parked, err := j.parked(landing.Deltas)
	if err != nil {
		return err
	}
	return j.unpark(ctx, parked, found.Candidates)
}

// propose puts a table on a merged pull request, if it has anything to ask.
func (j *job) propose(ctx context.Context, pull forge.Pull, found adr.Findings, landing gather.Landing) error {
	news, err := j.isNews(ctx, found, pull.MergeCommit)
	if err != nil {
		return err
	}
	if !news {
		return j.listPossible(ctx, ownPossible(found, pull))
	}
	t, err := j.resume(ctx, pull.Number, true)
	if err != nil {
		return err
	}
	t.Near = near(landing)
	d, err := j.dialog(ctx, t)
	if err != nil {
		return err
	}
	out, err := d.Scanned(found, command.Scan)
	if err != nil {
		return err
	}
	if j.touch(t); t.Table != 0 && len(out.Rows) > 0 { // nobody is told of an edit
		j.owe(t, reply{To: "merge-" + adr.Digest(j.event.Delivery), Outcomes: []interview.Outcome{out}})
	}
	return j.want(t)
}

// isNews reports whether findings hold anything to ask about. Merge is their
// pull request's commit, if they have one. GitHub is asked about unmerged
// records only when the default branch does not settle it.
func (j *job) isNews(ctx context.Context, found adr.Findings, merge string) (bool, error) {
	if len(found.Candidates)+len(found.Possible)+len(found.Dropped)+len(found.Traces) == 0 {
		return false, nil
	}
	trial := func(unmerged project.Unmerged) (bool, error) {
		d := dialog.Dialog{Conversation: &interview.Conversation{Thread: -1}, Project: j.project, Unmerged: unmerged, OnPull: merge != "", Merge: merge}
		out, err := d.Scanned(found, command.Scan)
		return len(out.Rows) > 0, err
	}
	if news, err := trial(project.Unmerged{}); !news {
		return false, err
	}
	unmerged, err := j.unmerged(ctx)
	if err != nil {
		return false, err
	}
	return trial(unmerged)
}
