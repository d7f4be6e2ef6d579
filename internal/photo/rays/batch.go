package rays

import (
	"math"
	"math/bits"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
)

// Capacity is the most rays in a batch.
const Capacity = 512

const maxDepth = 64

// A Hit is where a ray meets a triangle.
type Hit struct {
	// Triangle is a place in [Tree.Order], or [Miss].
	Triangle int32
	// U and V are the barycentric coordinates of the second and third corners.
	Distance, U, V float32
}

// Miss stands for no triangle.
const Miss = -1

// A Batch is some rays, and one goroutine's memory for casting them. The zero Batch is empty.
type Batch struct {
	// Cast counts the rays so far.
	Cast int

	n      int
	words  [Capacity * rayWords]float32
	hits   [Capacity]Hit
	octant [Capacity]uint8
	// stack has a row for each depth, with an entry for each ray: a node's first word times 4, and in
	// the low byte its children that are still to be visited. Tops says where each ray's last entry is.
	stack [maxDepth * Capacity]uint32
	tops  [Capacity]uint32
	// Each ray that is not finished has a step, which becomes a job for a node or for a leaf.
	steps         [Capacity]step
	nodes, leaves [Capacity]jobs.Job
	out           [Capacity * leafOutWords]float32
	runner        jobs.Runner
}

// A step is where a ray's words start, and what it visits next.
type step struct{ start, link uint32 }

// Add takes a ray from a point near the mesh, and a length that is finite.
func (b *Batch) Add(from, direction geom.Vec, length float64) {
	const tiny = 1e-18 // so that an inverse is finite
	w := (*[rayWords]float32)(b.words[b.n*rayWords:])
	x, y, z := float32(from.X), float32(from.Y), float32(from.Z)
	dx, dy, dz := float32(direction.X)+tiny, float32(direction.Y)+tiny, float32(direction.Z)+tiny
	ix, iy, iz := 1/dx, 1/dy, 1/dz
	w[rayFrom], w[rayFrom+1], w[rayFrom+2] = x, y, z
	w[rayDirection], w[rayDirection+1], w[rayDirection+2] = dx, dy, dz
	w[rayInverse], w[rayInverse+1], w[rayInverse+2] = ix, iy, iz
	w[rayShift], w[rayShift+1], w[rayShift+2] = -x*ix, -y*iy, -z*iz
	w[rayLength] = float32(length)
	b.octant[b.n] = uint8(math.Float32bits(dx)>>31 | math.Float32bits(dy)>>31<<1 | math.Float32bits(dz)>>31<<2)
	b.n++
}

// First finds the first hit of each ray, from either side, and empties the batch. The hits are valid until it is cast again.
func (b *Batch) First(t *Tree) []Hit { return b.cast(t, false) }

// Any is [Batch.First] for shadows: it stops at any hit.
func (b *Batch) Any(t *Tree) []Hit { return b.cast(t, true) }

// inOrder moves the bits of a mask of children to the order in which the rays of an octant visit them.
var inOrder = func() (table [width][1 << width]uint8) {
	for octant := range table {
		for mask := range table[octant] {
			for slot := range width {
				table[octant][mask] |= uint8(mask>>slot&1) << (slot ^ octant)
			}
		}
	}
	return table
}()

func (b *Batch) cast(t *Tree, stopsAtAny bool) []Hit {
	hits := b.hits[:b.n]
	for ray := range hits {
		b.nodes[ray] = jobs.Job{Repeats: 1, A: uint32(ray * rayWords), B: root}
		hits[ray].Triangle, b.stack[ray], b.tops[ray] = Miss, 1, uint32(ray)
	}
	for nodes, leaves := b.nodes[:b.n], b.leaves[:0]; len(nodes)+len(leaves) > 0; {
		b.runner.Run(meetBoxes, nodes, b.words[:], t.nodes, b.out[:])
		b.push(nodes)
		b.runner.Run(meetTriangles, leaves, b.words[:], t.leaves, b.out[:])
		b.keepHits(t, leaves, stopsAtAny)
		b.pop(t.nodes, nodes, b.steps[:])
		b.pop(t.nodes, leaves, b.steps[len(nodes):])
		nodes, leaves = b.sort(b.steps[:len(nodes)+len(leaves)])
	}
	b.Cast, b.n = b.Cast+b.n, 0
	return hits
}

// push, pop and sort have no branch that depends on a ray, since those would be mispredicted. Their remainders spare checks of bounds.
func (b *Batch) push(tested []jobs.Job) {
	for i := range tested {
		ray := tested[i].A / rayWords % Capacity
		mask, top := uint32(inOrder[b.octant[ray]%width][jobs.Mask(&b.out[i%Capacity])]), b.tops[ray]
		b.stack[(top+Capacity)%(maxDepth*Capacity)] = tested[i].B<<2 | mask
		b.tops[ray] = top + (mask+255)>>8*Capacity
	}
}

func (b *Batch) pop(words []float32, tested []jobs.Job, next []step) {
	next = next[:len(tested)]
	for i := range tested {
		start := tested[i].A
		ray := start / rayWords % Capacity
		top := b.tops[ray] % (maxDepth * Capacity)
		entry := b.stack[top]
		slot := uint32(bits.TrailingZeros32(entry|128)) ^ uint32(b.octant[ray])
		next[i] = step{start, math.Float32bits(words[entry>>8*nodeWords+rowLink+slot])}
		entry &= entry - 1
		b.stack[top], b.tops[ray] = entry, top-(entry&255-1)>>31*Capacity
	}
}

// sort is a loop of its own, since where it stores depends on the links, which are slow to load.
func (b *Batch) sort(steps []step) (_, _ []jobs.Job) {
	var nodes, leaves uint32
	for _, s := range steps {
		node, leaf, words := &b.nodes[nodes%Capacity], &b.leaves[leaves%Capacity], s.link&^(linksNode|linksLeaf)
		node.A, node.B, leaf.Repeats, leaf.A, leaf.B = s.start, words, 1, s.start, words
		nodes, leaves = nodes+s.link&linksNode, leaves+s.link&linksLeaf/linksLeaf
	}
	return b.nodes[:nodes], b.leaves[:leaves]
}

func (b *Batch) keepHits(t *Tree, tested []jobs.Job, stopsAtAny bool) {
	for i := range tested {
		out := (*[leafOutWords]float32)(b.out[i*leafOutWords:])
		for lanes := jobs.Mask(&out[0]); lanes != 0; lanes &= lanes - 1 {
			lane, ray := uint32(bits.TrailingZeros8(lanes))%width, tested[i].A/rayWords%Capacity
			if length := &b.words[ray*rayWords+rayLength]; out[outDistance+lane] < *length {
				*length = out[outDistance+lane]
				b.hits[ray] = Hit{int32(math.Float32bits(t.leaves[tested[i].B+rowTriangle+lane])), *length, out[outU+lane], out[outV+lane]}
			}
			if stopsAtAny {
				b.tops[ray] = ray
			}
		}
	}
}
