package action

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"adrbot/app"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/gitrepo"
)

// StateRef is where a repository keeps the state. It is no branch, so a clone does
// not fetch it, and no rule for branches applies to it.
const StateRef = "refs/adrbot/state"

// store is the files on [StateRef]. Changes stay in memory until it is flushed.
// It is safe for concurrent use, since the lease is renewed in the background.
type store struct {
	ref       *gitrepo.FileRef
	holder    string // names this run in the lease
	leaseTime time.Duration

	mu      sync.Mutex
	commit  string // that was last loaded or pushed; "" if there is no state yet
	files   map[string][]byte
	changed bool
	pushed  time.Time
	// refusal is why no push can succeed until the next load.
	refusal error
}

// load drops any changes, and fetches the state.
func (s *store) load(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.changed, s.pushed, s.refusal = false, time.Time{}, nil
	err := retry(ctx, func() (err error) {
		s.commit, s.files, err = s.ref.Load(ctx)
		return err
	})
	if err != nil {
		return fmt.Errorf("fetching %s, for which the job needs `contents: write` under `permissions`: %w", StateRef, err)
	}
	return nil
}

func (s *store) get(name string) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.files[name]
}

// put changes some files at once. A nil one is deleted.
func (s *store) put(files map[string][]byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for name, data := range files {
		s.changed = s.changed || !bytes.Equal(data, s.files[name])
		if data == nil {
			delete(s.files, name)
		} else {
			s.files[name] = data
		}
	}
}

// names lists the files, in order.
func (s *store) names() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.files))
}

// flush pushes any changes, and takes or renews the lease. With none, it still
// pushes once a third of the lease has passed. So after it succeeds, no other run
// is about to take over.
func (s *store) flush(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.changed && time.Since(s.pushed) < s.leaseTime/3 {
		return s.refusal
	}
	s.files[leaseFile] = lease{Holder: s.holder, Renewed: time.Now().UTC()}.encode()
	return s.push(ctx)
}

// release pushes the state with no lease. It has a little time even if the run
// has been cancelled.
func (s *store) release(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), releaseTime)
		defer cancel()
	}
	delete(s.files, leaseFile)
	return s.push(ctx)
}

func (s *store) push(ctx context.Context) error {
	if s.refusal != nil {
		return s.refusal
	}
	began := time.Now()
	commit, err := s.ref.Commit(ctx, s.files, began)
	if err != nil {
		return fmt.Errorf("committing the state: %w", err)
	}
	err = retry(ctx, func() error { return s.ref.Push(ctx, commit, s.commit) })
	if err == nil {
		s.commit, s.changed, s.pushed = commit, false, began
		return nil
	}
	err = fmt.Errorf("pushing %s: %w", StateRef, err)
	if cannotSave(err) {
		s.refusal = err
	}
	return err
}

// The bot's documents are the files of one folder.
const documentFolder, documentSuffix = "documents/", ".json"

// botStore is the store as the bot sees it. It serves one repository, whatever
// id it is given.
type botStore struct {
	store *store
	run   *run
}

// The bot deletes idle conversations only if its store can list them.
var _ app.DocumentLister = botStore{}

func (b botStore) Load(_ context.Context, _ int64, name string) ([]byte, error) {
	return b.store.get(documentFolder + name + documentSuffix), nil
}

func (b botStore) Save(_ context.Context, _ int64, documents map[string][]byte) error {
	files := map[string][]byte{}
	for name, data := range documents {
		files[documentFolder+name+documentSuffix] = data
	}
	b.store.put(files)
	return nil
}

func (b botStore) Enqueue(_ context.Context, event forge.Event) error {
	b.run.journal.Inbox.add(event)
	b.run.saveJournal()
	return nil
}

func (b botStore) Names(_ context.Context, _ int64, prefix, after string, limit int) ([]string, error) {
	var names []string
	for _, file := range b.store.names() {
		name := strings.TrimSuffix(strings.TrimPrefix(file, documentFolder), documentSuffix)
		if strings.HasPrefix(name, prefix) && name > after {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names[:min(len(names), limit)], nil
}
