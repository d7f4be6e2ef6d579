package mesh

import (
	"math"
	"math/bits"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// A chord that is steeper than this sine to the surface at an end is not a smooth one.
	straightSine = 0.1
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
		t.bends.add(t.end(pair[0]), t.end(pair[1]), axis, box)
	}
	t.begun = append(t.begun, f)
}

// faceBox is where a bend may be: on the face, and clear of its edges.
func (g *grid) faceBox(at index, axis int) geom.Box {
	size := index{1, 1, 1}.moved(axis, -1)
	box, inwards := g.box(at, size), geom.Vec{X: float64(size[0]), Y: float64(size[1]), Z: float64(size[2])}
	return geom.Box{Lo: box.Lo.AddScaled(inwards, g.gap), Hi: box.Hi.AddScaled(inwards, -g.gap)}
}

func towards(p, goal geom.Vec, by float64) geom.Vec {
	return p.AddScaled(goal.Sub(p).Unit(), min(by, goal.Sub(p).Len()/2))
}

// finish returns nil for a face that has turned out to be plain.
func (t *tracer) finish(p *patch, begun begunFace) *face {
	chords := t.bends.chords[begun.first:][:len(begun.pairs)]
	if !begun.needed && !slices.ContainsFunc(chords, func(c chord) bool { return c.isBent || c.mayBePointed() }) {
		return nil
	}
	f, axis := &face{make([]chain, len(begun.pairs))}, int(begun.key%3)
	for i, pair := range begun.pairs {
		f.chains[i] = chain{pair[0].vertex, pair[1].vertex, t.bends.result(begun.first + i)}
		begun.needed = begun.needed || f.chains[i].bends != nil || chords[i].mayBePointed()
	}
	if !begun.needed {
		return nil
	}
	// Chains that tangle are drawn back from each other, and failing that made straight.
	box := t.faceBox(p.global(indexOf(begun.key/3)), axis)
	for _, retreat := range [...]float64{0, 2 * t.gap, 16 * t.gap, math.Inf(1)} {
		lines := make([][]geom.Vec, len(f.chains))
		for i := range f.chains {
			lines[i] = t.settle(&f.chains[i], begun.pairs[i], box, retreat)
		}
		if !tangled(lines, axis, t.gap/8) && !slices.ContainsFunc(lines, func(line []geom.Vec) bool { return isKnotted(line, axis, t.gap/8) }) {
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
		c.bends, retreat = []bend{{at: middle.AddScaled(inwards, to.at.Sub(from.at).Len()/64), before: normal, after: normal}}, 0
	}
	line := append(make([]geom.Vec, 0, len(c.bends)+2), from.at)
	for i := range c.bends {
		b := &c.bends[i]
		b.at = geom.Of(box.Clamp(t.bounds.Clamp(towards(b.at, middle, retreat))).Rounded())
		line = append(line, b.at)
	}
	return append(line, to.at)
}
