package render

import (
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// The search for a root splits one pixel's part of a line into sixteenths this many times over,
// and looks into so many pieces at most.
const rootDepth, rootEffort = 7, 20

// From tinyDepth on, a piece is too short to hold both a pole and a steep stretch that hides it.
const tinyDepth = 3

// A root is where a curve crosses the middle of a row or a column, in pixels from the first one's centre.
type root struct{ x, y float32 }

// A line is part of a row or a column. It runs from one coordinate to another along an axis.
type line struct {
	axis     int
	from, to float64
	// through has the other two coordinates.
	through [3]float32
}

// piece is one sixteenth.
func (l line) piece(i int) line {
	step := (l.to - l.from) / vm.Lanes
	l.from, l.to = l.from+float64(i)*step, l.from+float64(i+1)*step
	return l
}

// ends are those of the sixteen pieces.
func (l *line) ends() (ends [vm.Lanes + 1]float32) {
	for i := range ends {
		ends[i] = float32(l.from + float64(i)*((l.to-l.from)/vm.Lanes))
	}
	return ends
}

// enclose sets each lane to a piece.
func (l *line) enclose(boxes *vm.Boxes) {
	for axis, at := range l.through {
		for lane := range vm.Lanes {
			boxes[axis].Lo[lane] = at
		}
		boxes[axis].Hi, boxes[axis].NaN = boxes[axis].Lo, [vm.Lanes]expr.NaNState{}
	}
	ends, along := l.ends(), &boxes[l.axis]
	along.Lo, along.Hi = [vm.Lanes]float32(ends[:]), [vm.Lanes]float32(ends[1:])
	if l.to < l.from {
		along.Lo, along.Hi = along.Hi, along.Lo
	}
}

// intervalsOn gives the field's interval on each piece of a line.
func (w *worker) intervalsOn(t *vm.Tape, l *line) vm.Intervals {
	l.enclose(&w.boxes)
	w.Intervals(t, &w.boxes, vm.Lanes, w.interval[:], nil)
	return w.interval[0]
}

// findRoots looks for one root in each pixel's part of its row, and one in that of its column.
func (p *curvePainter) findRoots(w *worker, t *vm.Tape, microtile image.Rectangle) {
	roots := &p.roots[microtile.Min.Y/microtileSide*p.microtilesAcross+microtile.Min.X/microtileSide]
	corner, sides := [2]int{microtile.Min.X, microtile.Min.Y}, [2]int{microtile.Dx(), microtile.Dy()}
	for axis, step := range p.step[:2] {
		other, start := 1-axis, float64(p.coords[axis][corner[axis]])-step/2
		l := line{axis: axis, from: start, to: start + microtileSide*step, through: [3]float32{2: p.coords[2][0]}}
		for i := range sides[other] {
			l.through[other] = p.coords[other][corner[other]+i]
			pixels := w.intervalsOn(t, &l)
			for k := range sides[axis] {
				if !pixels.At(k).Holds(0) {
					continue
				}
				search := rootSearch{w, t, p.pixel, rootEffort}
				if at, ok := search.find(l.piece(k), 1); ok {
					var place [2]float32
					place[axis], place[other] = float32(float64(corner[axis])+(at-start)/step-0.5), float32(corner[other]+i)
					*roots = append(*roots, root{place[0], place[1]})
				}
			}
		}
	}
}

type rootSearch struct {
	*worker
	tape   *vm.Tape
	pixel  float64
	effort int
}

// find looks for a root on a line by interval subdivision: a zero, or a change of sign that is
// neither a pole nor a jump.
func (s *rootSearch) find(l line, depth int) (at float64, ok bool) {
	s.effort--
	intervals, isPossible := s.intervalsOn(s.tape, &l), false
	for i := range vm.Lanes {
		isPossible = isPossible || intervals.At(i).Holds(0)
	}
	if !isPossible {
		return 0, false
	}
	ends := l.ends()
	for i := range ends {
		s.points.Set(i, l.through[0], l.through[1], l.through[2])
	}
	copy(s.points[l.axis].V[:], ends[:])
	s.Gradients(s.tape, &s.points, len(ends), s.gradients[:])
	for i, g := 0, &s.gradients[0]; i < vm.Lanes; i++ {
		switch a, b := float64(g.V[i]), float64(g.V[i+1]); {
		case a == 0:
			return l.piece(i).from, true
		case a*b < 0 && (isBounded(intervals.At(i)) || depth >= tinyDepth && s.followsGradient(l, i)) && s.gradientExplains(l.piece(i), i):
			return l.from + (float64(i)+a/(a-b))*(l.to-l.from)/vm.Lanes, true
		}
	}
	for i := range vm.Lanes {
		if depth < rootDepth && s.effort > 0 && intervals.At(i).Holds(0) && math.Nextafter32(ends[i], ends[i+1]) != ends[i+1] {
			if at, ok := s.find(l.piece(i), depth+1); ok {
				return at, true
			}
		}
	}
	return 0, false
}

func isBounded(r expr.Interval) bool { return r.Hi-r.Lo < f32.Inf }

// followsGradient reports whether the field changes over piece i as its gradients point, which it
// does not across a pole. Intervals are wary of a pole that is only near.
func (s *rootSearch) followsGradient(l line, i int) bool {
	g := &s.gradients[0]
	rise := float64(g.V[i+1]-g.V[i]) * (l.to - l.from)
	return rise*float64(g.D[l.axis][i]) > 0 && rise*float64(g.D[l.axis][i+1]) > 0
}

// gradientExplains reports whether the change over piece i is no more than the gradients at its ends
// would make. A step of less than a pixel may be rounding, and is allowed too.
func (s *rootSearch) gradientExplains(piece line, i int) bool {
	g := &s.gradients[0]
	_, _, lengthBefore := gradient2D(g, i)
	_, _, lengthAfter := gradient2D(g, i+1)
	along := float64(max(f32.Abs(g.D[piece.axis][i]), f32.Abs(g.D[piece.axis][i+1])))
	length := math.Abs(float64(float32(piece.to) - float32(piece.from)))
	return float64(f32.Abs(g.V[i+1]-g.V[i])) <= 2*along*length+min(lengthBefore, lengthAfter)*s.pixel
}

// rootDistances gives each pixel of a microtile the distance to the nearest root, or one that is out of reach.
func (p *curvePainter) rootDistances(microtile image.Rectangle) (distances [vm.BatchSize]float64) {
	far := int(p.reach) + 2
	for i := range distances {
		distances[i] = float64(far * far)
	}
	around := microtile.Inset(-far).Intersect(p.img.Rect)
	for row := around.Min.Y / microtileSide; row*microtileSide < around.Max.Y; row++ {
		for _, roots := range p.roots[row*p.microtilesAcross:][around.Min.X/microtileSide : ceilDiv(around.Max.X, microtileSide)] {
			for _, r := range roots {
				near := image.Rect(0, 0, 1, 1).Add(image.Pt(int(r.x+0.5), int(r.y+0.5))).Inset(-far).Intersect(microtile)
				for y := near.Min.Y; y < near.Max.Y; y++ {
					for x := near.Min.X; x < near.Max.X; x++ {
						dx, dy, least := float64(x)-float64(r.x), float64(y)-float64(r.y), &distances[y%microtileSide*microtileSide+x%microtileSide]
						if square := dx*dx + dy*dy; square < *least {
							*least = square
						}
					}
				}
			}
		}
	}
	for i := range distances {
		distances[i] = math.Sqrt(distances[i])
	}
	return distances
}
