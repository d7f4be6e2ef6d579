package jit

import (
	"github.com/zeroset3d/zeroset/jit/internal/amd64"
	"github.com/zeroset3d/zeroset/jit/internal/simd"
)

type assembler = amd64.Assembler

func supported() bool { return amd64.Supported() }

func call(f *simd.Frame) { amd64.Call(f) }
