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

// Compile prepares f for the interpreter. It panics if [expr.Formula.Check] fails.
func Compile(f expr.Formula) Func {
	if err := f.Check(); err != nil {
		panic(err)
	}
	template := tape.Lower(f)
	return &compiled{template, template.Bind(make([]float32, template.Vars()))}
}

type compiled struct {
	template *tape.Template
	tape     *Tape
}

func (*compiled) Backend() string          { return "vm" }
func (c *compiled) Tape() *Tape            { return c.tape }
func (c *compiled) Vars() int              { return c.template.Vars() }
func (*compiled) Hints() Hints             { return Hints{Tiles: []int{256, 64, 16}} }
func (*compiled) NewEvaluator() *Evaluator { return &Evaluator{Engine: new(interpreter)} }

func (c *compiled) Bind(values []float32) (Func, error) {
	if len(values) < c.Vars() {
		return nil, fmt.Errorf("variable %d has no value: the function has %d", len(values), c.Vars())
	}
	if c.Vars() == 0 {
		return c, nil
	}
	return &compiled{c.template, c.template.Bind(values)}, nil
}
