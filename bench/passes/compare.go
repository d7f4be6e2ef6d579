package main

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/zeroset3d/zeroset/bench/internal/process"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/meter"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

const leastRounds = 3

// A comparison has one model's result for each change, which is nil if its graph is the default's.
type comparison struct {
	path    string
	results []*result
}

type result struct {
	nodes int
	// work is that of a frame, as the inspector counts it.
	work float64
	// compile and frame are the least of the rounds, in milliseconds.
	compile, frame float64
	// unlike counts the pixels that differ visibly from the default's.
	unlike int
}

// A scene is a model and the one view of it that every change draws.
type scene struct {
	source   frontend.Source
	cache    frontend.Cache // as between two keys in the window: fonts and files are already decoded
	renderer *render.Renderer
	stage    model.BoundedSolid
}

func compare(ctx context.Context, source frontend.Source, size int, budget time.Duration) (comparison, error) {
	s, c := &scene{source: source, renderer: render.New(1)}, comparison{path: source.Name}
	want, img := image.NewRGBA(image.Rect(0, 0, size, size)), image.NewRGBA(image.Rect(0, 0, size, size))
	m, err := s.compile(ctx, opt.New())
	if err == nil {
		err = s.fit(ctx, m)
	}
	if err == nil {
		err = s.draw(ctx, s.renderer, m, want)
	}
	if err != nil {
		return c, err
	}
	program := m.Program()
	field, all := program.Graph.Formula(program.Solid.Field), changes(program.Vars())
	for i, change := range all {
		c.results = append(c.results, nil)
		if i < alwaysTimed || !isSame(opt.WithPasses(change.passes...).Optimize(field), opt.New().Optimize(field)) {
			if c.results[i], err = s.count(ctx, opt.WithPasses(change.passes...), img); err != nil {
				return c, err
			}
			c.results[i].unlike = countUnlike(img, want)
		}
	}
	for round, start := 0, process.Clock(); round < leastRounds || process.Clock()-start < budget; round++ {
		for _, i := range rand.Perm(len(all)) {
			if r := c.results[i]; r != nil {
				if err := s.time(ctx, opt.WithPasses(all[i].passes...), img, r); err != nil {
					return c, err
				}
			}
		}
	}
	return c, nil
}

func (s *scene) compile(ctx context.Context, o *opt.Optimizer) (*model.Model, error) {
	return model.Compile(ctx, s.source, model.Options{Optimizer: o, Cache: &s.cache})
}

func (s *scene) fit(ctx context.Context, m *model.Model) (err error) {
	if m.Dimension == 2 {
		s.stage.Extent, err = m.Extent(ctx, new(float64), render.Thorough)
	} else {
		s.stage, err = m.Bounded(ctx, nil, render.Thorough)
	}
	return err
}

func (s *scene) draw(ctx context.Context, r *render.Renderer, m *model.Model, img *image.RGBA) error {
	size, stage, style := img.Rect.Size(), s.stage, render.Style{Draft: true}
	if m.Dimension == 2 {
		return r.Plot(ctx, m.Fill, m.Curves, bounds.FitAspect(stage.PlotBox(), size), style, img)
	}
	stage.Layer = m.Solid
	if stage.Endless {
		cut, err := m.Bounded(ctx, &stage.Box, render.Quick)
		if err != nil {
			return err
		}
		stage.Layer = cut.Layer
	}
	return stage.Shade(ctx, r, render.Camera{Azimuth: 45, Elevation: 35}.Fit(stage.Ball, &stage.Box, size), style, img)
}

// count gives a result that has yet to be timed.
func (s *scene) count(ctx context.Context, o *opt.Optimizer, img *image.RGBA) (*result, error) {
	m, err := s.compile(ctx, o)
	if err != nil {
		return nil, err
	}
	work, err := meter.Work(ctx, m, func(metered *model.Model) error { return s.draw(ctx, render.New(1), metered, img) })
	return &result{nodes: m.Nodes, work: work, compile: math.Inf(1), frame: math.Inf(1)}, err
}

func (s *scene) time(ctx context.Context, o *opt.Optimizer, img *image.RGBA, r *result) error {
	runtime.GC()
	start := process.Clock()
	m, err := s.compile(ctx, o)
	if err != nil {
		return err
	}
	compiled := process.Clock()
	err = s.draw(ctx, s.renderer, m, img)
	r.frame = min(r.frame, (process.Clock()-compiled).Seconds()*1000)
	r.compile = min(r.compile, (compiled-start).Seconds()*1000)
	return err
}

// isSame reports whether two formulas are the same tree, however their nodes are numbered.
func isSame(a, b expr.Formula) bool {
	both := a.Graph.Derive()
	add := func(f expr.Formula) expr.ID {
		moved := make([]expr.ID, f.Graph.Len())
		for id := range moved {
			n := f.Graph.Node(expr.ID(id))
			if !n.IsLeaf() {
				n.A, n.B = moved[n.A], moved[n.B]
			}
			moved[id] = both.Add(n)
		}
		return moved[f.Outputs[0]]
	}
	return add(a) == add(b)
}

func countUnlike(a, b *image.RGBA) (count int) {
	const visible = 8
	for i := 0; i < len(a.Pix); i += 4 {
		if !slices.EqualFunc(a.Pix[i:i+4], b.Pix[i:i+4], func(u, v uint8) bool { return max(u, v)-min(u, v) < visible }) {
			count++
		}
	}
	return count
}
