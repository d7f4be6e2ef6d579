// Package shaders writes a formula as source code in C, CUDA, HIP, Metal, GLSL or WGSL.
//
// [Compile] gives one file with this function, or its like, and only the helpers that it needs:
//
//	float model(float x, float y, float z)
//
// Every other name in the file starts with the function's, so several models can be pasted together.
// Goroutines may compile one formula at the same time.
//
// # Kernels
//
// A kernel reads a buffer of points and fills a buffer of values, or of gradients if those are
// asked for. It runs in groups of [GroupSize], so the last group is usually ragged, and the [Mode]
// says what happens there. In C, CUDA, HIP and Metal a guarded kernel is told how many elements
// each buffer has; in GLSL and WGSL it asks the buffers. The kernel in C runs its groups in turn.
//
// # Where the results differ from Zeroset's own
//
// Mod, round, compare, the hashes, and the way that min and max pass NaN on are the same in every
// dialect, bit for bit. So is the rest of the arithmetic in C, CUDA and HIP, unless the compiler
// fuses products with sums, as -ffp-contract=off and nvcc's --fmad=false forbid. But:
//
//   - Angles' functions, exp and ln differ in the last few places. In GLSL and WGSL so do division
//     and square roots, sums may be reordered, and the sine of an angle above 100,000 loses digits.
//     A hash of such a result is another number, and a floor of it may fall on the other side of a step.
//   - GLSL, WGSL and Metal may take numbers below 1.2e-38 for zero and lose the sign of a zero, and
//     a quotient by more than 8.5e37 may be zero.
//   - Their compilers may assume that nothing is NaN or infinite, and so take 0 * a for 0 and a - a for 0.
//     The helpers test bits, which that does not reach. Compile Metal with fast math off.
//   - [Options.FastMath] uses the dialect's own min and max, which need not pass NaN on, and its
//     quickest functions, which may be loose and need not be NaN outside their domains.
//   - Tables are read in float32, so the distance to an outline or a mesh may be off by a millionth of its size.
//   - Where the value is NaN, the derivatives may be anything. On a crease, they are those of either side.
package shaders

import (
	"context"
	"errors"
	"fmt"

	"github.com/zeroset3d/zeroset/internal/codegen"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// GroupSize is the number of points that one work group of a kernel takes.
const GroupSize = codegen.GroupSize

// A Mode says what a kernel does with an index that is past the end of a buffer.
type Mode uint8

// The modes.
const (
	Checked   Mode = iota // skips it
	Validate              // skips it, and records the lowest such index
	Unchecked             // does not look
)

// An IndexWidth is the size of a kernel's counts and indices.
type IndexWidth uint8

// The widths. GLSL and WGSL have only the first.
const (
	U32 IndexWidth = iota
	U64
)

// A Param is a variable of the formula.
type Param struct {
	Name  string
	Value float32
	// IsArgument makes it an argument of the functions, after x, y and z. Otherwise its value is built in.
	IsArgument bool
}

// Options say what to write. The zero value gives just the function model.
type Options struct {
	// Name is the function's. It and the parameters' names are changed as far as is needed to make them identifiers.
	Name string
	// Title says in a comment where the model came from.
	Title string
	// Params are the formula's variables, in order. One that is built in and has no name is not mentioned.
	Params []Param
	// Gradient adds NAME_gradient, which gives the value and its derivatives by x, y and z.
	Gradient bool
	// FastMath permits the dialect's fast functions.
	FastMath bool
	// Kernel adds NAME_kernel, or main in GLSL. Mode and Index apply to that.
	Kernel bool
	Mode   Mode
	Index  IndexWidth
	// Optimizer runs once the parameters' values are built in. Nil stands for the default.
	Optimizer *opt.Optimizer
}

// A Source is a formula in a dialect.
type Source struct {
	Text string
	// Name and Arguments are what the function and the parameters that it takes are called in Text.
	Name      string
	Arguments []string
	// Data is nil, unless the formula's tables are too large for GLSL or WGSL to hold as constants.
	// Then Text declares NAME_data, a texture or a buffer that must be filled with it.
	Data []float32
}

// Compile writes f, which must have one output. If the dialect cannot do what is asked, the error says why.
func Compile(ctx context.Context, f expr.Formula, d Dialect, o Options) (Source, error) {
	switch {
	case int(d) >= len(dialects) || o.Mode > Unchecked || o.Index > U64:
		return Source{}, errors.New("there is no such dialect, mode or index width")
	case len(f.Outputs) != 1:
		return Source{}, fmt.Errorf("a function gives one value, and the formula has %d outputs", len(f.Outputs))
	}
	if err := f.Check(); err != nil {
		return Source{}, err
	}
	f, err := builtIn(f, o.Params)
	if err != nil {
		return Source{}, err
	}
	if o.Optimizer == nil {
		o.Optimizer = opt.New()
	}
	m := codegen.Model{Formula: o.Optimizer.Optimize(f), Name: o.Name, Title: o.Title, Gradient: o.Gradient, FastMath: o.FastMath}
	for _, p := range o.Params {
		m.Params = append(m.Params, codegen.Param(p))
	}
	if o.Kernel {
		m.Kernel = &codegen.Kernel{Guards: o.Mode != Unchecked, Reports: o.Mode == Validate, Wide: o.Index == U64}
	}
	file, err := codegen.Write(ctx, m, dialects[d])
	return Source(file), err
}

// builtIn puts their values in place of the parameters that are not arguments, in tables too.
func builtIn(f expr.Formula, params []Param) (_ expr.Formula, err error) {
	values := make([]float32, len(params))
	for i, p := range params {
		values[i] = p.Value
	}
	isKnown := func(index int) bool {
		if index < 0 || index >= len(params) {
			err = fmt.Errorf("the formula reads variable %d, but %d parameters are given", index, len(params))
		}
		return err == nil
	}
	f = f.Rewrite(func(g *expr.Graph, _ expr.ID, n expr.Node) expr.ID {
		if n.Op == expr.Var && isKnown(n.Index()) && !params[n.Index()].IsArgument {
			return g.Const(values[n.Index()])
		}
		if n.Op != expr.Data {
			return g.Add(n)
		}
		if varying, ok := g.Table(n).(table.Varying); ok {
			for _, index := range varying.Vars() {
				if isKnown(index) && params[index].IsArgument {
					err = fmt.Errorf("the parameter %s cannot be an argument, since a grid's cells are computed from it; build the parameters in", params[index].Name)
				}
			}
			if err == nil {
				return g.Data(varying.Bind(values))
			}
		}
		return g.Add(n)
	})
	return f, err
}
