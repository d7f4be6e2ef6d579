// Package memo remembers costly results from one compile of a script to the next.
package memo

import (
	"maps"
	"sync"
)

// roundsKept is how many sweeps an unused entry outlives, so that undoing an edit is quick too.
const roundsKept = 4

// A Map keeps each value for as long as it goes on being asked for. Goroutines may share
// one. The zero Map is empty.
type Map[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]entry[V]
	round   int
}

type entry[V any] struct {
	value    V
	lastUsed int
}

// Get returns the value for key, and calls create if there is none. Create may use the map,
// and if it panics nothing is kept.
func (m *Map[K, V]) Get(key K, create func() V) V {
	m.mu.Lock()
	e, ok := m.entries[key]
	m.mu.Unlock()
	if !ok {
		e.value = create()
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.entries == nil {
		m.entries = map[K]entry[V]{}
	}
	m.entries[key] = entry[V]{e.value, m.round}
	return e.value
}

// Has reports whether there is a value for key.
func (m *Map[K, V]) Has(key K) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	_, ok := m.entries[key]
	return ok
}

// Sweep ends a round, and forgets what the last few did not use.
func (m *Map[K, V]) Sweep() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.round++
	maps.DeleteFunc(m.entries, func(_ K, e entry[V]) bool { return m.round-e.lastUsed > roundsKept })
}

// A Result lets a [Map] remember a failure too.
type Result[V any] struct {
	Value V
	Err   error
}
