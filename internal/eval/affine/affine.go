// Package affine is the interface to a back end's affine arithmetic. That costs several times as
// much as interval arithmetic, but its error shrinks with the square of a box's size, and not in proportion.
package affine

import "github.com/zeroset3d/zeroset/vm"

// An Engine is a [vm.Engine] that also does affine arithmetic. The JIT's is one, and the VM's is not.
type Engine interface {
	vm.Engine
	// Affines is Intervals over all the lanes, for inputs that are given as affine forms. The
	// results hold the values of the tape that the trace gives for each lane.
	Affines(t *vm.Tape, in *[3]Forms, out []Forms, trace *vm.Trace)
}

// Forms holds an interval and an affine form for each lane. Three noise symbols ε, each from -1 to
// 1, name a point of the lane's box. The value there, unless it is NaN, is within Error of
// Center + Gradient·ε. Error is infinite or NaN where nothing is known.
type Forms struct {
	vm.Intervals
	Center   [vm.Lanes]float32
	Gradient [3][vm.Lanes]float32
	Error    [vm.Lanes]float32
}
