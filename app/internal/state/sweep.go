package state

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/writing/plan"
	"adrbot/internal/writing/recordpr"
)

const (
	// idleDays is how long a conversation is kept after anything last happened in it.
	idleDays = 90
	// threadsPerSweep is how many conversations one sweep looks at.
	threadsPerSweep = 200
)

// Lister is a [Store] that can list its documents. With one that cannot, idle
// conversations are never deleted.
type Lister interface {
	// Names lists, in order, up to limit of the names that start with prefix and
	// come after a given one.
	Names(ctx context.Context, repo int64, prefix, after string, limit int) ([]string, error)
}

// Sweep looks at the "Decision log" issue's conversation and at the next few
// others. It deletes those that have long been idle, and thins out the rest.
func (s *State) Sweep(ctx context.Context) error {
	numbers, err := s.nextToSweep(ctx)
	if err != nil {
		return err
	}
	if s.Issue != 0 && !slices.Contains(numbers, s.Issue) {
		numbers = append(numbers, s.Issue)
	}
	for _, number := range numbers {
		err := s.sweepThread(ctx, number)
		if err := s.SkipDamaged(ctx, err); err != nil {
			return err
		}
	}
	return nil
}

// nextToSweep lists the threads after those of the last sweep. After the last
// thread, it starts again from the first.
func (s *State) nextToSweep(ctx context.Context) ([]int, error) {
	lister, canList := s.documents.store.(Lister)
	if !canList {
		return nil, nil
	}
	names, err := lister.Names(ctx, s.documents.repo, threadPrefix, s.Swept, threadsPerSweep)
	if err != nil {
		return nil, fmt.Errorf("listing the conversations: %w", err)
	}
	s.Swept = ""
	if len(names) == threadsPerSweep {
		s.Swept = names[len(names)-1]
	}
	var numbers []int
	for _, name := range names {
		if number, err := strconv.Atoi(strings.TrimPrefix(name, threadPrefix)); err == nil {
			numbers = append(numbers, number)
		}
	}
	return numbers, nil
}

func (s *State) sweepThread(ctx context.Context, number int) error {
	t, err := s.Thread(ctx, number)
	if err != nil {
		return err
	}
	if t.New || slices.Contains(s.Stale, number) {
		return nil
	}
	if t.Active == "" { // an earlier version of adrbot stored no date, so it counts as active today
		t.Active = s.Today()
	}
	t.Conversation.ForgetUnproposed()
	t.Conversation.ForgetWaiting()
	if t.Active >= s.idleSince() || s.mustKeep(t) {
		return nil
	}
	// A scan that was given up on leaves its document behind.
	if _, err := s.documents.load(ctx, backfillName(number), new(json.RawMessage)); err != nil {
		return err
	}
	s.DeleteBackfill(number)
	s.documents.remove(threadName(number))
	delete(s.threads, number)
	return nil
}

// idleSince is the day before which a conversation counts as long idle.
func (s *State) idleSince() adr.Date { return adr.DateOf(s.now().UTC().AddDate(0, 0, -idleDays)) }

// MayHaveBeenSwept reports whether a conversation that began at a time is old
// enough for a sweep to have deleted it.
func (s *State) MayHaveBeenSwept(began time.Time) bool {
	return adr.DateOf(began.UTC()) < s.idleSince()
}

// mustKeep reports whether deleting a thread would lose something that its table,
// the repository and another scan cannot give back.
func (s *State) mustKeep(t *Thread) bool {
	c := t.Conversation
	hostsRecords := slices.ContainsFunc(s.Branches, func(b *recordpr.RecordBranch) bool { return b.Host == c.Thread })
	hasItems := slices.ContainsFunc(s.Items(), func(it *plan.Item) bool { return it.Entry.Thread == c.Thread })
	hasUnpublishedRows := t.Table == 0 && len(c.Open())+len(c.Unshown()) > 0
	isInUse := c.Thread == s.Issue || hostsRecords || hasItems
	return isInUse || hasUnpublishedRows || !c.Restorable()
}
