package app

import (
	"context"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/forge"
	"adrbot/internal/interview"
	"adrbot/internal/logdir"
	"adrbot/internal/plan"
	"adrbot/internal/project"
	"adrbot/internal/record"
	"adrbot/internal/recordpr"
)

func (j *job) site() *recordpr.Site {
	return &recordpr.Site{
		Pulls: j.gh, Reviews: j.gh, Commits: j.gh, Clone: j.clone, Project: j.project, Main: j.main, Save: j.save,
		Conversation: func(ctx context.Context, number int) (*interview.Conversation, error) {
			t, err := j.thread(ctx, number)
			if err != nil {
				return nil, err
			}
			return t.Conversation, nil
		},
	}
}

func isRecordBranch(branch string) bool {
	return branch == forge.BranchPrefix || strings.HasPrefix(branch, forge.BranchPrefix+"-")
}

// recordBranch names a log's branch. The name follows from the repository's
// files, so the branch is found again if the database is lost.
func (j *job) recordBranch(dir string) (string, error) {
	first, err := j.project.Log("")
	taken := slices.ContainsFunc(j.state.Lanes, func(l *recordpr.Lane) bool { return l.Branch == forge.BranchPrefix && l.Batch.Log != dir })
	if err != nil || dir == first.Dir && !taken {
		return forge.BranchPrefix, err
	}
	return forge.BranchPrefix + "-" + record.Slug(dir, 100), nil
}

// lane returns the lane for a log, adding it if need be. With a host, it is the
// one that rides in that thread's pull request.
func (j *job) lane(dir string, host *thread) (_ *recordpr.Lane, err error) {
	lane := &recordpr.Lane{Batch: &plan.Batch{Log: dir}}
	if host != nil {
		lane.Host, lane.Branch = host.Conversation.Thread, host.Branch
	} else if lane.Branch, err = j.recordBranch(dir); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(j.state.Lanes, func(l *recordpr.Lane) bool { return l.Host == lane.Host && l.Batch.Log == dir }); i >= 0 {
		return j.state.Lanes[i], nil
	}
	j.state.Lanes = append(j.state.Lanes, lane)
	return lane, nil
}

// want hands a conversation's entries to the lanes.
func (j *job) want(t *thread) error {
	byLane := map[*recordpr.Lane][]adr.Entry{}
	for _, e := range t.Conversation.Entries() {
		host := t
		if !t.Hosts || e.Draft == nil {
			host = nil
		}
		lane, err := j.lane(e.Log, host)
		if err != nil {
			return err
		}
		byLane[lane] = append(byLane[lane], e)
	}
	for _, lane := range j.state.Lanes {
		lane.Batch.Want(t.Conversation.Thread, byLane[lane])
	}
	return nil
}

// observe sees what has become of each lane, and tells the conversations.
func (j *job) observe(ctx context.Context) error {
	logs, err := j.project.Logs()
	for i := 0; i < len(logs) && err == nil; i++ {
		var branch string
		if branch, err = j.recordBranch(logs[i].Dir); err == nil && j.refs[head(branch)] != "" {
			_, err = j.lane(logs[i].Dir, nil)
		}
	}
	// Telling a conversation can add lanes, and remove them.
	for err == nil {
		i := slices.IndexFunc(j.state.Lanes, func(l *recordpr.Lane) bool { return !j.observed[l] })
		if i < 0 {
			break
		}
		err = j.observeLane(ctx, j.state.Lanes[i])
	}
	return err
}

func (j *job) observeLane(ctx context.Context, lane *recordpr.Lane) error {
	j.observed[lane] = true
	fates, err := lane.Observe(ctx, j.site(), j.refs[head(lane.Branch)])
	if err != nil {
		return err
	}
	if lane.Host == 0 || lane.Pull != 0 {
		return j.tell(ctx, append(fates, lane.Fates()...))
	}
	// Its host has ended. What did not ride in it goes through the record pull
	// request, and the index follows what did.
	t, err := j.thread(ctx, lane.Host)
	if err != nil {
		return err
	}
	t.Hosts, t.Branch = false, ""
	j.state.Lanes = slices.DeleteFunc(j.state.Lanes, func(l *recordpr.Lane) bool { return l == lane })
	if slices.ContainsFunc(fates, func(f recordpr.Fate) bool { return f.Progress.Stage == adr.Merged }) {
		t.Conversation.AskChore(adr.RebuildIndex, lane.Batch.Log)
	}
	if err := j.tell(ctx, fates); err != nil {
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
		if err != nil {
			return err
		}
		if t.Conversation.Track(f.Entry.ID, f.Progress) && !slices.Contains(changed, t) {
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

func (j *job) writeLanes(ctx context.Context) error {
	if err := j.observe(ctx); err != nil {
		return err
	}
	for _, lane := range slices.Clone(j.state.Lanes) {
		var taken []int
		for _, other := range j.state.Lanes {
			if other != lane && other.Batch.Log == lane.Batch.Log {
				taken = append(taken, other.Batch.Numbers()...)
			}
		}
		fates, err := lane.Write(ctx, j.site(), taken)
		if err == nil {
			err = j.tell(ctx, append(fates, lane.Fates()...))
		}
		if err != nil {
			return err
		}
	}
	j.state.Lanes = slices.DeleteFunc(j.state.Lanes, (*recordpr.Lane).Idle)
	return j.save(ctx)
}

func (j *job) items() []*plan.Item {
	var items []*plan.Item
	for _, lane := range j.state.Lanes {
		items = append(items, lane.Batch.Items...)
	}
	return items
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
		tree, err := j.clone.Tree(ctx, lane.Tip())
		if err != nil {
			return project.Unmerged{}, err
		}
		log, err := logdir.Find(tree, logdir.Options{Dir: lane.Batch.Log})
		if err != nil {
			return project.Unmerged{}, err
		}
		u.Logs = append(u.Logs, log)
	}
	return u, nil
}
