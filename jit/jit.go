// Package jit runs formulas as machine code, with the same bits as package vm: AVX2 on
// x86-64, and NEON on ARM64.
//
// It generates code in two ways, from the same kernels. Most tapes live for one
// tile, too briefly to be worth compiling, and are run as threaded code: each op
// has a handler, made once per process, that does a whole batch and jumps to the
// next. A hot tape, which an evaluator keeps being given even as a copy, is compiled
// to one loop, with its values in registers.
//
// Goroutines may share what package vm lets them. Each engine is also a [vm.AffineEngine].
package jit

import (
	"errors"

	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Compile prepares f to run as machine code. It fails on other processors, if the system
// refuses executable memory, or if [expr.Formula.Check] does.
func Compile(f expr.Formula) (vm.Func, error) {
	if err := f.Check(); err != nil {
		return nil, err
	}
	if !supported() {
		return nil, errors.New("the JIT needs an ARM64 processor, or an x86-64 one with AVX2 and FMA")
	}
	if _, err := loadTrap(); err != nil {
		return nil, err
	}
	return vm.NewFunc(f, vm.Backend{
		Name: "jit", Hints: vm.Hints{Tiles: []int{256, 64, 16}},
		NewEngine: func() vm.Engine { return new(engine) },
	}), nil
}
