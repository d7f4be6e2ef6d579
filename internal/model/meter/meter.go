// Package meter counts the evaluating that a picture takes, and charges it to the nodes of the graph.
package meter

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A rate is what one point or box costs in some kind of evaluation, relative to a plain value.
type rate struct {
	arithmetic, lookup float64
	// shares says that what does not depend on every axis is computed for fewer points.
	shares bool
}

// These come from timing the JIT's calls as it drew the examples.
var (
	valueRate    = rate{1, 1, false}
	blockRate    = rate{3, 1, true}
	gradientRate = rate{3.5, 1.5, false}
	intervalRate = rate{5, 6, false}
	affineRate   = rate{13, 7, false}
)

// A Meter is a back end that passes its work on to another, and adds up how much of it each
// node causes. It is for one goroutine.
type Meter struct {
	inner vm.Func
	// slowness is the time of the inner back end's arithmetic, relative to the JIT's. Lookups are the same in
	// both.
	slowness float64
	isOn     bool
	// accounts has one for each label. The first is for instructions that are no node.
	accounts []Account
}

// An Account is the work that one node has caused.
type Account struct {
	Graph *expr.Graph
	ID    expr.ID
	// Work is in additions.
	Work float64
}

// New passes work on to the back end of inner. It counts nothing until [Meter.Start].
func New(inner vm.Func) *Meter {
	m := &Meter{inner: inner, slowness: 1, accounts: make([]Account, 1)}
	if inner.Backend() == "vm" {
		m.slowness = 10
	}
	return m
}

// Start begins the count.
func (m *Meter) Start() { m.isOn = true }

// Accounts has one for each node of each formula that was compiled.
func (m *Meter) Accounts() []Account { return m.accounts[1:] }

// Compile gives a function whose work is counted.
func (m *Meter) Compile(f expr.Formula) (vm.Func, error) {
	template := tape.LowerLabelled(f, func(id expr.ID) int32 {
		m.accounts = append(m.accounts, Account{Graph: f.Graph, ID: id})
		return int32(len(m.accounts) - 1)
	})
	return meteredFunc{Func: m.inner, meter: m, template: template}.Bind(make([]float32, template.Vars()))
}

type meteredFunc struct {
	vm.Func
	meter    *Meter
	template *tape.Template
	tape     *vm.Tape
}

func (f meteredFunc) Tape() *vm.Tape { return f.tape }
func (f meteredFunc) Vars() int      { return f.template.Vars() }

func (f meteredFunc) Bind(values []float32) (vm.Func, error) {
	f.tape = f.template.Bind(values)
	return f, nil
}

func (f meteredFunc) NewEvaluator() *vm.Evaluator {
	e := meteredEngine{f.Func.NewEvaluator().Engine, f.meter}
	if inner, ok := e.Engine.(affine.Engine); ok {
		return &vm.Evaluator{Engine: meteredAffineEngine{e, inner}}
	}
	return &vm.Evaluator{Engine: e}
}

// charge adds to each node the cost of running a tape on n points or boxes.
func (m *Meter) charge(t *vm.Tape, n int, r rate) {
	if !m.isOn {
		return
	}
	code := tape.Instructions(t)
	for i, label := range tape.Labels(t) {
		cost, share := tape.Cost(code[i].Code)
		switch code[i].Code.Op() {
		case expr.Const: // as is all that depends on parameters alone
			continue
		case expr.Lookup:
			a := &m.accounts[label]
			looked, _ := a.Graph.Arguments(a.Graph.Node(a.ID))
			cost = table.CostOf(looked) * r.lookup
		default:
			cost *= m.slowness * r.arithmetic
		}
		if r.shares {
			cost *= share
		}
		m.accounts[label].Work += cost * float64(n)
	}
}

type meteredEngine struct {
	vm.Engine
	*Meter
}

func (e meteredEngine) Intervals(t *vm.Tape, boxes *vm.Boxes, n int, out []vm.Intervals, trace *vm.Trace) {
	e.charge(t, n, intervalRate)
	e.Engine.Intervals(t, boxes, n, out, trace)
}

func (e meteredEngine) Batch(t *vm.Tape, points *vm.Points, n int, out []vm.Values) {
	e.charge(t, n, valueRate)
	e.Engine.Batch(t, points, n, out)
}

func (e meteredEngine) Gradients(t *vm.Tape, points *vm.Points, n int, out []vm.Gradients) {
	e.charge(t, n, gradientRate)
	e.Engine.Gradients(t, points, n, out)
}

func (e meteredEngine) Block(t *vm.Tape, block *vm.Block, out []vm.Values) {
	e.charge(t, vm.BatchSize, blockRate)
	e.Engine.Block(t, block, out)
}

type meteredAffineEngine struct {
	meteredEngine
	affine affine.Engine
}

func (e meteredAffineEngine) Affines(t *vm.Tape, in *[3]affine.Forms, out []affine.Forms, trace *vm.Trace) {
	e.charge(t, vm.Lanes, affineRate)
	e.affine.Affines(t, in, out, trace)
}

// Work counts, in additions, the evaluating that draw does of a model. Unlike a time, that is the
// same on every run. Draw must use one thread, and a renderer of its own.
func Work(ctx context.Context, m *model.Model, draw func(*model.Model) error) (total float64, err error) {
	meter := New(m.Solid.Field)
	metered, err := m.Rebuilt(ctx, m.Program(), meter.Compile)
	if err != nil {
		return 0, err
	}
	meter.Start()
	err = draw(metered)
	for _, a := range meter.accounts {
		total += a.Work
	}
	return total, err
}
