package frontend

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// conditions are the guards that a script left, as nodes of the graph that it built.
type conditions struct {
	graph  *expr.Graph
	guards []guard
}

// With returns the program that compiling again with another number for a parameter would give,
// without running the script. It has the same Graph, and other [Program.Vars].
//
// The result is false if the script must run after all: because that number steered it, or so that it
// can report what is wrong with the new one.
func (p *Program) With(name string, number float64) (*Program, bool) {
	i := slices.IndexFunc(p.Params, func(param Param) bool { return param.Name == name })
	if i < 0 || !p.Params[i].IsVariable || !p.Params[i].allows(p.Params[i].Number) || !p.Params[i].allows(number) {
		return nil, false
	}
	next := *p
	next.Params = slices.Clone(p.Params)
	next.Params[i].Number = number
	if !p.conditions.hold(next.Vars()) {
		return nil, false
	}
	if p.rerun != nil {
		next.rerun = p.rerun.with(map[string]float64{name: number})
	}
	return &next, true
}

// Rerun runs the script again with other numbers for some parameters. It is for where [Program.With] is
// false. A [Part], or a program from [FromFormula], has no script to run.
func (p *Program) Rerun(ctx context.Context, numbers map[string]float64) (_ *Program, err error) {
	if p.rerun == nil {
		return nil, errors.New("this program has no source of its own to run again")
	}
	defer catch(&err)
	r := p.rerun.with(numbers)
	in := r.start(ctx)
	next := in.compile(r.src)
	in.checkAllSet()
	next.rerun = r
	return next, nil
}

func (r rerun) with(numbers map[string]float64) *rerun {
	set := map[string]string{}
	maps.Copy(set, r.options.Set)
	for name, number := range numbers {
		set[name] = strconv.FormatFloat(number, 'g', -1, 64)
	}
	r.options.Set = set
	return &r
}

func (in *interpreter) conditions() conditions {
	if len(in.guards) == 0 {
		return conditions{}
	}
	return conditions{in.graph, slices.Collect(maps.Keys(in.guards))}
}

// allows reports whether the parameter may have a number without a warning.
func (p Param) allows(number float64) bool {
	return math.Abs(number) <= math.MaxFloat32 && (!p.HasRange || p.Min <= number && number <= p.Max)
}

func (c conditions) hold(vars []float32) bool {
	for i, sides := range c.sides(vars) {
		if !c.guards[i].holds(sides) {
			return false
		}
	}
	return true
}

func (g guard) holds(sides [2]float32) bool {
	return sides[0] > sides[1] || sides[0] == sides[1] && !g.strictly
}

// formula gives the value and then the limit of each guard.
func (c conditions) formula() expr.Formula {
	f := c.graph.Formula()
	for _, g := range c.guards {
		f.Outputs = append(f.Outputs, g.value, g.limit)
	}
	return f
}

func (c conditions) sides(vars []float32) [][2]float32 {
	if len(c.guards) == 0 {
		return nil
	}
	sides := make([][2]float32, len(c.guards))
	f, err := vm.Compile(c.formula()).Bind(vars)
	if err != nil {
		panic(err) // each variable is a parameter
	}
	values := f.NewEvaluator().Point(f.Tape(), [3]float32{}, nil)
	for i := range sides {
		sides[i] = [2]float32(values[2*i:])
	}
	return sides
}
