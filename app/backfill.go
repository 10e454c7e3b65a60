package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/dialog"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/forge"
	"adrbot/internal/project/config"
)

// inlineSteps is how much of a backfill a command waits for. A small
// repository needs no more, and so gets its whole answer in one reply.
const inlineSteps = 2

// allSteps takes a backfill to its end.
const allSteps = -1

// backfill is the scan of the whole repository for one thread. Thread 0 is the
// "Decision log" issue, which is opened only if there is something to ask.
type backfill struct {
	gather.Backfill
	Run  string       `json:"run"`
	Verb command.Verb `json:"verb"`
	// atOnce says that it runs to its end within one job, which cannot wait for a model.
	atOnce bool
}

func backfillName(thread int) string { return "backfill/" + strconv.Itoa(thread) }

func (j *job) step(ctx context.Context, b *backfill) error {
	reader, err := j.reader()
	if err != nil {
		return err
	}
	if b.atOnce {
		reader = reader.BuiltIn()
	}
	if has, err := j.clone.Has(ctx, b.Head); err != nil {
		return err
	} else if !has {
		b.Head = j.main // history was rewritten meanwhile
	}
	if err := b.Step(ctx, reader, lenient{j.gh, &b.Found.Warnings}, j.isNoSource(ctx)); err != nil {
		return err
	}
	if b.Done {
		b.Found.Warnings = append(b.Found.Warnings, config.Warnings(j.project.Tree)...)
	}
	return nil
}

func (j *job) isNoSource(ctx context.Context) func(forge.Pull) (bool, error) {
	return func(pull forge.Pull) (bool, error) {
		if pull.Merged.IsZero() || isRecordBranch(pull.Head) && !pull.Fork {
			return true, nil
		}
		has, err := j.clone.Has(ctx, pull.MergeCommit) // it may have been forced off the branch
		return !has, err
	}
}

// backfillNow starts a backfill and takes some steps of it. If that is not
// enough, the rest follows as events, behind people's commands.
func (j *job) backfillNow(ctx context.Context, thread int, verb command.Verb, bounds adr.Bounds, steps int) (adr.Findings, error) {
	b := &backfill{}
	if _, err := j.load(ctx, backfillName(thread), b); err != nil {
		return adr.Findings{}, err
	}
	*b = backfill{Run: adr.Digest(j.event.Delivery, string(verb)), Verb: verb, atOnce: steps == allSteps}
	b.Bounds = bounds
	for ; steps != 0 && !b.Done; steps-- {
		if err := j.step(ctx, b); err != nil {
			return adr.Findings{}, err
		}
	}
	if t := j.threads[thread]; t != nil && verb != command.Check {
		t.Progress = progress(b)
	}
	if b.Done {
		j.drop(backfillName(thread))
		return b.Found, nil
	}
	// The event cannot be worked before this job has saved, or failed.
	return adr.Findings{}, cmp.Or(j.sendStep(ctx, thread, b), dialog.ErrUnderWay)
}

func progress(b *backfill) string {
	if b.Done {
		return ""
	}
	return b.Progress()
}

func (j *job) sendStep(ctx context.Context, thread int, b *backfill) error {
	return j.Store.Enqueue(ctx, forge.Event{
		Delivery: fmt.Sprintf("backfill-%d-%s-%d-%d", j.event.Repo.ID, b.Run, b.Steps, j.Now().UnixNano()),
		Kind:     forge.Backfill, Repo: j.event.Repo, Number: thread,
	})
}

func (j *job) installed(ctx context.Context) error {
	settings, err := j.settings(ctx)
	if err != nil || settings.Archived || !settings.HasIssues {
		return err
	}
	if err := j.open(ctx); err != nil {
		return err
	}
	log, err := j.project.Log("")
	if err != nil {
		return err
	}
	if j.project.Config.OnCommand || j.event.Crowd && !log.Exists && !j.hasConfig {
		return j.save(ctx)
	}
	if _, err := j.backfillNow(ctx, 0, command.Scan, adr.Bounds{}, 0); !errors.Is(err, dialog.ErrUnderWay) {
		return err
	}
	return j.save(ctx)
}

// resumeBackfill takes one step, and shows how far that has come.
func (j *job) resumeBackfill(ctx context.Context) error {
	number, b := j.event.Number, &backfill{}
	stored, err := j.load(ctx, backfillName(number), b)
	if err != nil || !stored && len(j.state.Stale) == 0 {
		return err
	}
	if err := j.open(ctx); err != nil {
		return err
	}
	if stored {
		if err := j.advance(ctx, number, b); err != nil {
			return err
		}
	}
	return j.finishIf(ctx, false)
}

// progressEvery is how many steps pass between edits that show progress.
const progressEvery = 10

func (j *job) advance(ctx context.Context, number int, b *backfill) error {
	if err := j.step(ctx, b); err != nil {
		return err
	}
	if b.Done {
		j.drop(backfillName(number))
	} else if err := j.sendStep(ctx, number, b); err != nil || b.Steps%progressEvery != inlineSteps {
		return err
	}
	t, err := j.backfillThread(ctx, number, b)
	if err != nil {
		return err
	}
	if t == nil && !b.Done {
		return nil
	}
	if t == nil {
		return cmp.Or(j.listPossible(ctx, b.Found.Possible), j.reportRefusedReads(ctx, b))
	}
	if j.touch(t); b.Verb != command.Check {
		t.Progress = progress(b)
	}
	if !b.Done {
		return nil
	}
	d, err := j.dialog(ctx, t)
	if err != nil {
		return err
	}
	out, err := d.Scanned(b.Found, b.Verb)
	if err != nil {
		return err
	}
	if t.Table != 0 && (number != 0 || len(out.Rows) > 0) || b.Verb == command.Check { // nobody is told of an edit
		j.owe(t, reply{To: "backfill-" + b.Run, Outcomes: []interview.Outcome{out}})
	}
	return j.want(t)
}

// backfillThread returns where a backfill reports, or nil while it has no issue
// and no cause to open one.
func (j *job) backfillThread(ctx context.Context, number int, b *backfill) (*thread, error) {
	if number = cmp.Or(number, j.state.Issue); number != 0 {
		return j.resume(ctx, number, false)
	}
	t, _, err := j.issueThread(ctx, b.Found)
	return t, err
}
