package svg

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A paintOp is one fill or stroke, in millimetres. A stroke has been turned into an outline to fill.
type paintOp struct {
	from    *element
	path    path
	bounds  geom.Box2
	color   color
	evenOdd bool
	isCut   bool // a hairline, whose path is its middle
	erases  bool
}

// paint adds the operations that fill and stroke a shape.
func (r *reader) paint(e *element, shape path, s style) error {
	if len(shape) == 0 {
		return nil
	}
	if s.hasMarkers {
		r.warn(e, "markers, such as arrowheads, are left out")
	}
	fill, isFilled := r.resolve(e, s.fill, s, s.fillOpacity)
	stroke, isStroked := r.resolve(e, s.stroke, s, s.strokeOpacity)
	isFilled, isStroked = isFilled && e.name != "line", isStroked && s.stroker.width > 0
	if e.values["vector-effect"] == "non-scaling-stroke" {
		shape, s.toPage = shape.transformed(s.toPage).transformed(scaling(1/pixel, 1/pixel)), scaling(pixel, pixel)
	}
	first := len(r.ops)
	isHairline := isStroked && (r.isHairline(s.stroker.width*s.toPage.maxScale()) || e.values["-inkscape-stroke"] == "hairline")
	if isHairline && (!isFilled || fill.isNear(white) && !stroke.isNear(white)) {
		return r.add(paintOp{from: e, path: shape.transformed(s.toPage), color: stroke, isCut: true})
	}
	if isFilled {
		if err := r.add(paintOp{from: e, path: shape.transformed(s.toPage), color: fill, evenOdd: s.evenOdd}); err != nil {
			return err
		}
	}
	if !isStroked || isHairline {
		return nil
	}
	if s.stroker.dashes != nil && e.values["pathLength"] != "" {
		r.warn(e, "pathLength is ignored")
	}
	outline, err := s.stroker.outline(shape, maxSegments-r.segments)
	if err != nil {
		return e.errorf("%w", err)
	}
	err = r.add(paintOp{from: e, path: outline.transformed(s.toPage), color: stroke})
	if s.strokeFirst {
		slices.Reverse(r.ops[first:])
	}
	return err
}

// isHairline tells a line to cut along from a fine stroke of a small drawing.
func (r *reader) isHairline(width float64) bool {
	const widest, ofPage = 0.1001, 1.0 / 200
	return width <= widest && (!r.hasPage() || width <= ofPage*r.page.LongSide())
}

// minOpacity is the least opacity that counts as paint.
const minOpacity = 0.1

// resolve gives the colour of a paint, unless it is too faint to count.
func (r *reader) resolve(e *element, p paint, s style, opacity float64) (c color, shows bool) {
	if p.current {
		p = s.color
	}
	switch server := r.byID[p.server]; {
	case server == nil:
	case server.name == "pattern":
		r.warn(e, "a pattern is taken to be solid")
	case r.fading[server] || r.fading[r.target(server)]:
		r.warn(e, "a gradient that fades away is taken to be solid")
	}
	least := minOpacity
	if p.color.isNear(white) {
		least = 0.5 // below which it is a highlight, and not a hole
	}
	return p.color, p.alpha*min(opacity, 1)*s.opacity >= least
}

func (r *reader) add(op paintOp) error {
	r.segments += op.path.segmentCount()
	if r.segments > maxSegments {
		return op.from.errorf("%w", errTooManySegments)
	}
	op.bounds = op.path.bounds()
	if op.bounds == geom.EmptyBox2() {
		return nil
	}
	if !covers(geom.Box2{}.Grown(maxReach), op.bounds) {
		return op.from.errorf("it lies more than %g m from the origin", maxReach/1000)
	}
	r.ops = append(r.ops, op)
	return nil
}

// findErasers decides which operations are material, and which are the paper showing through.
func (r *reader) findErasers(ops []paintOp) []paintOp {
	if len(ops) == 0 {
		return nil
	}
	paper, first := white, ops[0]
	isInk := func(op paintOp) bool { return op.isCut || !op.color.isNear(paper) }
	// A rectangle with nothing but white on it is a plate with holes, and not a background.
	if !first.isCut && r.hasPage() && first.path.isAlignedRect() && covers(first.bounds, r.page) && isInk(first) &&
		slices.ContainsFunc(ops, func(op paintOp) bool { return isInk(op) && !op.color.isNear(first.color) }) {
		r.warn(first.from, "a rectangle that fills the page is taken to be the background")
		paper = first.color
	}
	start := slices.IndexFunc(ops, isInk)
	if start < 0 {
		return ops // all white, for use on something dark
	}
	for i, op := range ops {
		ops[i].erases = !isInk(op)
	}
	return ops[start:]
}

// gatherCuts makes one operation of the hairlines of each colour, in the place of the first,
// so that a path inside another is a hole in it.
func (r *reader) gatherCuts(ops []paintOp) (gathered []paintOp) {
	places := map[color]int{}
	for _, op := range ops {
		if i, ok := places[op.color]; ok && op.isCut {
			gathered[i].path = append(gathered[i].path, op.path...)
			continue
		}
		if op.isCut {
			places[op.color], op.evenOdd = len(gathered), true
		}
		gathered = append(gathered, op)
	}
	for i, op := range gathered {
		if !op.isCut {
			continue
		}
		loops, loose := closeLoops(op.path)
		gathered[i].path = loops
		if loose {
			r.warn(op.from, "hairlines that do not close enclose nothing, and are left out: close or widen them")
		}
	}
	return gathered
}

// closeLoops joins open subpaths whose ends meet, since CAD programs write each line and arc apart.
// It finds the ends in a spatial hash, and reports whether any path was left open.
func closeLoops(p path) (loops path, loose bool) {
	const gap = 0.01 // mm
	cell := func(at geom.Vec2) geom.Vec2 { return geom.XY(math.Floor(at.X/gap), math.Floor(at.Y/gap)) }
	ends, used := map[geom.Vec2][]int{}, make([]bool, len(p))
	for i, s := range p {
		used[i] = len(s.segments) == 0
		if !used[i] && !s.closed {
			ends[cell(s.start)] = append(ends[cell(s.start)], i)
			ends[cell(s.end())] = append(ends[cell(s.end())], i)
		}
	}
	around := []geom.Vec2{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}}
	// take gives an unused subpath that starts near at, turned round if need be.
	take := func(at geom.Vec2) (subpath, bool) {
		for _, step := range around {
			for key := cell(at).Add(step); len(ends[key]) > 0; {
				i := ends[key][0]
				ends[key] = ends[key][1:]
				if used[i] {
					continue
				}
				used[i] = true
				if cell(p[i].start) != key {
					return p[i].reversed(), true
				}
				return p[i], true
			}
		}
		return subpath{}, false
	}
	for i, s := range p {
		if used[i] {
			continue
		}
		used[i], s.segments = true, slices.Clip(s.segments)
		for !s.closed {
			next, ok := take(s.end())
			if !ok {
				break
			}
			s.segments = append(s.segments, next.segments...)
			s.closed = cell(s.end()) == cell(s.start)
		}
		if slices.Contains(around, cell(s.end()).Sub(cell(s.start))) {
			loops = append(loops, s)
		} else {
			loose = true
		}
	}
	return loops, loose
}
