package github

import (
	"sync"
	"time"
)

// memoSize bounds a memo. That many tokens take about a megabyte.
const memoSize = 1500

// memo remembers answers for a while. Its zero value is ready.
type memo[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]memoEntry[V]
}

type memoEntry[V any] struct {
	value   V
	expires time.Time
}

// get returns the remembered value, or else that of load, which also says how
// long it is good for. Errors are not remembered.
func (m *memo[K, V]) get(key K, load func() (V, time.Duration, error)) (V, error) {
	m.mu.Lock()
	entry := m.entries[key]
	m.mu.Unlock()
	if time.Now().Before(entry.expires) {
		return entry.value, nil
	}
	value, life, err := load()
	if err != nil {
		var none V
		return none, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.entries == nil {
		m.entries = map[K]memoEntry[V]{}
	}
	if len(m.entries) >= memoSize {
		m.dropSoonest()
	}
	m.entries[key] = memoEntry[V]{value, time.Now().Add(life)}
	return value, nil
}

func (m *memo[K, V]) dropSoonest() {
	var victim K
	var soonest time.Time
	for key, entry := range m.entries {
		if soonest.IsZero() || entry.expires.Before(soonest) {
			victim, soonest = key, entry.expires
		}
	}
	delete(m.entries, victim)
}

// peek returns what is remembered for a key, even if it has expired.
func (m *memo[K, V]) peek(key K) (value V, found bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	entry, found := m.entries[key]
	return entry.value, found
}

func (m *memo[K, V]) drop(key K) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.entries, key)
}
