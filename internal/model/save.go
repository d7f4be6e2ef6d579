package model

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// hugeGraph is the number of nodes from which a graph's text may be refused as too long.
const hugeGraph = 400_000

// Save writes the graph in one of [frontend.GraphFormats].
func (m *Model) Save(ctx context.Context, w io.Writer, format string) error {
	return saver{m.program, m.optimizer, m.savedBounds}.save(ctx, w, format)
}

// Save is [Model.Save]. It compiles only if the format notes the model's bounds.
func (p *Parsed) Save(ctx context.Context, w io.Writer, format string) error {
	findBounds := func(ctx context.Context) ([]float64, error) {
		m, err := p.Compile(ctx)
		if err != nil {
			return nil, err
		}
		return m.savedBounds(ctx)
	}
	return saver{p.Program, p.options.optimizerFor(p.Program), findBounds}.save(ctx, w, format)
}

// savedBounds are nil for a model that is empty or endless.
func (m *Model) savedBounds(ctx context.Context) ([]float64, error) {
	extent, err := m.Extent(ctx, m.OwnSlice(), render.Thorough)
	if err != nil || !extent.Finite() {
		return nil, err
	}
	return BoundsList(extent.Box, m.Dimension), nil
}

type saver struct {
	program    *frontend.Program
	optimizer  *opt.Optimizer
	findBounds func(context.Context) ([]float64, error)
}

func (s saver) save(ctx context.Context, w io.Writer, name string) (err error) {
	p, format := s.program, frontend.GraphFormat(name)
	o := frontend.SaveOptions{Format: name, Optimizer: s.optimizer}
	switch {
	case format == nil:
		return fmt.Errorf("a graph is saved as one of %s; not %q", strings.Join(frontend.GraphFormats(), ", "), name)
	case format == frontend.VM:
		return writeVM(w, s.optimizer.Optimize(p.Graph.Formula(p.Solid.Field)), p.Vars())
	case format.HasBounds && p.Graph.Len() >= hugeGraph:
		return s.saveHuge(ctx, w, o)
	case format.HasBounds:
		o.Bounds, err = s.findBounds(ctx)
		if err != nil {
			return err
		}
	}
	return p.Save(ctx, w, o)
}

// saveHuge writes a trial text without the bounds while they are being found. A text that is too
// long is then refused at once, and not after a search of some seconds.
func (s saver) saveHuge(ctx context.Context, w io.Writer, o frontend.SaveOptions) error {
	searching, stopSearch := context.WithCancel(ctx)
	defer stopSearch()
	var trial bytes.Buffer
	var found []float64
	var trialErr, searchErr error
	panicked := parallel.Run(2, func(job int) {
		if job == 1 {
			found, searchErr = s.findBounds(searching)
			return
		}
		trialErr = s.program.Save(ctx, &trial, o)
		if trialErr != nil {
			stopSearch()
		}
	})
	if err := cmp.Or(panicked, trialErr, searchErr); err != nil {
		return err
	}
	if found == nil {
		_, err := trial.WriteTo(w)
		return err
	}
	o.Bounds = found
	return s.program.Save(ctx, w, o)
}
