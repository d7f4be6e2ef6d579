package picking

import (
	"context"
	"strings"
	"sync"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Cache keeps the latest map. Goroutines may share one.
type Cache struct {
	mu      sync.Mutex
	program *frontend.Program
	m       *Map
}

// Map is [NewMap], unless the last was of this program.
func (c *Cache) Map(ctx context.Context, program *frontend.Program) (*Map, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.program != program {
		m, err := NewMap(ctx, program)
		if err != nil {
			return nil, err
		}
		c.program, c.m = program, m
	}
	return c.m, nil
}

// RemapSpan finds some bytes of a text in a later version of it. If they lie among the changes, it gives
// the start of the line that has their number.
func RemapSpan(span expr.Span, old, now string) (from, to int) {
	from, to = int(span.Start), int(span.End)
	switch grown := len(now) - len(old); {
	case strings.HasPrefix(now, old[:to]):
		return from, to
	case strings.HasSuffix(now, old[from:]):
		return from + grown, to + grown
	}
	start, lines := 0, strings.Count(old[:from], "\n")
	for line := range strings.Lines(now) {
		lines--
		if lines < 0 {
			break
		}
		start += len(line)
	}
	return start, start
}
