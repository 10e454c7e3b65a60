package app

import (
	"context"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/project"
	"adrbot/internal/writing/recordpr"
)

// observe sees what has become of each lane, and tells the conversations. It
// must come before any change to a lane's batch: observing may put back the
// batch of a write that was cut short.
func (j *job) observe(ctx context.Context) error {
	if err := j.discoverLanes(); err != nil {
		return err
	}
	for { // telling a conversation can add lanes
		lanes := slices.DeleteFunc(slices.Clone(j.state.Lanes), func(l *recordpr.Lane) bool { return j.observed[l] })
		if len(lanes) == 0 {
			return nil
		}
		fates := make([][]recordpr.Fate, len(lanes))
		for i, lane := range lanes {
			var err error
			if fates[i], err = lane.Observe(ctx, j.site()); err == nil {
				j.observed[lane], err = true, j.followMove(lane)
			}
			if err != nil {
				return err
			}
		}
		for i, lane := range lanes {
			if err := j.report(ctx, lane, fates[i]); err != nil {
				return err
			}
		}
	}
}

// discoverLanes adds one for each record branch that the database does not know.
func (j *job) discoverLanes() error {
	logs, err := j.project.Logs()
	for i := 0; i < len(logs) && err == nil; i++ {
		var branch string
		if branch, err = j.recordBranch(logs[i].Dir); err == nil && j.refs[head(branch)] != "" {
			_, err = j.lane(logs[i].Dir, nil)
		}
	}
	return err
}

// report tells of the entries that have left a lane, and of those still in it.
func (j *job) report(ctx context.Context, lane *recordpr.Lane, left []recordpr.Fate) error {
	if lane.Host == 0 || lane.Pull != 0 {
		return j.tell(ctx, append(left, lane.Fates()...))
	}
	// Its host has ended. What did not ride in it goes through the record pull
	// request, and the index follows what did.
	t, err := j.thread(ctx, lane.Host)
	if err != nil {
		return err
	}
	t.Hosts, t.Branch = false, ""
	j.state.Lanes = slices.DeleteFunc(j.state.Lanes, func(l *recordpr.Lane) bool { return l == lane })
	if slices.ContainsFunc(left, func(f recordpr.Fate) bool { return f.Progress.Stage == adr.Merged }) {
		t.Conversation.AskChore(adr.RebuildIndex, lane.Batch.Log)
	}
	if err := j.tell(ctx, left); err != nil {
		return err
	}
	return j.want(t)
}

// tell passes the news of entries to their conversations.
func (j *job) tell(ctx context.Context, fates []recordpr.Fate) error {
	var changed []*thread
	for _, f := range fates {
		if f.Entry.Thread == 0 {
			continue
		}
		t, err := j.thread(ctx, f.Entry.Thread)
		if err := j.passOver(ctx, err); err != nil {
			return err
		}
		if t != nil && t.Conversation.Track(f.Entry.ID, f.Progress) && !slices.Contains(changed, t) {
			changed = append(changed, t)
		}
	}
	for _, t := range changed {
		j.touch(t)
		if err := j.want(t); err != nil {
			return err
		}
	}
	return nil
}

// unmerged reads what is on its way to the logs.
func (j *job) unmerged(ctx context.Context) (project.Unmerged, error) {
	if err := j.observe(ctx); err != nil {
		return project.Unmerged{}, err
	}
	u := project.Unmerged{Items: j.items()}
	for _, lane := range j.state.Lanes {
		if lane.Tip() == "" {
			continue
		}
		log, err := j.logOnBranch(ctx, lane)
		if err != nil {
			return project.Unmerged{}, err
		}
		u.Logs = append(u.Logs, log)
	}
	return u, nil
}

func (j *job) logOnBranch(ctx context.Context, lane *recordpr.Lane) (*logdir.Log, error) {
	tree, err := j.clone.Tree(ctx, lane.Tip())
	if err != nil {
		return nil, err
	}
	return logdir.Find(tree, logdir.Options{Dir: lane.Batch.Log})
}
