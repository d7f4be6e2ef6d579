package vm_test

import (
	"fmt"

	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A floor joined to a wall at x = 40. Far from the wall, only the floor is left.
func Example() {
	g := expr.NewGraph()
	f := vm.Compile(g.Formula(g.Binary(expr.Min, expr.Z, g.Binary(expr.Sub, g.Const(40), expr.X))))
	e := f.NewEvaluator()

	var trace vm.Trace
	heights := e.Interval(f.Tape(), vm.Box{Lo: [3]float32{0, 0, -1}, Hi: [3]float32{10, 10, 5}}, &trace)[0]
	short := trace.Simplify(0, new(vm.Tape))
	fmt.Println(heights.Lo, heights.Hi)
	fmt.Println(f.Tape().Len(), "instructions, then", short.Len())
	fmt.Println(e.Point(short, [3]float32{1, 2, 3}, nil))
	// Output:
	// -1 5
	// 3 instructions, then 1
	// [3]
}
