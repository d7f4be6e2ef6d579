package parallel

import (
	"context"
	"sync"
)

// A Once holds a result that is computed when it is first asked for. It is like [sync.OnceValues],
// but for work that can be cancelled. Goroutines may share one. The zero Once is empty.
type Once[T any] struct {
	mu sync.Mutex
	// attempt is nil unless a goroutine is computing, and is closed when that one stops.
	attempt chan struct{}
	isKnown bool
	value   T
	err     error
}

// Get returns the result, or ctx's error if ctx has ended. Compute must stop soon after ctx ends.
//
// One caller computes while the others wait. An attempt that is cancelled or panics is not
// remembered, and the next caller starts again.
func (o *Once[T]) Get(ctx context.Context, compute func() (T, error)) (T, error) {
	var none T
	for ctx.Err() == nil {
		o.mu.Lock()
		isKnown, attempt := o.isKnown, o.attempt
		if !isKnown && attempt == nil {
			o.attempt = make(chan struct{})
		}
		o.mu.Unlock()
		switch {
		case isKnown:
			return o.value, o.err
		case attempt == nil:
			o.try(ctx, compute)
		default:
			select {
			case <-attempt:
			case <-ctx.Done():
			}
		}
	}
	return none, ctx.Err()
}

// IsKnown reports whether [Once.Get] has its result already.
func (o *Once[T]) IsKnown() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.isKnown
}

func (o *Once[T]) try(ctx context.Context, compute func() (T, error)) {
	isKnown := false
	defer func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		close(o.attempt)
		o.attempt, o.isKnown = nil, isKnown
	}()
	value, err := compute()
	if ctx.Err() == nil {
		o.value, o.err, isKnown = value, err, true
	}
}

// A OnceMap has a [Once] for each key. The zero OnceMap is empty.
type OnceMap[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]*Once[V]
}

// Get is [Once.Get] for one key.
func (m *OnceMap[K, V]) Get(ctx context.Context, key K, compute func() (V, error)) (V, error) {
	m.mu.Lock()
	if m.entries == nil {
		m.entries = map[K]*Once[V]{}
	}
	entry := m.entries[key]
	if entry == nil {
		entry = new(Once[V])
		m.entries[key] = entry
	}
	m.mu.Unlock()
	return entry.Get(ctx, compute)
}
