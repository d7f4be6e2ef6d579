package meshsdf

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

// perJob is the triangles or vertices that a thread takes at once.
const perJob = 1 << 14

// A cornerSet is a hash table, with linear probing, that threads fill together. Corner 3i+k is corner k of triangle i.
// Each slot has one more than the first corner at some point, or 0.
type cornerSet struct {
	triangles []triangle
	slots     []atomic.Int32
	// factors are random, so that no file can make its points collide.
	factors [3]uint64
}

func (c *cornerSet) point(corner int32) *point { return &c.triangles[corner/3][corner%3] }

// add gives the slot of a corner's point.
func (c *cornerSet) add(corner int32) int32 {
	p, hash := c.point(corner), uint64(0)
	for axis, v := range p {
		hash += c.factors[axis] * uint64(math.Float32bits(v+0)) // -0 + 0 is 0
	}
	for i, _ := bits.Mul64(hash, uint64(len(c.slots))); ; {
		switch held := c.slots[i].Load(); {
		case held != 0 && *c.point(held - 1) != *p:
			if i++; i == uint64(len(c.slots)) {
				i = 0
			}
		case held != 0 && held <= corner, c.slots[i].CompareAndSwap(held, corner+1):
			return int32(i)
		}
	}
}

// weld merges corners that have the same coordinates. The vertices are in the order of their first corners.
func weld(ctx context.Context, triangles []triangle) (*surface, error) {
	s := &surface{faces: make([][3]int32, len(triangles)), vertices: make([]point, 0, len(triangles)/2+2)}
	set := cornerSet{triangles, make([]atomic.Int32, 4*len(triangles)), [3]uint64{rand.Uint64(), rand.Uint64(), rand.Uint64()}}
	eachCorner := func(change func(corner, old int32) int32) error {
		return parallel.Spans(ctx, len(triangles), perJob, func(from, to int) {
			for i := int32(from); i < int32(to); i++ {
				face := &s.faces[i]
				*face = [3]int32{change(3*i, face[0]), change(3*i+1, face[1]), change(3*i+2, face[2])}
			}
		})
	}
	if err := eachCorner(func(corner, _ int32) int32 { return set.add(corner) }); err != nil {
		return nil, err
	}
	if err := eachCorner(func(_, slot int32) int32 { return set.slots[slot].Load() - 1 }); err != nil {
		return nil, err
	}
	for i := range s.faces {
		for k, first := range s.faces[i] {
			if int(first) == 3*i+k {
				s.faces[i][k], s.vertices = int32(len(s.vertices)), append(s.vertices, triangles[i][k])
			} else {
				s.faces[i][k] = s.faces[first/3][first%3]
			}
		}
	}
	return s, nil
}
