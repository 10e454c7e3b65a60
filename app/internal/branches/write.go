package branches

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"adrbot/app/internal/state"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/writing/recordpr"
)

// Write brings every branch and its pull request up to date, tells the
// conversations what came of their answers, and saves again. It takes a saved
// state, so that no commit is made for an answer that a crash could lose.
func (s *Set) Write(ctx context.Context, saved state.Saved) (state.Saved, error) {
	if err := s.observe(ctx); err != nil {
		return state.Saved{}, err
	}
	numbers, err := s.numbersOnBranches(ctx)
	if err != nil {
		return state.Saved{}, err
	}
	for _, branch := range slices.Clone(s.state.Branches) {
		if err := s.write(ctx, s.observed[branch], s.takenByOthers(branch, numbers)); err != nil {
			return state.Saved{}, fmt.Errorf("writing the records of %s: %w", branch.Batch.Log, err)
		}
	}
	s.state.Branches = slices.DeleteFunc(s.state.Branches, (*recordpr.RecordBranch).Idle)
	return saved.State().Save(ctx)
}

func (s *Set) write(ctx context.Context, branch *recordpr.Observed, taken []int) error {
	write, err := branch.StartWrite(ctx, taken)
	if err != nil {
		return err
	}
	for write.HasPush() {
		if err := s.push(ctx, write); err != nil {
			return err
		}
	}
	conversations, err := s.conversationsOf(ctx, branch)
	if err != nil {
		return err
	}
	left, err := write.Finish(ctx, conversations)
	if err != nil {
		return err
	}
	return s.track(ctx, append(left, branch.Progress()...))
}

// push stores the commit's hash before the branch is moved to it, so that the
// commit is recognised after a crash.
func (s *Set) push(ctx context.Context, write *recordpr.Write) error {
	if _, err := s.state.Save(ctx); err != nil {
		return err
	}
	if err := write.Push(ctx); err != nil {
		return err
	}
	_, err := s.state.Save(ctx)
	return err
}

func (s *Set) conversationsOf(ctx context.Context, branch *recordpr.Observed) (map[int]*interview.Conversation, error) {
	conversations := map[int]*interview.Conversation{}
	for _, number := range branch.Threads() {
		t, err := s.state.ThreadUnlessDamaged(ctx, number)
		if err != nil {
			return nil, err
		}
		if t != nil {
			conversations[number] = t.Conversation
		}
	}
	return conversations, nil
}

// numbersOnBranches reads the record numbers that each branch's files hold. There
// can be more than its batch knows of: a person's records, or those from before
// the database was lost.
func (s *Set) numbersOnBranches(ctx context.Context) (map[*recordpr.RecordBranch][]int, error) {
	numbers := map[*recordpr.RecordBranch][]int{}
	if len(s.state.Branches) == 1 { // no other branch could clash with it
		return numbers, nil
	}
	for _, branch := range s.state.Branches {
		log, err := s.logOn(ctx, branch)
		if err != nil {
			return nil, err
		}
		if log == nil {
			continue
		}
		for _, r := range log.Records {
			if r.Numbered {
				numbers[branch] = append(numbers[branch], r.Number)
			}
		}
	}
	return numbers, nil
}

// takenByOthers lists the numbers that the other branches of the same log hold.
func (s *Set) takenByOthers(branch *recordpr.RecordBranch, inFiles map[*recordpr.RecordBranch][]int) []int {
	var taken []int
	for _, other := range s.state.Branches {
		if other != branch && other.Batch.Log == branch.Batch.Log {
			taken = slices.Concat(taken, other.Batch.Numbers(), inFiles[other])
		}
	}
	return taken
}

// RequestReviews labels each record pull request that has been observed, asks for
// its reviews, and saves. One that fails holds up no other.
func (s *Set) RequestReviews(ctx context.Context) error {
	var failure error
	for _, branch := range s.state.Branches {
		if observed := s.observed[branch]; observed != nil {
			failure = cmp.Or(failure, observed.RequestReviews(ctx))
		}
	}
	_, err := s.state.Save(ctx)
	return cmp.Or(failure, err)
}
