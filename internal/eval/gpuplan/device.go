// Package gpuplan is what a renderer hands to a GPU. The renderer culls a picture down to
// tiles of 64 samples a side, and gives each a short routine. That is a [Plan], which a
// [Driver] fills in.
//
// The methods of [Device] are public API, through an alias in package render.
package gpuplan

import (
	"context"
	"image"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Device is an open GPU. Goroutines may share one, and then take turns.
type Device struct{ driver Driver }

// NewDevice is for package gpu.
func NewDevice(d Driver) *Device { return &Device{d} }

// DriverOf is for this module's renderers.
func DriverOf(d *Device) Driver { return d.driver }

// Name is what the system's driver calls the device.
func (d *Device) Name() string { return d.driver.Name() }

// IsSoftware reports whether the device is only a program on the CPU, as llvmpipe is.
func (d *Device) IsSoftware() bool { return d.driver.IsSoftware() }

// Prepare compiles every shader now. Otherwise each is compiled when a picture first needs it.
// None depends on the model.
func (d *Device) Prepare(ctx context.Context) error { return d.driver.Prepare(ctx) }

// Close frees the device. Pictures that are asked of it afterwards fail.
func (d *Device) Close() { d.driver.Close() }

// A Driver runs plans. Pictures are by rows from the top, and have the size of the grid.
type Driver interface {
	Name() string
	IsSoftware() bool
	Prepare(ctx context.Context) error
	// Compiles counts the shaders that have been compiled.
	Compiles() int
	Close()

	// Points evaluates a plan of one tile at (at[0][i], at[1][i], at[2][i]).
	Points(ctx context.Context, p *Plan, at Grid, out []expr.Dual) error

	// Inside finds, for each tile of a flat plan, which samples are below zero.
	Inside(ctx context.Context, p *Plan, g Grid, out []TileBits) error
	// Colors averages a colour over each pixel of a flat plan, given 1 or 4 samples across each.
	Colors(ctx context.Context, p *Plan, g Grid, perSide int, out [][4]uint8) error
	// Gradients gives the value and gradient at each sample of a flat plan.
	Gradients(ctx context.Context, p *Plan, g Grid, out []expr.Dual) error

	// Hits gives each pixel one more than its first slice that is inside, or 0.
	Hits(ctx context.Context, v View, out []uint16) error
	// Normals colours each pixel that has a hit by the gradient of f there.
	Normals(ctx context.Context, v View, f Function, out *image.RGBA) error
	Shade(ctx context.Context, s *Shading) error
}

// A Grid has the coordinates of the samples along the rows, down the columns, and from front to back.
type Grid [3][]float32

// TileBits has, for each 16×16 microtile of a tile, a word for each row and a bit for each sample.
type TileBits [16][16]uint16

// A Projection takes a sample (u, v, t) to Target + (u Right + v Up)(1 + t Spread) + t Forward.
type Projection struct {
	Target, Right, Up, Forward [3]float64
	Spread                     float64
}

// NoProjection leaves samples where they are.
var NoProjection = Projection{Right: [3]float64{1, 0, 0}, Up: [3]float64{0, 1, 0}, Forward: [3]float64{0, 0, 1}}

// A View is a solid, whose signs are the [Main] function, and the rays that look at it.
type View struct {
	*Plan
	Projection Projection
	// Each sample lies from its place in Before to that in After.
	Before, After Grid
}

// A Shading is a lit picture, with one sample in each pixel: that of the view's Before.
type Shading struct {
	View
	Interior, Color Function
	// Material is nil for plastic.
	Material *Function
	Tints    []Tint
	// Overhangs is laid over the faces that lean too far, and are above z = Bed.
	Overhangs [4]float32
	Bed       float32
	// Pixel is the width of one, Thickness that of a slice, and Reach how far away a surface may be and still cast shade.
	Pixel, Thickness, Reach float32
	Taps                    Taps
	// Walls, unless it is empty, has for each pixel a depth just inside a wall that the samples may step over, or infinity.
	Walls []float32

	// Colors is the result, which is clear where there is no hit.
	Colors [][4]uint8
	// Details may be nil.
	Details *Details
}

// Taps are the neighbours that may shade the pixels of each of four rows in turn.
type Taps [4][32]image.Point

// Details are the further results of a [Shading] that it takes to smooth its edges.
type Details struct {
	// Show is called once the colours are filled in. It must not use the device.
	Show func() error
	// Corners are the hits of the view's After.
	Hits, Corners []uint16
	Depth         []float32
	// Surfaces has each pixel's normal, as signed numbers, and then its shade.
	Surfaces [][4]uint16
}

// A Tint lays a colour, with its alpha, where a field is below zero, or for a skin where it is zero.
type Tint struct {
	Field  Function
	Color  [4]float32
	IsSkin bool
}
