package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A face is the rectangle that two cells share. A chain is a line in which the surface crosses it, from one
// root to another. Chains do not meet, and only their ends touch the face's edges. Seen from the upper cell,
// the solid is on a chain's right.
type chain struct {
	upper    *cell
	from, to uint32
	bends    []bend
	// facet is one more than the number of the one that it starts across, or 0 if it is no section.
	facet int32
	// isRough says that it may be further from the surface than the tolerance.
	isRough bool
}

// A bend is a point on the surface, with the normals before and after it. Those differ on a crease.
type bend struct {
	kink
	vertex uint32
	// facet is as a chain's, for what comes after it.
	facet int32
}

// A post is a root on the rim of a face.
type post struct {
	upper  *cell
	vertex uint32
	// side counts anticlockwise from the face's lowest corner, and along rises on the way round.
	along      float32
	axis, side uint8
	// enters says that the rim goes into the solid here.
	enters bool
}

// An edge lies on four faces, at most. Each is between two of its quadrants, square to the axis that
// comes so far after the edge's own, and has the edge for one of its sides.
var edgeFaces = [...]struct{ lower, upper, after, side uint8 }{{0, 1, 1, 1}, {2, 3, 1, 3}, {0, 2, 2, 2}, {1, 3, 2, 0}}

// A tracer works out chains.
type tracer struct {
	*builder
	bends     bendSearch
	batches   batches
	sectioner sectioner
	posts     []post
	pairs     [][2]post
	chains    []chain
	lines     [][]geom.Vec
	// begun are the faces whose chains are to be searched for bends.
	begun []begunFace

	chainSlab slab[chain]
	bendSlab  slab[bend]
}

// A begunFace has count chains of its lower cell, from first on. Their ends are the pairs from firstPair on.
type begunFace struct {
	lower                   *cell
	first, count, firstPair int
	box                     geom.Box
	firstChord              int
}

func (f *begunFace) chains() []chain { return f.lower.chains[f.first:][:f.count] }

// trace does the upper faces of some cells, but for those whose other cell has not changed.
func (t *tracer) trace(cells []*cell) error {
	t.begun, t.pairs = t.begun[:0], t.pairs[:0]
	for _, c := range cells {
		t.chains = t.chains[:0]
		for _, old := range c.chains {
			if !old.upper.isSplit && old.upper.round != t.round {
				t.chains = append(t.chains, old)
			}
		}
		for posts := t.gatherPosts(c); len(posts) > 0; {
			n := takeFace(posts)
			if err := t.begin(c, posts[:n]); err != nil {
				return err
			}
			posts = posts[n:]
		}
		c.chains = t.chainSlab.copyOf(t.chains)
	}
	t.batches.each(len(t.begun), func(i int) *field { return shorter(t.begun[i].lower.field, t.begun[i].chains()[0].upper.field) }, t.search)
	return nil
}

func (t *tracer) gatherPosts(c *cell) []post {
	t.posts = t.posts[:0]
	for _, e := range c.edges {
		for i := range edgeFaces {
			f := &edgeFaces[i]
			upper, backwards := e.around[f.upper], f.side >= 2
			if e.around[f.lower] != c || upper == c || upper.round != t.round {
				continue
			}
			for k := range uint32(e.count) {
				p := post{upper, e.first + k, t.vertices[e.first+k][e.axis], (e.axis + f.after) % 3, f.side, e.startsInside == (k%2 == 1) != backwards}
				if backwards {
					p.along = -p.along
				}
				t.posts = append(t.posts, p)
			}
		}
	}
	return t.posts
}

// takeFace moves the posts that share the first one's face to the front, in order round it, and counts them.
func takeFace(posts []post) (count int) {
	upper := posts[0].upper
	for i := range posts {
		if posts[i].upper == upper {
			if i > count {
				posts[i], posts[count] = posts[count], posts[i]
			}
			count++
		}
	}
	if count > 2 {
		slices.SortFunc(posts[:count], func(a, b post) int { return cmp.Or(cmp.Compare(a.side, b.side), cmp.Compare(a.along, b.along)) })
	}
	return count
}

func (t *tracer) end(p post) end {
	return end{geom.Of(t.vertices[p.vertex]), geom.Of(t.normals[p.vertex])}
}

// chordOf is the straight line between two posts.
func (t *tracer) chordOf(lower *cell, pair [2]post) chord {
	upper, from, to := pair[0].upper, t.end(pair[0]), t.end(pair[1])
	return chord{
		from: from, to: to, axis: int(pair[0].axis),
		limit:     chordShare * float64(min(lower.tolerance, upper.tolerance)),
		isSmooth:  (lower.isSmooth || upper.isSmooth) && from.normal.Dot(to.normal) > gentleCosine, // one sheet may come to a point
		isQuadric: lower.isQuadric || upper.isQuadric,
		rounding:  cmp.Or(lower.rounding, upper.rounding),
	}
}

// begin joins the posts of a face in pairs. Most faces have one straight chain, and are then finished.
func (t *tracer) begin(c *cell, posts []post) error {
	for i := range posts {
		if posts[i].enters == posts[following(i, len(posts))].enters {
			return tornAt(t.end(posts[i]).at)
		}
	}
	if t.alongSections(c, posts) {
		return nil
	}
	if len(posts) == 2 && t.isStraight(c, posts) {
		from, to := &posts[0], &posts[1]
		if to.enters {
			from, to = to, from
		}
		t.chains = append(t.chains, chain{upper: from.upper, from: from.vertex, to: to.vertex})
		return nil
	}
	f := begunFace{lower: c, first: len(t.chains), count: len(posts) / 2, firstPair: len(t.pairs)}
	t.pairs = plainPairs(t.pairs, posts)
	pairs, upper := t.pairs[f.firstPair:], posts[0].upper
	axis := int(posts[0].axis)
	if c.isUnit() || upper.isUnit() {
		t.pairs = t.pairs[:f.firstPair]
	} else {
		if f.box = t.faceBox(c, upper, axis); len(posts) > 2 && len(posts) <= mostPaired {
			copy(pairs, t.bestPairs(posts, axis, f.box, pairs))
		}
		t.begun = append(t.begun, f)
	}
	for _, pair := range pairs {
		t.chains = append(t.chains, chain{upper: upper, from: pair[0].vertex, to: pair[1].vertex})
	}
	return nil
}

// isStraight reports whether the only two posts of a face need no bend between them.
func (t *tracer) isStraight(lower *cell, posts []post) bool {
	if posts[0].side == posts[1].side {
		return false
	}
	if lower.isLevel || posts[0].upper.isLevel {
		return true
	}
	c := t.chordOf(lower, [2]post(posts))
	return c.isStraight()
}

// faceBox is where a bend may be: on the face, and clear of its edges.
func (l *lattice) faceBox(lower, upper *cell, axis int) geom.Box {
	shared := lower.within(&upper.extent)
	box, inwards := l.box(&shared), geom.XYZ(1, 1, 1).Sub(geom.Axis(axis))
	return geom.Box{Lo: box.Lo.AddScaled(inwards, l.gap), Hi: box.Hi.AddScaled(inwards, -l.gap)}
}

func (t *tracer) search(f *field, faces []int32) {
	t.bends.start(f)
	for _, i := range faces {
		f := &t.begun[i]
		f.firstChord = len(t.bends.chords)
		for _, pair := range t.pairs[f.firstPair:][:f.count] {
			c := t.chordOf(f.lower, pair)
			c.box = &f.box
			t.bends.push(c)
		}
	}
	t.bends.run()
	for _, i := range faces {
		t.finish(&t.begun[i])
	}
}

func towards(p, goal geom.Vec, by float64) geom.Vec {
	return p.AddScaled(goal.Sub(p).Unit(), min(by, goal.Sub(p).Len()/2))
}

func (t *tracer) finish(f *begunFace) {
	chains, pairs := f.chains(), t.pairs[f.firstPair:]
	for i := range chains {
		chains[i].bends = t.bendSlab.copyOf(t.bends.result(f.firstChord + i))
		chains[i].isRough = t.bends.isRough(f.firstChord+i, chains[i].bends)
	}
	for len(t.lines) < len(chains) {
		t.lines = append(t.lines, nil)
	}
	// Chains that tangle are drawn back from each other, and failing that made straight.
	lines, axis := t.lines[:len(chains)], int(pairs[0][0].axis)
	isStraightened := false
	for _, retreat := range [...]float64{0, 2 * t.gap, 16 * t.gap, math.Inf(1)} {
		isStraightened = math.IsInf(retreat, 1)
		for i := range chains {
			lines[i] = t.settle(lines[i][:0], &chains[i], pairs[i], f.box, retreat)
		}
		if !tangled(lines, axis, t.gap/8) && !slices.ContainsFunc(lines, func(line []geom.Vec) bool { return isKnotted(line, axis, t.gap/8) }) {
			break
		}
	}
	for i := range chains {
		chains[i].isRough = chains[i].isRough || isStraightened && t.bends.isRough(f.firstChord+i, nil)
	}
}

// settle moves a chain's bends towards its middle, rounds them, and appends all of its points to a line.
func (t *tracer) settle(line []geom.Vec, c *chain, ends [2]post, box geom.Box, retreat float64) []geom.Vec {
	from, to := t.end(ends[0]), t.end(ends[1])
	middle := from.at.Add(to.at).Scale(0.5)
	if math.IsInf(retreat, 1) {
		c.bends = nil
	}
	if len(c.bends) == 0 && ends[0].side == ends[1].side { // it may not run along the edge
		inwards, normal := box.Clamp(middle).Sub(middle).Unit(), from.normal.Add(to.normal).Unit()
		c.bends, retreat = []bend{{kink: kink{middle.AddScaled(inwards, min(to.at.Sub(from.at).Len()/64, t.tolerance/8)), normal, normal}}}, 0
	}
	line = append(line, from.at)
	for i := range c.bends {
		b := &c.bends[i]
		settled := geom.Of(box.Clamp(t.bounds.Clamp(towards(b.at, middle, retreat))).Rounded())
		if moved := settled.Sub(b.at); moved.Len() > t.tolerance/3 && (b.isSharp() || math.Abs(moved.Dot(b.before)) > t.tolerance/3) {
			c.isRough = true
		}
		b.at, line = settled, append(line, settled)
	}
	return append(line, to.at)
}
