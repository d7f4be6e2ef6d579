// Package jit runs formulas as machine code, with the same bits as package vm: AVX2 on
// x86-64, and NEON on ARM64.
//
// It generates code in two ways, from the same kernels. Most tapes live for one
// tile, too briefly to be worth compiling, and are run as threaded code: each op
// has a handler, made once per process, that does a whole batch and jumps to the
// next. A hot tape, which an evaluator keeps being given even as a copy, is compiled
// to one loop, with its values in registers.
//
// Goroutines may share what package vm lets them. Each engine is also an affine.Engine.
package jit

import (
	"errors"

	"github.com/zeroset3d/zeroset/internal/simd/native"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Compile prepares f to run as machine code. It fails on other processors, if the system
// refuses executable memory, or if [expr.Formula.Check] does.
func Compile(f expr.Formula) (vm.Func, error) {
	if err := f.Check(); err != nil {
		return nil, err
	}
	if !native.Supported() {
		return nil, errors.New("the JIT needs an ARM64 processor, or an x86-64 one with AVX2 and FMA")
	}
	if _, err := loadTrap(); err != nil {
		return nil, err
	}
	return &function{vm.Compile(f)}, nil
}

// A function is the VM's, with another engine: the two back ends run the same tapes.
type function struct{ vm.Func }

func (*function) Backend() string             { return "jit" }
func (*function) NewEvaluator() *vm.Evaluator { return &vm.Evaluator{Engine: new(engine)} }

func (f *function) Bind(values []float32) (vm.Func, error) {
	bound, err := f.Func.Bind(values)
	if err != nil {
		return nil, err
	}
	return &function{bound}, nil
}
