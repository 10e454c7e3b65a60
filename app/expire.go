package app

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/outside/forge"
	"adrbot/internal/writing/plan"
	"adrbot/internal/writing/recordpr"
)

const (
	// idleDays is how long a conversation is kept after anything last happened in it.
	idleDays = 90
	// threadsPerSweep is how many conversations one catch-up looks at.
	threadsPerSweep = 200
	// mostRemembered bounds a thread's lists of what it has dealt with. They only
	// guard against an event that comes twice, which it does within days.
	mostRemembered = 1000
)

// DocumentLister is a [Store] that can list its documents. With one that cannot,
// idle conversations are never deleted.
type DocumentLister interface {
	// Names lists, in order, up to limit of the names that start with prefix and
	// come after a given one.
	Names(ctx context.Context, repo int64, prefix, after string, limit int) ([]string, error)
}

// trim bounds what a thread that has just been loaded holds of its past.
func (t *thread) trim() {
	t.Handled = t.Handled[max(len(t.Handled)-mostRemembered, 0):]
	t.Pushed = t.Pushed[max(len(t.Pushed)-mostRemembered, 0):]
	if len(t.Replies) == 0 { // a reply is written from the rows that it names
		t.Conversation.ForgetMerged()
	}
}

// sweep looks at the "Decision log" issue's conversation and at the next few
// others. It deletes those that have long been idle, and thins out the rest.
func (j *job) sweep(ctx context.Context) error {
	numbers, err := j.nextToSweep(ctx)
	if err != nil {
		return err
	}
	if j.state.Issue != 0 && !slices.Contains(numbers, j.state.Issue) {
		numbers = append(numbers, j.state.Issue)
	}
	for _, number := range numbers {
		if err := j.passOver(ctx, j.sweepThread(ctx, number)); err != nil {
			return err
		}
	}
	return nil
}

// nextToSweep lists the threads after those of the last sweep, going round.
func (j *job) nextToSweep(ctx context.Context) ([]int, error) {
	lister, canList := j.Store.(DocumentLister)
	if !canList {
		return nil, nil
	}
	names, err := lister.Names(ctx, j.event.Repo.ID, threadPrefix, j.state.Swept, threadsPerSweep)
	if err != nil {
		return nil, fmt.Errorf("listing the conversations: %w", err)
	}
	j.state.Swept = ""
	if len(names) == threadsPerSweep {
		j.state.Swept = names[len(names)-1]
	}
	var numbers []int
	for _, name := range names {
		if number, err := strconv.Atoi(strings.TrimPrefix(name, threadPrefix)); err == nil {
			numbers = append(numbers, number)
		}
	}
	return numbers, nil
}

func (j *job) sweepThread(ctx context.Context, number int) error {
	t, err := j.thread(ctx, number)
	if err != nil {
		return err
	}
	if !t.stored || slices.Contains(j.state.Stale, number) {
		return nil
	}
	if t.Active == "" { // an earlier version stored it, so its time starts now
		t.Active = j.today()
	}
	t.Conversation.ForgetUnproposed()
	t.Conversation.ForgetWaiting()
	if t.Active >= j.idleSince() || j.needs(t) {
		return nil
	}
	// A scan that was given up on leaves its document behind.
	if _, err := j.load(ctx, backfillName(number), new(json.RawMessage)); err != nil {
		return err
	}
	j.drop(backfillName(number))
	j.drop(threadName(number))
	delete(j.threads, number)
	return nil
}

// idleSince is the day before which a conversation counts as long idle.
func (j *job) idleSince() adr.Date { return adr.DateOf(j.Now().UTC().AddDate(0, 0, -idleDays)) }

// needs reports whether deleting a thread would lose something that its table,
// the repository and another scan cannot give back.
func (j *job) needs(t *thread) bool {
	c := t.Conversation
	hostsLane := slices.ContainsFunc(j.state.Lanes, func(l *recordpr.Lane) bool { return l.Host == c.Thread })
	hasItems := slices.ContainsFunc(j.items(), func(it *plan.Item) bool { return it.Entry.Thread == c.Thread })
	rowsOnlyHere := t.Table == 0 && len(c.Open())+len(c.Unshown()) > 0
	return c.Thread == j.state.Issue || hostsLane || hasItems || rowsOnlyHere || !c.Restorable()
}

// showAgainIfOld is for a thread that was just restored from its table. If that
// is old enough to have been swept, the sources have had months to change, and
// nothing tells whether the rows still read as the table showed them.
func (j *job) showAgainIfOld(t *thread) {
	isOldTable := func(c forge.Comment) bool { return c.ID == t.Table && adr.DateOf(c.Created.UTC()) < j.idleSince() }
	if slices.ContainsFunc(j.listed[t.Conversation.Thread], isOldTable) {
		t.Conversation.ShowAgain()
	}
}
