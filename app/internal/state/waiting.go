package state

import (
	"context"

	"adrbot/internal/conversation/interview"
)

const waitingName = "possible"

// WaitingList holds the possible decisions that wait for the "Decision log" issue
// to have a table. It is a conversation that nobody is shown, so it numbers,
// compares and lapses its rows as any other does.
func (s *State) WaitingList(ctx context.Context) (*interview.Conversation, error) {
	if list, loaded := s.documents.values[waitingName].(*interview.Conversation); loaded {
		return list, nil
	}
	list := &interview.Conversation{Thread: -1}
	if _, err := s.documents.load(ctx, waitingName, list); err != nil {
		return nil, err
	}
	return list, nil
}

// DeleteWaitingList deletes the list, if [State.WaitingList] has returned one with rows.
func (s *State) DeleteWaitingList() {
	list, loaded := s.documents.values[waitingName].(*interview.Conversation)
	if loaded && len(list.Rows) > 0 {
		s.documents.remove(waitingName)
	}
}
