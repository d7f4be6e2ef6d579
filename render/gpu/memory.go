//go:build cgo

package gpu

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Each list and each image has the texture unit of its number.
type (
	listName  int
	imageName int
)

const (
	columns listName = iota
	tiles
	routines
	steps
	coordinates
	tables
	numLists = iota
)

const (
	bricks imageName = numLists + iota
	subbricks
	hits
	depths
	normals
	tints
	walls
	// No shader reads these.
	shorts
	colors
	samples
	numUnits
)

var samplerNames = [...]string{
	columns: "columns", tiles: "tiles", routines: "routines", steps: "steps", coordinates: "coordinates", tables: "tables",
	bricks: "bricks", subbricks: "subbricks", hits: "hits", depths: "depths", normals: "normals", tints: "tints",
	walls: "walls",
}

var listFormats = [numLists]uint32{columns: gl.RG32I, tiles: gl.RGBA32I, routines: gl.RG32I, steps: gl.RG32UI, coordinates: gl.R32F, tables: gl.R32F}

// Images hold only bits, so that one kind of sampler and of output does for them all.
type format struct{ internal, channels, element uint32 }

func (name imageName) format() format {
	switch name {
	case bricks, subbricks, shorts:
		return format{gl.R16UI, gl.RED_INTEGER, gl.UNSIGNED_SHORT}
	case normals:
		return format{gl.RG32UI, gl.RG_INTEGER, gl.UNSIGNED_INT}
	case samples:
		return format{gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT}
	default:
		return format{gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT}
	}
}

// A texture only grows.
type texture struct {
	id   uint32
	size image.Point
}

// memory is the driver's objects, which last as long as the context.
type memory struct {
	lists [numLists]uint32
	// images has two textures for each. A pass draws in the second, so that it can read the first, and then they swap.
	images                [numUnits][2]texture
	settingsBuffer, query uint32
	report                uint32
}

func (d *driver) allocate() {
	var frame, vertices uint32
	gl.GenFramebuffers(1, &frame)
	gl.BindFramebuffer(gl.FRAMEBUFFER, frame)
	gl.GenVertexArrays(1, &vertices)
	gl.BindVertexArray(vertices)
	gl.GenQueries(1, &d.query)
	gl.GenBuffers(1, &d.report)
	gl.GenBuffers(1, &d.settingsBuffer)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, d.settingsBuffer)
	gl.PixelStorei(gl.PACK_ALIGNMENT, 2)
	gl.GenBuffers(numLists, &d.lists[0])
	for name, buffer := range d.lists {
		var id uint32
		gl.BindBuffer(gl.TEXTURE_BUFFER, buffer)
		gl.BufferData(gl.TEXTURE_BUFFER, 16*odd(0), nil, gl.STREAM_DRAW)
		gl.GenTextures(1, &id)
		gl.ActiveTexture(gl.TEXTURE0 + uint32(name))
		gl.BindTexture(gl.TEXTURE_BUFFER, id)
		gl.TexBuffer(gl.TEXTURE_BUFFER, listFormats[name], buffer)
	}
	for name := bricks; name < numUnits; name++ {
		d.spare(name, image.Pt(1, 1))
		d.swap(name)
	}
}

// odd is a size of at least n that is no power of two. llvmpipe compiles a shader afresh whenever one
// of its textures appears, or changes from such a size to the other kind.
func odd(n int) int { return max(n|1, 3) }

func upload[T gpuplan.Column | gpuplan.Tile | gpuplan.Routine | gpuplan.Step | float32](d *driver, name listName, list []T) {
	if len(list) >= d.largestList {
		d.fail(fmt.Errorf("the model is too large for this GPU: it has %d %s, and the limit is %d", len(list), samplerNames[name], d.largestList))
	}
	if d.ok() && len(list) > 0 {
		gl.BindBuffer(gl.TEXTURE_BUFFER, d.lists[name])
		size := int(unsafe.Sizeof(list[0]))
		gl.BufferData(gl.TEXTURE_BUFFER, odd(len(list)+1)*size, nil, gl.STREAM_DRAW) // the machine reads one step ahead
		gl.BufferSubData(gl.TEXTURE_BUFFER, 0, len(list)*size, unsafe.Pointer(&list[0]))
	}
}

// spare readies the texture of an image that is next to be drawn.
func (d *driver) spare(name imageName, size image.Point) uint32 {
	t, f := &d.images[name][1], name.format()
	if max(size.X, size.Y) > d.largestImage {
		d.fail(fmt.Errorf("the picture is too large for this GPU, which takes %d pixels a side", d.largestImage))
	}
	if !d.ok() || size.X <= t.size.X && size.Y <= t.size.Y {
		return t.id
	}
	if t.id == 0 {
		gl.GenTextures(1, &t.id)
	}
	t.size = image.Pt(min(odd(max(t.size.X, size.X)), d.largestImage), min(odd(max(t.size.Y, size.Y)), d.largestImage))
	gl.ActiveTexture(gl.TEXTURE0 + uint32(samples)) // which no shader reads
	gl.BindTexture(gl.TEXTURE_2D, t.id)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	gl.TexImage2D(gl.TEXTURE_2D, 0, int32(f.internal), int32(t.size.X), int32(t.size.Y), 0, f.channels, f.element, nil)
	d.fail(glError())
	if d.err != nil {
		t.size = image.Point{}
	}
	return t.id
}

// swap makes what has just been drawn the image that shaders read.
func (d *driver) swap(name imageName) {
	pair := &d.images[name]
	pair[0], pair[1] = pair[1], pair[0]
	gl.ActiveTexture(gl.TEXTURE0 + uint32(name))
	gl.BindTexture(gl.TEXTURE_2D, pair[0].id)
}

// uploadDepths replaces an image of the picture's size.
func (d *driver) uploadDepths(name imageName, depths []float32) {
	size, f := d.pixels(), name.format()
	d.spare(name, size)
	if !d.ok() {
		return
	}
	d.swap(name)
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, int32(size.X), int32(size.Y), f.channels, f.element, unsafe.Pointer(&depths[0]))
	d.fail(glError())
}

// download reads an image into out, whose rows are stride texels apart.
func download[T uint8 | uint16 | float32 | [4]uint8 | [4]uint16 | expr.Dual](d *driver, name imageName, size image.Point, stride int, out []T) {
	d.checkReport()
	if !d.ok() {
		return
	}
	f := name.format()
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, d.images[name][0].id, 0)
	gl.PixelStorei(gl.PACK_ROW_LENGTH, int32(stride))
	gl.ReadPixels(0, 0, int32(size.X), int32(size.Y), f.channels, f.element, unsafe.Pointer(&out[0]))
	d.fail(glError())
}
