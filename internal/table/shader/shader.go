package shader

import "github.com/zeroset3d/zeroset/internal/base/f32"

// The places in a table's header.
const (
	Tag           = 0
	Least         = 1
	Most          = 2
	AxisLipschitz = 3
	Lipschitz     = 6
	HeaderWords   = 7
)

const (
	// reach is expr.TableReach.
	reach = 1099511627776.0
	// Unfound is the distance that a search starts with. It is further than anything, and its square is finite.
	Unfound = 1e18
	// Nearer scales the best squared distance before a box is tested against it. Without it, a search
	// from a long way off would open all the boxes that tie by rounding.
	Nearer = 0.999999
)

// A Sample is a table's value, and its derivative by each argument.
type Sample struct{ Value, Dx, Dy, Dz float32 }

// A Vector is a point or a direction. It is not a geom.Vec, since shaders have only float32.
type Vector struct{ X, Y, Z float32 }

// VectorAt reads three words.
func VectorAt(words []float32, at int32) Vector { return Vector{words[at], words[at+1], words[at+2]} }

// Add is a + b.
func (a Vector) Add(b Vector) Vector { return Vector{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub is a - b.
func (a Vector) Sub(b Vector) Vector { return Vector{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale is k a.
func (a Vector) Scale(k float32) Vector { return Vector{a.X * k, a.Y * k, a.Z * k} }

// Dot is a · b.
func (a Vector) Dot(b Vector) float32 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross is a × b.
func (a Vector) Cross(b Vector) Vector {
	return Vector{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// Abs drops the sign of each coordinate.
func (a Vector) Abs() Vector { return Vector{f32.Abs(a.X), f32.Abs(a.Y), f32.Abs(a.Z)} }

// Sqrt becomes the language's own square root, which may give anything below zero.
func Sqrt(a float32) float32 { return f32.Sqrt(a) }

// WithinReach clamps an argument, as package lookup does on the CPU.
func WithinReach(a float32) float32 { return min(max(a, -reach), reach) }
