package app

import (
	"context"
	"errors"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/index"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/writing/recordpr"
)

// followLog reports whether changes to the default branch concern a log or a
// lane, and asks for any index that they left behind to be refreshed.
func (j *job) followLog(ctx context.Context, paths []string) (changed bool, err error) {
	documents := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return record.MarkupOf(path) == "" })
	for _, lane := range j.state.Lanes {
		home, err := j.home(lane.Batch.Log)
		if err != nil {
			return false, err
		}
		changed = changed || home != lane.Batch.Log || slices.ContainsFunc(lane.Batch.Paths(), func(path string) bool { return slices.Contains(documents, path) })
	}
	if len(documents) == 0 {
		return changed, nil
	}
	logs, err := j.project.Logs()
	for i := 0; i < len(logs) && err == nil; i++ {
		if slices.ContainsFunc(documents, logs[i].Owns) {
			changed, err = true, j.refreshIndex(ctx, logs[i])
		}
	}
	return changed, err
}

func (j *job) refreshIndex(ctx context.Context, log *logdir.Log) error {
	stale, err := index.Refresh(j.project.Tree, log, index.Options{OnlyExisting: true})
	if _, broken := errors.AsType[*index.MarkerError](err); broken {
		return nil
	}
	if err != nil || len(stale) == 0 {
		return err
	}
	if err := j.observe(ctx); err != nil {
		return err
	}
	lane, err := j.lane(log.Dir, nil)
	if err == nil {
		lane.Batch.Want(0, []adr.Entry{{ID: "refresh", Log: log.Dir, Chore: adr.RefreshIndex}})
	}
	return err
}

// home says where a log is now. It may have moved since a row was found, or the
// settings may name another.
func (j *job) home(dir string) (string, error) {
	logs, err := j.project.Logs()
	if len(logs) == 1 {
		return logs[0].Dir, err
	}
	return dir, err
}

// followMove sends an observed lane after its log, if its branch may be rewritten.
func (j *job) followMove(lane *recordpr.Lane) error {
	home, err := j.home(lane.Batch.Log)
	if err == nil && lane.Host == 0 && !lane.Waits() && j.findLane(home, 0) == nil {
		lane.Batch.Move(home)
	}
	return err
}
