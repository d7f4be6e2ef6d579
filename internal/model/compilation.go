package model

import (
	"context"
	"maps"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/frontend"
)

// A Compilation is a source with its options, which is compiled by whichever goroutine first needs
// the model. The window's preview and its exports share one, so that the script runs once for both.
type Compilation struct {
	source  frontend.Source
	options Options
	// latest is replaced when a file that the script read has changed.
	latest atomic.Pointer[parallel.Once[Outcome]]
}

// An Outcome is what came of a compilation.
type Outcome struct {
	// Model is nil if there was an error.
	Model *Model
	// Files are those that the script looked for, even if it then failed.
	Files files.Versions
}

// NewCompilation does no work yet. The map in the options must not change afterwards.
func NewCompilation(src frontend.Source, o Options) *Compilation {
	c := &Compilation{source: src, options: o}
	c.latest.Store(new(parallel.Once[Outcome]))
	return c
}

// IsOf reports whether c gives the model of a source with some options.
func (c *Compilation) IsOf(src frontend.Source, o Options) bool {
	return c.source == src && c.options.Backend == o.Backend && c.options.Optimizer == o.Optimizer && maps.Equal(c.options.Set, o.Set)
}

// WithSet is a compilation of the same source, with a value for one more parameter.
func (c *Compilation) WithSet(name, typed string) *Compilation {
	return NewCompilation(c.source, c.options.WithSet(name, typed))
}

// Outcome compiles, unless that is done. It is for a caller that watches the files itself.
func (c *Compilation) Outcome(ctx context.Context) (Outcome, error) {
	return c.get(ctx, c.latest.Load())
}

// Model gives the model of the files as they are now: it compiles again if one of them has changed.
func (c *Compilation) Model(ctx context.Context) (*Model, error) {
	once := c.latest.Load()
	outcome, err := c.get(ctx, once)
	if hasChanged(outcome.Files) {
		c.latest.CompareAndSwap(once, new(parallel.Once[Outcome]))
		outcome, err = c.Outcome(ctx)
	}
	return outcome.Model, err
}

// Draft is [Compilation.Outcome], but may quickly give a model whose program is a draft. One that is not is shared as usual.
func (c *Compilation) Draft(ctx context.Context) (Outcome, error) {
	once := c.latest.Load()
	if once.IsKnown() {
		return c.get(ctx, once)
	}
	outcome, err := c.compile(ctx, true)
	if err == nil && outcome.Model.program.IsDraft {
		return outcome, nil
	}
	return once.Get(ctx, func() (Outcome, error) { return outcome, err })
}

func (c *Compilation) get(ctx context.Context, once *parallel.Once[Outcome]) (Outcome, error) {
	return once.Get(ctx, func() (Outcome, error) { return c.compile(ctx, false) })
}

func (c *Compilation) compile(ctx context.Context, allowsDraft bool) (Outcome, error) {
	read, o := files.Versions{}, c.options
	o.Draft, o.OnFile = allowsDraft, func(path string) {
		read.Note(path)
		if c.options.OnFile != nil {
			c.options.OnFile(path)
		}
	}
	m, err := Compile(ctx, c.source, o)
	return Outcome{m, read}, err
}

func hasChanged(read files.Versions) bool {
	for path, before := range read {
		now, _ := files.Stat(path) // a missing file has the zero version
		if now != before {
			return true
		}
	}
	return false
}
