package model

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm/opt"
)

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

func (s saver) save(ctx context.Context, w io.Writer, name string) error {
	p, format := s.program, frontend.GraphFormat(name)
	if format == nil {
		return fmt.Errorf("a graph is saved as one of %s; not %q", strings.Join(frontend.GraphFormats(), ", "), name)
	}
	// A long line is saved as a formula if it must be, or if that keeps a slider.
	if format == frontend.VM || steering(p) > 0 {
		plain, err := p.WithLinesAsFormulas(ctx)
		if err != nil {
			return err
		}
		if format == frontend.VM || steering(plain) < steering(p) {
			p = plain
		}
	}
	if format == frontend.VM {
		return writeVM(w, s.optimizer.Optimize(p.Graph.Formula(p.Solid.Field)), p.Vars())
	}
	return p.Save(ctx, w, frontend.SaveOptions{Format: name, Optimizer: s.optimizer, FindBounds: s.findBounds})
}

// steering counts the numbers that steer the script.
func steering(p *frontend.Program) (n int) {
	for _, param := range p.Params {
		if param.Kind == frontend.NumberParam && !param.IsVariable {
			n++
		}
	}
	return n
}

// WithLinesAsFormulas is the model of [frontend.Program.WithLinesAsFormulas].
func (m *Model) WithLinesAsFormulas(ctx context.Context) (*Model, error) {
	plain, err := m.program.WithLinesAsFormulas(ctx)
	if err != nil || plain == m.program {
		return m, err
	}
	return build(ctx, plain, m.optimizer, m.backend)
}
