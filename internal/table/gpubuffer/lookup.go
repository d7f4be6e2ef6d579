package gpubuffer

// This file is translated into each dialect, so it keeps to the subset of Go that internal/codegen knows.

const (
	gridKind    = 1
	outlineKind = 2
	meshKind    = 3

	headerWords = 7
	gridCells   = 9
	meshNodes   = 10

	rectangleWords = 6
	rectangleAfter = 4
	rectangleFirst = 5
	copyWords      = 3
	arcWords       = 5

	boxWords      = 14
	boxAfter      = 12
	boxFirst      = 13
	triangleWords = 9
)

const (
	tableReach = 1099511627776.0
	// unfound is further than anything, and has a square.
	unfound = 1e18
	// nearer keeps a search from a long way off out of all the boxes that tie by rounding.
	nearer = 0.999999
)

// A sample is a value, and its slope by each argument.
type sample struct{ value, dx, dy, dz float32 }

type vector struct{ x, y, z float32 }

func plus(a, b vector) vector                   { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }
func minus(a, b vector) vector                  { return vector{a.x - b.x, a.y - b.y, a.z - b.z} }
func times(a vector, k float32) vector          { return vector{a.x * k, a.y * k, a.z * k} }
func inner(a, b vector) float32                 { return a.x*b.x + a.y*b.y + a.z*b.z }
func sizes(a vector) vector                     { return vector{abs(a.x), abs(a.y), abs(a.z)} }
func vectorAt(words []float32, at int32) vector { return vector{words[at], words[at+1], words[at+2]} }

func outer(a, b vector) vector {
	return vector{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// lookup reads the table that starts at a word. No argument may be NaN.
func lookup(words []float32, table int32, a, b, c float32) sample {
	p := vector{min(max(a, -tableReach), tableReach), min(max(b, -tableReach), tableReach), min(max(c, -tableReach), tableReach)}
	if words[table] == gridKind {
		return gridSample(words, table, p)
	}
	if words[table] == outlineKind {
		return outlineSample(words, table, p)
	}
	return meshSample(words, table, p)
}

// between gives the place at a share of the way along some cells, counted from the centre of the first.
func between(share float32, cells int32) float32 {
	at := share*float32(cells) - 0.5
	if at > 0 {
		return min(at, float32(cells-1))
	}
	return 0
}

func blend(a, b, t float32) float32 { return a + (b-a)*t }

func gridSample(words []float32, table int32, p vector) sample {
	rows := int32(words[table+headerWords])
	cols := int32(words[table+headerWords+1])
	row := between(1-p.y, rows)
	col := between(p.x, cols)
	top := table + gridCells + int32(row)*cols
	bottom := top
	if int32(row)+1 < rows {
		bottom += cols
	}
	left := int32(col)
	right := left
	if left+1 < cols {
		right++
	}
	a := words[top+left]
	b := words[top+right]
	c := words[bottom+left]
	d := words[bottom+right]
	across := col - float32(left)
	down := row - float32(int32(row))
	s := sample{min(max(blend(blend(a, b, across), blend(c, d, across), down), words[table+1]), words[table+2]), 0, 0, 0}
	if col > 0 {
		s.dx = blend(b-a, d-c, down) * float32(cols)
	}
	if row > 0 {
		s.dy = blend(a-c, b-d, across) * float32(rows)
	}
	return s
}

// toRectangle is the square of the distance to a node of an outline.
func toRectangle(words []float32, node int32, p vector) float32 {
	x := max(max(words[node]-p.x, p.x-words[node+2]), 0)
	y := max(max(words[node+1]-p.y, p.y-words[node+3]), 0)
	return x*x + y*y
}

// nearRectangle finds a leaf by always taking the nearer child. A search starts there and wraps
// round, so that from the first it has a distance that rules out most of the tree.
func nearRectangle(words []float32, nodes int32, p vector) int32 {
	i := int32(0)
	for int32(words[nodes+i*rectangleWords+rectangleAfter]) > i+1 {
		i++
		other := int32(words[nodes+i*rectangleWords+rectangleAfter])
		if toRectangle(words, nodes+other*rectangleWords, p) < toRectangle(words, nodes+i*rectangleWords, p) {
			i = other
		}
	}
	return i
}

func outlineSample(words []float32, table int32, p vector) sample {
	count := int32(words[table+headerWords])
	nodes := table + headerWords + 1
	copies := nodes + (count+1)*rectangleWords
	best := sample{unfound, 0, 0, 0}
	i := nearRectangle(words, nodes, p)
	for left := count; left > 0; {
		node := nodes + i*rectangleWords
		next := int32(words[node+rectangleAfter])
		if toRectangle(words, node, p) < best.value*abs(best.value)*nearer {
			if next == i+1 {
				at := copies + int32(words[node+rectangleFirst])*copyWords
				best = shapeSample(words, table+int32(words[at+2]), vector{p.x - words[at], p.y - words[at+1], 0}, best)
			}
			next = i + 1
		}
		left -= next - i
		i = next
		if i == count {
			i = 0
		}
	}
	return best
}

// shapeSample improves on best. One walk finds the nearest arc, and those that a ray to the right crosses.
func shapeSample(words []float32, tree int32, p vector, best sample) sample {
	count := int32(words[tree])
	nodes := tree + 1
	arcs := nodes + (count+1)*rectangleWords
	mayBeInside := toRectangle(words, nodes, p) == 0
	inside := false
	least := best.value
	nearest := int32(-1)
	i := nearRectangle(words, nodes, p)
	for left := count; left > 0; {
		node := nodes + i*rectangleWords
		next := int32(words[node+rectangleAfter])
		onRay := mayBeInside && p.y >= words[node+1] && p.y <= words[node+3] && p.x <= words[node+2]
		if onRay || toRectangle(words, node, p) < least*least*nearer {
			end := arcs + int32(words[node+rectangleWords+rectangleFirst])*arcWords
			for arc := arcs + int32(words[node+rectangleFirst])*arcWords; arc < end; arc += arcWords {
				b := bearingOf(words, arc, p)
				if b.apart < least {
					least = b.apart
					nearest = arc
				}
				if onRay && b.crossed {
					inside = !inside
				}
			}
			next = i + 1
		}
		left -= next - i
		i = next
		if i == count {
			i = 0
		}
	}
	if nearest < 0 {
		return best
	}
	b := bearingOf(words, nearest, p)
	if inside {
		least = -least
		if b.fromEnd {
			b.way = times(b.way, -1)
		}
	}
	return sample{least, b.way.x, b.way.y, 0}
}

// A bearing is how a point lies from an arc.
type bearing struct {
	apart float32
	// way leads from the nearest end if fromEnd, and otherwise out of the shape.
	way     vector
	fromEnd bool
	// crossed says that a ray to the right crosses the arc an odd number of times.
	crossed bool
}

func bearingOf(words []float32, arc int32, p vector) bearing {
	a := vector{words[arc], words[arc+1], 0}
	b := vector{words[arc+2], words[arc+3], 0}
	sine := words[arc+4]
	cosine := sqrt(1 - sine*sine)
	chord := minus(b, a)
	reach := sqrt(inner(chord, chord)) * 0.5
	along := times(chord, 0.5/reach)
	// From the middle of the chord, u is along it and v is to its left.
	u := inner(minus(p, a), along) - reach
	v := along.x*(p.y-a.y) - along.y*(p.x-a.x)
	curvature := sine / reach
	// This is positive to the right of the whole circle. It does not use the centre, so it stays exact as the arc straightens.
	right := curvature*((u-reach)*(u+reach)+v*v) - 2*cosine*v

	// The ray crosses the chord by a test that neighbours share, and the arc unless it starts between the two.
	isLeft := v > 0 || (v == 0 && chord.x > 0)
	crossed := (a.y <= p.y) != (b.y <= p.y) && isLeft == (a.y <= p.y)
	if abs(u) < reach && right*sine < 0 && isLeft != (sine > 0) {
		crossed = !crossed
	}

	away := minus(p, a)
	if u > 0 {
		away = minus(p, b)
	}
	apart := sqrt(inner(away, away))
	x := curvature * u
	y := cosine - curvature*v
	radii := sqrt(x*x + y*y)
	isPastEnd := (abs(u)-reach)*cosine+v*sine >= 0 && apart > reach*1e-6
	if isPastEnd || radii == 0 || apart > reach*1e7 {
		return bearing{apart, times(away, 1/apart), true, crossed}
	}
	outward := vector{x*along.x + y*along.y, x*along.y - y*along.x, 0}
	return bearing{abs(right) / (1 + radii), times(outward, 1/radii), false, crossed}
}

// inBox turns a vector into the axes of a node of a mesh.
func inBox(words []float32, node int32, v vector) vector {
	first := vectorAt(words, node)
	second := vectorAt(words, node+3)
	return vector{inner(first, v), inner(second, v), inner(outer(first, second), v)}
}

// toBox is the square of the distance to a node of a mesh.
func toBox(words []float32, node int32, p vector) float32 {
	gap := minus(sizes(minus(inBox(words, node, p), vectorAt(words, node+6))), vectorAt(words, node+9))
	gap = vector{max(gap.x, 0), max(gap.y, 0), max(gap.z, 0)}
	return inner(gap, gap)
}

// nearBox is as nearRectangle.
func nearBox(words []float32, nodes int32, p vector) int32 {
	i := int32(0)
	for int32(words[nodes+i*boxWords+boxAfter]) > i+1 {
		i++
		other := int32(words[nodes+i*boxWords+boxAfter])
		if toBox(words, nodes+other*boxWords, p) < toBox(words, nodes+i*boxWords, p) {
			i = other
		}
	}
	return i
}

// The ray that tells the inside of a mesh rises by 1 as it goes this far, in no plane that a designer would choose.
const (
	rayX = 0.2304756
	rayY = 0.3696553
)

// rayMeetsBox tries the six axes that could part them.
func rayMeetsBox(words []float32, node int32, p vector) bool {
	at := minus(inBox(words, node, p), vectorAt(words, node+6))
	way := inBox(words, node, vector{rayX, rayY, 1})
	reach := vectorAt(words, node+9)
	if (abs(at.x) > reach.x && at.x*way.x >= 0) || (abs(at.y) > reach.y && at.y*way.y >= 0) || (abs(at.z) > reach.z && at.z*way.z >= 0) {
		return false
	}
	side := sizes(outer(at, way))
	way = sizes(way)
	return side.x <= reach.y*way.z+reach.z*way.y && side.y <= reach.z*way.x+reach.x*way.z && side.z <= reach.x*way.y+reach.y*way.x
}

// passes is 1 or -1 if an edge, seen along the ray, passes on its right going up or down. Its ends are
// taken from the ray's start. Both of an edge's triangles get the same answer, so no ray slips between them.
func passes(from, to vector) int32 {
	a := vector{from.x - from.z*rayX, from.y - from.z*rayY, 0}
	b := vector{to.x - to.z*rayX, to.y - to.z*rayY, 0}
	if a.y <= 0 && b.y > 0 && a.x*b.y > a.y*b.x {
		return 1
	}
	if b.y <= 0 && a.y > 0 && b.x*a.y > b.y*a.x {
		return -1
	}
	return 0
}

// facing is the normal of a triangle, of any length. Its second side is first made square to the
// first, or rounding would tilt a sliver along its length.
func facing(ab, ac vector) vector {
	return outer(ab, minus(ac, times(ab, inner(ab, ac)/max(inner(ab, ab), 1e-36))))
}

// leaving is 1 if the ray from p goes out through a triangle, -1 if it goes in, and otherwise 0.
func leaving(words []float32, triangle int32, p vector) int32 {
	a := vectorAt(words, triangle)
	b := vectorAt(words, triangle+3)
	c := vectorAt(words, triangle+6)
	turns := passes(minus(a, p), minus(b, p)) + passes(minus(b, p), minus(c, p)) + passes(minus(c, p), minus(a, p))
	if inner(facing(minus(b, a), minus(c, a)), minus(a, p))*float32(turns) > 0 {
		return turns
	}
	return 0
}

// fromSegment takes the end of the segment, and p, from its start.
func fromSegment(end, p vector) vector {
	return minus(p, times(end, min(max(inner(end, p)/max(inner(end, end), 1e-36), 0), 1)))
}

func shorter(a, b vector) vector {
	if inner(b, b) < inner(a, a) {
		return b
	}
	return a
}

// fromTriangle is the vector to p from the nearest point of a triangle.
func fromTriangle(words []float32, triangle int32, p vector) vector {
	a := vectorAt(words, triangle)
	ab := minus(vectorAt(words, triangle+3), a)
	ac := minus(vectorAt(words, triangle+6), a)
	bc := minus(ac, ab)
	ap := minus(p, a)
	bp := minus(ap, ab)
	n := facing(ab, ac)
	if inner(n, n) > 1e-36 && inner(outer(n, ab), ap) > 0 && inner(outer(n, bc), bp) > 0 && inner(outer(ac, n), ap) > 0 {
		return times(n, inner(n, ap)/inner(n, n))
	}
	return shorter(shorter(fromSegment(ab, ap), fromSegment(ac, ap)), fromSegment(bc, bp))
}

// meshSample finds the nearest triangle, and counts those that a ray crosses, in one walk.
func meshSample(words []float32, table int32, p vector) sample {
	count := int32(words[table+headerWords+2])
	nodes := table + meshNodes
	triangles := nodes + (count+1)*boxWords
	mayBeInside := toBox(words, nodes, p) == 0
	winding := int32(0)
	away := vector{unfound, 0, 0}
	nearest := triangles
	i := nearBox(words, nodes, p)
	for left := count; left > 0; {
		node := nodes + i*boxWords
		next := int32(words[node+boxAfter])
		isNear := toBox(words, node, p) < inner(away, away)*nearer
		onRay := mayBeInside && rayMeetsBox(words, node, p)
		if isNear || onRay {
			end := triangles + int32(words[node+boxWords+boxFirst])*triangleWords
			for triangle := triangles + int32(words[node+boxFirst])*triangleWords; triangle < end; triangle += triangleWords {
				if isNear {
					from := fromTriangle(words, triangle, p)
					if inner(from, from) < inner(away, away) {
						away = from
						nearest = triangle
					}
				}
				if onRay {
					winding += leaving(words, triangle, p)
				}
			}
			next = i + 1
		}
		left -= next - i
		i = next
		if i == count {
			i = 0
		}
	}
	value := sqrt(inner(away, away))
	if winding != 0 {
		value = -value
		away = times(away, -1)
	}
	// So near that rounding hides the way, the triangle's own will do.
	a := vectorAt(words, nearest)
	if abs(value) <= 2e-6*inner(plus(sizes(a), sizes(p)), vector{1, 1, 1}) {
		away = facing(minus(vectorAt(words, nearest+3), a), minus(vectorAt(words, nearest+6), a))
	}
	polarity := words[table+headerWords]
	away = times(away, polarity/max(sqrt(inner(away, away)), 1e-30))
	return sample{(value - words[table+headerWords+1]) * polarity, away.x, away.y, away.z}
}
