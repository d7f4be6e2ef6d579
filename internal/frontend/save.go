package frontend

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend/ir"
	"github.com/zeroset3d/zeroset/internal/frontend/param"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// SaveOptions say how to write a graph.
type SaveOptions struct {
	// Format is "json" or "ir", which [Compile] reads back, or "dot", which Graphviz draws.
	Format string
	// Optimizer is nil for [Program.Optimizer].
	Optimizer *opt.Optimizer
	// FindBounds gives those that are noted for other programs: the low corner and then the high,
	// or nil. It is called only for a format that has them. It may be nil.
	FindBounds func(context.Context) ([]float64, error)
}

// hugeGraph is the number of nodes from which a graph's text may be refused as too long.
const hugeGraph = 400_000

// Optimizer is the default one. For a graph that was optimised before it was saved, it only drops
// what a layer does not need, so that the file draws just what its script did.
func (p *Program) Optimizer() *opt.Optimizer {
	if p.saved != nil && p.saved.IsOptimized {
		return opt.WithPasses(opt.Dead)
	}
	return opt.New()
}

// Save writes the whole model, with its parameters, parts and tables, as docs/graph.md describes.
// It writes nothing unless it can write all.
func (p *Program) Save(ctx context.Context, w io.Writer, o SaveOptions) error {
	format := GraphFormat(o.Format)
	if format == nil || format.write == nil {
		return fmt.Errorf("a graph is saved as json, ir or dot, not %q", o.Format)
	}
	parts, err := p.Parts(ctx)
	if err != nil {
		return err
	}
	s := saver{ctx: ctx, optimizer: cmp.Or(o.Optimizer, p.Optimizer()), graph: expr.NewGraph()}
	m := p.header()
	m.Graph, m.Drawing = s.graph, s.drawing(p)
	for _, part := range parts {
		m.Parts = append(m.Parts, ir.Part{Name: part.Name, Drawing: s.drawing(part.Program)})
	}
	m.Guards, m.IsOptimized = s.guards(p), m.IsOptimized || len(s.optimizer.Passes()) > 0
	m.Dimension = 2
	if s.graph.Formula(m.Solid.Field).Uses()[expr.Z] > 0 {
		m.Dimension = 3
	}
	if err := cmp.Or(ctx.Err(), m.Check()); err != nil {
		return err
	}
	var text bytes.Buffer
	if m.Graph.Len() >= hugeGraph {
		// A dry run refuses a text that is too long before it fills memory, and before the search for bounds.
		dryRun := limitedWriter{ctx: ctx, w: io.Discard}
		if err := format.write(m, &dryRun); err != nil {
			return err
		}
		const roomForBounds = 256
		text.Grow(dryRun.size + roomForBounds)
	}
	if format.HasBounds && o.FindBounds != nil {
		m.Bounds, err = o.FindBounds(ctx)
		if err != nil {
			return err
		}
	}
	if err := format.write(m, &limitedWriter{ctx: ctx, w: &text}); err != nil {
		return err
	}
	_, err = w.Write(text.Bytes())
	return err
}

// header has the parameters, and where the graph came from. A saved graph still points to its script.
func (p *Program) header() *ir.Model {
	m := &ir.Model{View: p.View}
	if p.saved != nil {
		m.Source, m.Places, m.IsOptimized = p.saved.Source, p.saved.Places, p.saved.IsOptimized
	} else if p.run != nil {
		m.Source, m.Places = filepath.Base(cmp.Or(p.Source().Name, "script")), ir.PlacesIn(p.Source().Text)
	}
	for _, q := range p.Params {
		saved := ir.Param{Name: q.Name, Number: q.Number, Step: q.Step, IsFixed: !q.IsVariable}
		switch {
		case q.Kind == TextParam:
			saved.Text = &q.Text
		case q.Kind == BoolParam:
			saved.Bool = &q.Bool
		case q.HasRange:
			saved.Range = &[2]float64{q.Min, q.Max}
		}
		m.Params = append(m.Params, saved)
	}
	return m
}

// A saver optimises each field, colour and material by itself, as for drawing, and gathers them in one graph.
type saver struct {
	ctx       context.Context
	optimizer *opt.Optimizer
	graph     *expr.Graph
}

func (s saver) add(f expr.Formula) []expr.ID {
	if s.ctx.Err() != nil {
		return make([]expr.ID, len(f.Outputs))
	}
	f = s.optimizer.Optimize(f)
	moved := make([]expr.ID, f.Graph.Len())
	for id, uses := range f.Uses() {
		switch n := f.Graph.Node(expr.ID(id)); {
		case uses == 0:
		case n.Op == expr.Data:
			moved[id] = s.graph.Data(f.Graph.Table(n))
		case n.IsLeaf():
			moved[id] = s.graph.Add(n)
		default:
			spans := f.Graph.Spans(expr.ID(id))
			if len(spans) == 0 {
				spans = []expr.Span{{Start: -1, End: -1}} // which is nowhere
			}
			for _, span := range spans {
				s.graph.SetSpan(span)
				moved[id] = s.graph.Binary(n.Op, moved[n.A], moved[n.B])
			}
		}
	}
	outputs := make([]expr.ID, len(f.Outputs))
	for i, id := range f.Outputs {
		outputs[i] = moved[id]
	}
	return outputs
}

func (s saver) drawing(p *Program) ir.Drawing {
	layer := func(l Layer) Layer {
		l.Field, l.Color = s.add(p.Graph.Formula(l.Field))[0], [3]expr.ID(s.add(p.Graph.Formula(l.Color[:]...)))
		if l.HasMaterial {
			l.Material = [2]expr.ID(s.add(p.Graph.Formula(l.Material[:]...)))
		}
		return l
	}
	d := ir.Drawing{Solid: layer(p.Solid)}
	if p.Fill != nil && len(p.Curves) > 0 {
		d.Fill = new(layer(*p.Fill))
	}
	for _, curve := range p.Curves {
		d.Curves = append(d.Curves, layer(curve))
	}
	return d
}

// guards leaves out any that the script met in float64 but the graph, by rounding, does not.
func (s saver) guards(p *Program) (saved []ir.Guard) {
	kept := param.Guards{Graph: p.guards.Graph}
	for i, sides := range p.guards.Sides(p.Vars()) {
		if g := p.guards.List[i]; g.Holds(sides) {
			kept.List = append(kept.List, g)
		}
	}
	if kept.List == nil {
		return nil
	}
	if p.saved == nil { // a script's come in no order
		slices.SortFunc(kept.List, param.Guard.Compare)
	}
	sides, seen := s.add(kept.Formula()), map[ir.Guard]bool{}
	for i, g := range kept.List {
		if next := (ir.Guard{Value: sides[2*i], Limit: sides[2*i+1], Strictly: g.Strictly}); !seen[next] {
			saved, seen[next] = append(saved, next), true
		}
	}
	return saved
}

// A limitedWriter refuses more text than can be read back.
type limitedWriter struct {
	ctx  context.Context
	w    io.Writer
	size int
}

func (t *limitedWriter) Write(data []byte) (int, error) {
	t.size += len(data)
	if t.size > files.MaxText {
		return 0, fmt.Errorf("the graph's text would be larger than %d MB, the most that can be read", files.MaxText>>20)
	}
	if err := t.ctx.Err(); err != nil {
		return 0, err
	}
	return t.w.Write(data)
}
