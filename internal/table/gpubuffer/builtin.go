package gpubuffer

import "github.com/zeroset3d/zeroset/internal/base/f32"

// These are built into every dialect.

func abs(a float32) float32  { return f32.Abs(a) }
func sqrt(a float32) float32 { return f32.Sqrt(a) }
