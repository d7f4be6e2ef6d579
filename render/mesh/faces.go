package mesh

import (
	"math"
	"math/bits"
	"slices"

	"github.com/zeroset3d/zeroset/render/mesh/internal/geom"
)

const (
	// A chord that is steeper than this sine to the surface at an end is not a smooth one.
	straightSine = 0.1
	// Normals with a smaller cosine than this may be round a point, even with no bend between them.
	pointedCosine = 0.9
	// mostPaired is how many roots round a face are paired by their normals.
	mostPaired = 10
)

// A face has the lines in which the surface crosses one face of a cell. They do not meet, and only
// their ends touch its edges. Most faces are plain, and are not stored: their lines are
// straight, and cut off the corners that are outside.
type face struct{ chains []chain }

// A chain goes from one root to another. Seen from the upper side of its face, the solid is on its right.
type chain struct {
	from, to uint32
	bends    []bend
}

// A bend is a point on the surface, with the normals before and after it. Those differ on a crease.
type bend struct {
	at, before, after geom.Vec
	vertex            uint32
}

func (b *bend) isSharp() bool { return b.before.Dot(b.after) < smoothCosine && b.before != b.after }

// A post is a root on the rim of a face.
type post struct {
	vertex uint32
	side   int
	// enters says that the rim goes into the solid here, anticlockwise.
	enters bool
}

// sides are the edges round a face, anticlockwise from its lowest corner.
func (p *patch) sides(x, y, z, axis int) (_, _, _, _ *crossedEdge) {
	switch axis {
	case 0:
		return p.edge(x, y, z, 1), p.edge(x, y+1, z, 2), p.edge(x, y, z+1, 1), p.edge(x, y, z, 2)
	case 1:
		return p.edge(x, y, z, 2), p.edge(x, y, z+1, 0), p.edge(x+1, y, z, 2), p.edge(x, y, z, 0)
	}
	return p.edge(x, y, z, 0), p.edge(x+1, y, z, 1), p.edge(x, y+1, z, 0), p.edge(x, y, z, 1)
}

// rim appends the roots round a face, in the order of its sides.
func (p *patch) rim(posts []post, at index, axis int) []post {
	a, b, c, d := p.sides(at[0], at[1], at[2], axis)
	for side, e := range [...]*crossedEdge{a, b, c, d} {
		for i := 0; e != nil && i < int(e.count); i++ {
			k, backwards := i, side >= 2
			if backwards {
				k = int(e.count) - 1 - i
			}
			posts = append(posts, post{e.first + uint32(k), side, e.startsInside == (k%2 == 1) != backwards})
		}
	}
	return posts
}

// plainPairs joins each post that enters to the one before it.
func plainPairs(pairs [][2]post, posts []post) [][2]post {
	for i, p := range posts {
		if p.enters {
			pairs = append(pairs, [2]post{p, posts[(i+len(posts)-1)%len(posts)]})
		}
	}
	return pairs
}

// A tracer works out the faces of a patch.
type tracer struct {
	*builder
	bends   bendSearch
	posts   []post
	crossed crossedRows
	// begun are the faces whose chains are being searched for bends.
	begun []begunFace
}

type begunFace struct {
	key int32
	// Its chains are the chords of the search from first on.
	first int
	pairs [][2]post
	// needed says that it is not plain, even if it has no bends.
	needed bool
}

// trace returns the keys of the faces that it changed. Without a list it does them all.
func (t *tracer) trace(p *patch, keys []int32) (changed []int32) {
	t.begun = t.begun[:0]
	t.bends.start(p.tile)
	if keys == nil {
		t.beginAll(p)
	}
	for _, key := range keys {
		delete(p.faces, key)
		t.begin(p, indexOf(key/3), int(key%3))
	}
	t.bends.run()
	for _, f := range t.begun {
		if finished := t.finish(p, f); finished != nil {
			if p.faces == nil {
				p.faces = map[int32]*face{}
			}
			p.faces[f.key], changed = finished, append(changed, f.key)
		}
	}
	if keys != nil {
		return keys
	}
	return changed
}

func (t *tracer) end(p post) end {
	return end{geom.Of(t.vertices[p.vertex]), geom.Of(t.normals[p.vertex])}
}

func (t *tracer) beginAll(p *patch) {
	t.crossed.load(p)
	for z := range patchZ {
		for y := range patchY {
			faces, cells := t.crossed.faces(y, z)
			if cells == 0 {
				continue
			}
			if p.surface == nil {
				p.surface = new([patchZ * patchY]uint64)
			}
			p.surface[z*patchY+y] = cells
			for axis, rest := range faces {
				for ; rest != 0; rest &= rest - 1 {
					if x := bits.TrailingZeros64(rest); !t.isPlainly(p.sides(x, y, z, axis)) {
						t.begin(p, index{x, y, z}, axis)
					}
				}
			}
		}
	}
}

// isPlainly reports whether a face has one smooth chord from one side to another, as nearly all do.
func (t *tracer) isPlainly(a, b, c, d *crossedEdge) bool {
	var ends [4]uint32
	n := 0
	for _, e := range [...]*crossedEdge{a, b, c, d} {
		if e != nil && e.count > 1 {
			return false
		} else if e != nil && e.count == 1 {
			ends[n&3] = e.first
			n++
		}
	}
	return n == 0 || n == 2 && isSmooth(t.end(post{vertex: ends[0]}), t.end(post{vertex: ends[1]}))
}

func (t *tracer) begin(p *patch, at index, axis int) {
	posts := p.rim(t.posts[:0], at, axis)
	t.posts = posts
	if cell := p.global(at); len(posts) == 0 || t.plainCells[cell] || t.plainCells[cell.moved(axis, -1)] {
		return
	}
	box := t.faceBox(p.global(at), axis)
	f := begunFace{key: at.keyWith(axis), first: len(t.bends.chords), pairs: plainPairs(nil, posts)}
	if len(posts) > 2 && len(posts) <= mostPaired {
		best := t.bestPairs(posts, axis, box, f.pairs)
		f.pairs, f.needed = best, !slices.Equal(best, f.pairs)
	}
	for i := range posts {
		f.needed = f.needed || posts[i].side == posts[(i+1)%len(posts)].side
	}
	for _, pair := range f.pairs {
		from, to := t.end(pair[0]), t.end(pair[1])
		f.needed = f.needed || from.normal.Dot(to.normal) < pointedCosine && from.isKnown() && to.isKnown()
		t.bends.add(from, to, axis, box)
	}
	t.begun = append(t.begun, f)
}

// faceBox is where a bend may be: on the face, and clear of its edges.
func (g *grid) faceBox(at index, axis int) geom.Box {
	size := index{1, 1, 1}.moved(axis, -1)
	box, inwards := g.box(at, size), geom.Vec{X: float64(size[0]), Y: float64(size[1]), Z: float64(size[2])}
	return geom.Box{Lo: box.Lo.Moved(inwards, g.gap), Hi: box.Hi.Moved(inwards, -g.gap)}
}

// bestPairs is the way to join the posts in which the chains turn least, and do not run into each other.
func (t *tracer) bestPairs(posts []post, axis int, box geom.Box, plain [][2]post) [][2]post {
	// A chain that takes more than one corner costs this much more, in radians.
	const hiddenFacet = 0.5
	cost := func(pairs [][2]post) (sum float64) {
		lines := make([][]geom.Vec, len(pairs))
		for i, pair := range pairs {
			c := chord{from: t.end(pair[0]), to: t.end(pair[1]), axis: axis}
			sum += c.turning()
			if lines[i] = []geom.Vec{c.from.at, c.to.at}; !isSmooth(c.from, c.to) {
				corner, found := c.corner(t.gap)
				if found {
					lines[i] = []geom.Vec{c.from.at, towards(corner, c.middle(), 2*t.gap), c.to.at}
				}
				if !found || box.Clamp(corner).Sub(corner).Len() > t.cell/8 {
					sum += hiddenFacet
				}
			}
		}
		if tangled(lines, axis, 0) {
			sum += math.Pi
		}
		return sum
	}
	// Plain pairs join solids that only touch, and a tie must go the same way all along the contact.
	const preference = 0.02
	best, least := plain, cost(plain)-preference
	for _, pairs := range allPairings(posts) {
		if c := cost(pairs); c < least {
			best, least = pairs, c
		}
	}
	return best
}

// allPairings lists the ways to join posts in twos without crossing.
func allPairings(posts []post) (all [][][2]post) {
	if len(posts) == 0 {
		return [][][2]post{nil}
	}
	for i := 1; i < len(posts); i += 2 {
		pair := [2]post{posts[0], posts[i]}
		if !pair[0].enters {
			pair = [2]post{posts[i], posts[0]}
		}
		for _, within := range allPairings(posts[1:i]) {
			for _, beyond := range allPairings(posts[i+1:]) {
				all = append(all, slices.Concat([][2]post{pair}, within, beyond))
			}
		}
	}
	return all
}

func towards(p, goal geom.Vec, by float64) geom.Vec {
	return p.Moved(goal.Sub(p).Unit(), min(by, goal.Sub(p).Len()/2))
}

// finish returns nil for a face that has turned out to be plain.
func (t *tracer) finish(p *patch, begun begunFace) *face {
	f, axis := &face{make([]chain, len(begun.pairs))}, int(begun.key%3)
	bends := 0
	for i, pair := range begun.pairs {
		f.chains[i] = chain{pair[0].vertex, pair[1].vertex, t.bends.result(begun.first + i)}
		bends += len(f.chains[i].bends)
	}
	if bends == 0 && !begun.needed {
		return nil
	}
	// Chains that tangle are drawn back from each other, and failing that made straight.
	box := t.faceBox(p.global(indexOf(begun.key/3)), axis)
	for _, retreat := range [...]float64{0, 2 * t.gap, 16 * t.gap, math.Inf(1)} {
		lines := make([][]geom.Vec, len(f.chains))
		for i := range f.chains {
			lines[i] = t.settle(&f.chains[i], begun.pairs[i], box, retreat)
		}
		if len(lines) == 1 && len(lines[0]) <= 3 || !tangled(lines, axis, t.gap/8) {
			break
		}
	}
	return f
}

// settle moves a chain's bends towards its middle, rounds them, and returns all of its points.
func (t *tracer) settle(c *chain, ends [2]post, box geom.Box, retreat float64) []geom.Vec {
	from, to := t.end(ends[0]), t.end(ends[1])
	middle := from.at.Add(to.at).Scale(0.5)
	if math.IsInf(retreat, 1) {
		c.bends = nil
	}
	if len(c.bends) == 0 && ends[0].side == ends[1].side { // it may not run along the edge
		inwards, normal := box.Clamp(middle).Sub(middle).Unit(), from.normal.Add(to.normal).Unit()
		c.bends, retreat = []bend{{at: middle.Moved(inwards, to.at.Sub(from.at).Len()/64), before: normal, after: normal}}, 0
	}
	line := append(make([]geom.Vec, 0, len(c.bends)+2), from.at)
	for i := range c.bends {
		b := &c.bends[i]
		b.at = geom.Of(box.Clamp(towards(b.at, middle, retreat)).Rounded())
		line = append(line, b.at)
	}
	return append(line, to.at)
}

// tangled reports whether any two segments of some lines on a face cross, or come close without being neighbours.
func tangled(lines [][]geom.Vec, axis int, clearance float64) bool {
	up := geom.Axis(axis)
	parts := func(a, b, p, q geom.Vec) bool { return geom.Normal(a, b, p).Dot(up)*geom.Normal(a, b, q).Dot(up) < 0 }
	for i, line := range lines {
		for k := range len(line) - 1 {
			for j, other := range lines[i:] {
				if j == 0 {
					other = other[min(k+2, len(other)):]
				}
				for l := range len(other) - 1 {
					a, b, p, q := line[k], line[k+1], other[l], other[l+1]
					if parts(a, b, p, q) && parts(p, q, a, b) ||
						clearance > 0 && min(geom.SegmentDistance(a, p, q), geom.SegmentDistance(b, p, q), geom.SegmentDistance(p, a, b), geom.SegmentDistance(q, a, b)) < clearance {
						return true
					}
				}
			}
		}
	}
	return false
}
