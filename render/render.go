// Package render draws fields, finds their bounds and measures them.
//
// It does not sphere trace, since a field is seldom a true distance. It culls with interval
// arithmetic, so a picture always has what evaluating every sample would give.
//
// Every picture is made by traversals of a tree of tiles (traversal.go). One pass over a parent's
// tape gives the intervals of its sixteen children. A tile that is all inside or all outside is
// filled. Each of the others gets a shorter tape, and is split again until it is small enough to sample.
//
// A 3D picture samples a grid of voxels in the camera's space. A slice is one step in depth.
// [Renderer.Shade] is deferred shading, with more samples where they smooth an edge:
//
//	raycast      the first voxel inside, for each pixel   raycast.go, voxels.go, slab.go, packet.go
//	thinWalls    hits that lie between two slices         walls.go, search.go
//	refineHits   a depth by bisection, and a normal       bisect.go, normal.go, gbuffer.go
//	paint        the model's colours and materials        paint.go, tint.go
//	ssao         ambient occlusion from the depths        occlusion.go
//	light        the lamps                                light.go
//	markEdges    the pixels that need more than a centre  marks.go, corners.go, wires.go
//	smoothEdges  the same steps again, for rays there     edges.go, edge_rays.go, march.go, lines.go
//	resolve      the model over the backdrop              shade.go, shadow.go, ground.go, section.go
//
// The arithmetic of those steps is vector code: see kernel.go.
//
// 2D pictures start in plot.go, and the files named device hand the sampling to a GPU.
//
// Images are the caller's, of any size, with their origin at (0, 0). After an
// error, their contents are undefined.
package render

import (
	"cmp"
	"image"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Layer is a shape, compiled for the things that are asked of it.
type Layer struct {
	// Signs is below zero exactly where Field is. It may be Field itself, but that
	// of a model from package shape is faster, since its values mean nothing more.
	Signs, Field vm.Func
	// Interior has the signs of Field, and where that is below zero its gradients, and the values
	// that come with those. It may be nil, but normals are faster with that of such a model.
	Interior vm.Func
	// Color has three outputs: red, green and blue, from 0 to 1.
	Color vm.Func
	// Material has two outputs: the number that a saved graph has for a material, and a roughness from 0 to 1.
	// It may be nil, for plastic. Color already has the material's own colour in it.
	Material vm.Func
}

func (l Layer) interior() vm.Func { return cmp.Or(l.Interior, l.Field) }

// A Style says how a shaded picture is finished.
type Style struct {
	// Transparent leaves out the background, with the grid and axes.
	Transparent bool
	// Draft takes one sample a pixel, and fewer slices, for speed.
	Draft bool
	// Thinnest, if not 0, is the thickness of a plate that the slices are made fine enough for. That is
	// faster than searching between them, and also serves a draft, in which thin walls may have holes.
	Thinnest float64
	// Scale is the size of lines and labels, 1 being right for an ordinary screen.
	// Zero means 1.
	Scale float64
	// Lines darkens the creases and the outlines of a 3D model, but not in a draft.
	Lines bool
	// Shadow, if not nil, holds a 3D model, which casts a soft shadow on the plane of its bottom. A transparent picture has none.
	Shadow *Box
	// Dark is a background and a grid for a dark window.
	Dark bool
	Grid Grid
	// Overhangs tints the faces that lean over by more than 45°, but not those that lie on z = Bed.
	Overhangs bool
	Bed       float64
	// Section, if not nil, says where a 3D model has been cut open.
	Section *Section
	// Tints are laid over the model, the last on top.
	Tints []Tint
	// OnFirstPass, if set, is called when the image holds a whole picture, if its
	// edges are still to be smoothed.
	OnFirstPass func()
}

// A Grid says which pictures have a grid and axes.
type Grid uint8

// The choices of grid.
const (
	GridIn2D Grid = iota
	GridAlways
	GridNever
)

// A Renderer keeps its workers' memory from one picture to the next, so that a
// steady frame allocates nothing per tile. It draws one picture at a time. The zero
// Renderer has a thread for each processor.
type Renderer struct {
	threads int
	workers []*worker
	gBuffer gBuffer
	edges   edges
	shadow  contactShadow
	// walls are those of the model, and hiddenWalls those of a tint that shows through it.
	walls, hiddenWalls thinWalls
	// inside is the latest region, and face that of a section while its tints are found.
	inside, face bitmap
	labels       labeller
	// roots has those of a curve, for each microtile.
	roots [][]root
	// plane is a picture of a section's field or tiles.
	plane image.RGBA

	// device is nil if the CPU draws.
	device gpuplan.Driver
	plan   gpuplan.Plan
	// staged is what has been read back from the device.
	staged struct {
		bits      []gpuplan.TileBits
		colors    [][4]uint8
		gradients []expr.Dual
		surfaces  [][4]uint16
	}
}

// New returns a renderer with the given number of threads, or one for each
// processor if that is 0.
func New(threads int) *Renderer { return &Renderer{threads: threads} }

// team gives the workers, which are made when they are first needed.
func (r *Renderer) team() []*worker {
	if r.workers == nil {
		for range parallel.Threads(r.threads) {
			r.workers = append(r.workers, &worker{buffers: new(buffers)})
		}
	}
	return r.workers
}

// onEachWorker calls work on all the threads at once, and waits.
func (r *Renderer) onEachWorker(work func(*worker)) error {
	return parallel.Run(len(r.team()), func(i int) { work(r.workers[i]) })
}

// resized returns s with length n and any contents.
func resized[S ~[]T, T any](s S, n int) S {
	if cap(s) < n {
		return make(S, n)
	}
	return s[:n]
}

// rows calls f with each of tile's rows in an image's bytes.
func rows(tile image.Rectangle, pix []uint8, stride, bytesPerPixel int, f func(y int, row []uint8)) {
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		f(y, pix[y*stride+tile.Min.X*bytesPerPixel:][:tile.Dx()*bytesPerPixel])
	}
}
