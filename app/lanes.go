package app

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/outside/forge"
	"adrbot/internal/writing/plan"
	"adrbot/internal/writing/recordpr"
)

func (j *job) site() *recordpr.Site {
	return &recordpr.Site{
		Pulls: j.gh, Reviews: j.gh, Commits: j.gh, Branches: branches{j}, Clone: j.clone,
		Refs: j.refs, Project: j.project, Main: j.main, Save: j.save,
		Conversation: func(ctx context.Context, number int) (*interview.Conversation, error) {
			t, err := j.thread(ctx, number)
			if err != nil {
				return &interview.Conversation{Thread: number}, j.passOver(ctx, err)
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
	if err != nil {
		return "", err
	}
	taken := slices.ContainsFunc(j.state.Lanes, func(l *recordpr.Lane) bool {
		return recordpr.PlainName(l.Branch) == forge.BranchPrefix && l.Batch.Log != dir
	})
	name := forge.BranchPrefix
	if dir != first.Dir || taken {
		name += "-" + record.Slug(dir, 100)
	}
	return recordpr.Newest(name, j.refs), nil
}

func (j *job) findLane(dir string, host int) *recordpr.Lane {
	if i := slices.IndexFunc(j.state.Lanes, func(l *recordpr.Lane) bool { return l.Host == host && l.Batch.Log == dir }); i >= 0 {
		return j.state.Lanes[i]
	}
	return nil
}

// lane returns the lane for a log, adding it if need be. With a host, it is the
// one that rides in that thread's pull request.
func (j *job) lane(dir string, host *thread) (*recordpr.Lane, error) {
	home, err := j.home(dir)
	if err != nil {
		return nil, err
	}
	lane := &recordpr.Lane{Batch: &plan.Batch{Log: home}}
	if host != nil {
		lane.Host, lane.Branch = host.Conversation.Thread, host.Branch
	} else if lane.Branch, err = j.recordBranch(home); err != nil {
		return nil, err
	}
	if known := cmp.Or(j.findLane(dir, lane.Host), j.findLane(home, lane.Host)); known != nil {
		return known, nil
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
		e.Log = lane.Batch.Log
		byLane[lane] = append(byLane[lane], e)
	}
	for _, lane := range j.state.Lanes {
		lane.Batch.Want(t.Conversation.Thread, byLane[lane])
	}
	return nil
}

func (j *job) writeLanes(ctx context.Context) error {
	if err := j.observe(ctx); err != nil {
		return err
	}
	onBranch, err := j.numbersOnBranches(ctx)
	if err != nil {
		return err
	}
	for _, lane := range slices.Clone(j.state.Lanes) {
		var taken []int
		for _, other := range j.state.Lanes {
			if other != lane && other.Batch.Log == lane.Batch.Log {
				taken = slices.Concat(taken, other.Batch.Numbers(), onBranch[other])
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

// invite labels each record pull request, and asks for its reviews.
func (j *job) invite(ctx context.Context) error {
	var failure error
	for _, lane := range j.state.Lanes {
		failure = cmp.Or(failure, lane.Invite(ctx, j.site()))
	}
	return cmp.Or(failure, j.save(ctx))
}

// numbersOnBranches finds the numbers that lanes must keep from each other. A
// branch can hold more than its batch knows: a person's records, or those from
// before the database was lost.
func (j *job) numbersOnBranches(ctx context.Context) (map[*recordpr.Lane][]int, error) {
	numbers := map[*recordpr.Lane][]int{}
	for _, lane := range j.state.Lanes {
		if lane.Tip() == "" || len(j.state.Lanes) == 1 {
			continue
		}
		log, err := j.logOnBranch(ctx, lane)
		if err != nil {
			return nil, err
		}
		for _, r := range log.Records {
			if r.Numbered {
				numbers[lane] = append(numbers[lane], r.Number)
			}
		}
	}
	return numbers, nil
}

func (j *job) items() []*plan.Item {
	var items []*plan.Item
	for _, lane := range j.state.Lanes {
		items = append(items, lane.Batch.Items...)
	}
	return items
}
