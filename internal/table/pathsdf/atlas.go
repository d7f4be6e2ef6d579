package pathsdf

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
)

// An atlas gives the shade of any point of an outline in two steps: to the one instance whose box is there,
// and to a pixel of that instance's raster.
type atlas struct {
	tiling
	// owners has an index into rasters for each square.
	owners []int32
	// rasters has those of the instances, moved into place, after the two that stand for none and for several.
	rasters []raster
}

// The owners of squares.
const (
	noInstance = iota
	severalInstances
	firstInstance
)

func (o *Outline) newAtlas() *atlas {
	// Squares that are narrower than the gaps between letters are seldom shared.
	const acrossInstance, perInstance, forAny = 32, 128, 4096
	boxes := o.boxes()
	a := &atlas{tiling: fitTiling(o.nodes[0].box, boxes, acrossInstance/o.stride, forAny+perInstance*len(boxes))}
	a.owners, a.rasters = make([]int32, a.cols*a.rows), make([]raster, firstInstance, firstInstance+len(boxes))
	a.rasters[noInstance].pixels, a.rasters[severalInstances].pixels = []shade{outside}, []shade{mixed}
	for i, box := range boxes {
		r := *o.instances[i].raster()
		r.corner = r.corner.Add(o.instances[i].at)
		a.rasters = append(a.rasters, r)
		a.eachRow(box, func(from, to int) {
			for k, owner := range a.owners[from:to] {
				if owner == noInstance {
					a.owners[from+k] = firstInstance + int32(i)
				} else {
					a.owners[from+k] = severalInstances
				}
			}
		})
	}
	return a
}

func (a *atlas) ownerAt(p geom.Vec2) int32 { return a.owners[a.squareAt(p)] }

// ownerOver is the owner of a box that is within one square, and otherwise severalInstances.
func (a *atlas) ownerOver(b *geom.Box2) int32 {
	if square := a.squareAt(b.Lo); square != 0 && square == a.squareAt(b.Hi) {
		return a.owners[square]
	}
	return severalInstances
}

// shadeAll sets each value to 1 or -1, unless its point's shade is mixed. It lists those points.
func (a *atlas) shadeAll(xs, ys, values []float32, doubtful *[lookup.MaxPoints]uint8) (n int) {
	xs, ys = xs[:len(values)], ys[:len(values)]
	for i := range values {
		p := geom.XY(float64(xs[i]), float64(ys[i]))
		r := &a.rasters[a.ownerAt(p)]
		s := r.pixels[r.squareAt(p)]
		values[i], doubtful[uint8(n)] = s.sign(), uint8(i)
		n += int(s / mixed)
	}
	return n
}
