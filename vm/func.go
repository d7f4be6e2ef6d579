// Package vm evaluates formulas: at points, over boxes, and with gradients.
//
// A back end compiles an [expr.Formula] to a [Func]. [Compile] is the portable
// interpreter, and package jit gives the same bits from machine code. A Func
// holds a [Tape], and an [Evaluator] runs tapes:
//
//	f := vm.Compile(formula)
//	e := f.NewEvaluator()
//	var trace vm.Trace
//	var storage vm.Tape
//	ranges := e.Interval(f.Tape(), box, &trace)  // what can happen in the box?
//	short := trace.Simplify(0, &storage)         // the same function, there
//	err := e.Slice(short, xs, ys, zs, values)
//
// Goroutines may share a Func and its tape. Each needs its own Evaluator, traces
// and storage. An Evaluator runs any tape, whichever Func it came from.
package vm

import (
	"fmt"

	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Tape is a function as straight-line code. Its methods are Len, Outputs,
// IsConstant and CanSimplify. The zero Tape is storage for Trace.Simplify.
type Tape = tape.Tape

// A Trace records which way each selection went in each of [Lanes] boxes. Its
// methods are Choices(lane), and Simplify(lane, storage), which gives a shorter
// tape that is right inside that lane's box. The zero Trace is ready to use.
type Trace = tape.Trace

// A Func is a compiled formula. It never changes.
type Func interface {
	// Backend is "vm" or "jit".
	Backend() string
	// Tape is the whole function.
	Tape() *Tape
	// Vars is the number of variables. They are 0 until bound.
	Vars() int
	// Bind returns the same function with other values for its variables,
	// without compiling it again.
	Bind(values []float32) (Func, error)
	Hints() Hints
	NewEvaluator() *Evaluator
}

// Hints say how a renderer gets the most from a back end.
type Hints struct {
	// Tiles are the sides in pixels at which to shorten tapes, largest first.
	// Each is a quarter of the one before, and the last is that of a flat [Block].
	Tiles []int
}

// A Backend is a way to run tapes.
type Backend struct {
	Name      string
	Hints     Hints
	NewEngine func() Engine
}

// Compile prepares f for the interpreter. It panics if [expr.Formula.Check] fails.
func Compile(f expr.Formula) Func {
	return NewFunc(f, Backend{
		Name: "vm", Hints: Hints{Tiles: []int{256, 64, 16}},
		NewEngine: func() Engine { return new(interpreter) },
	})
}

// NewFunc is [Compile] for another back end. Only this module can read a tape's instructions, so an
// [Engine] from elsewhere passes them on to one of ours, perhaps to count or time the calls.
func NewFunc(f expr.Formula, backend Backend) Func {
	if err := f.Check(); err != nil {
		panic(err)
	}
	template := tape.Lower(f)
	return &compiled{backend, template, template.Bind(make([]float32, template.Vars()))}
}

type compiled struct {
	backend  Backend
	template *tape.Template
	tape     *Tape
}

func (c *compiled) Backend() string          { return c.backend.Name }
func (c *compiled) Tape() *Tape              { return c.tape }
func (c *compiled) Vars() int                { return c.template.Vars() }
func (c *compiled) Hints() Hints             { return c.backend.Hints }
func (c *compiled) NewEvaluator() *Evaluator { return &Evaluator{Engine: c.backend.NewEngine()} }

func (c *compiled) Bind(values []float32) (Func, error) {
	if len(values) < c.Vars() {
		return nil, fmt.Errorf("variable %d has no value: the function has %d", len(values), c.Vars())
	}
	if c.Vars() == 0 {
		return c, nil
	}
	return &compiled{c.backend, c.template, c.template.Bind(values)}, nil
}
