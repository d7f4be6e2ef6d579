package export

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/format/meshfile"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
)

const (
	// Colours are sampled this many cells below the surface. On it, two shapes that share
	// a face would take turns.
	paintDepth = 0.1
	// Levels of sRGB that differ by no more than sameShade are one smooth colour, and those
	// that differ by more than wrongShade are plainly two.
	sameShade, wrongShade = 6, 40
	// checkArea is the area, in square cells, for which one point is checked.
	checkArea = 4
	// Within this many cells of a vertex, a wrong colour is no fault of a large triangle.
	blurReach = 2
	// This many points of one triangle, in a colour that none of its corners has, are a mark.
	// A lone one is often just across the edge between two colours.
	markPoints = 2
)

// A blur is what the colours of a mesh get plainly wrong.
type blur struct {
	share     float64 // of the surface
	losesMark bool
}

// A painter gives an object the colours of its model.
type painter struct {
	*meshfile.Object
	render.Sampling
	color vm.Func
}

// paint sets the colours, and says what they get wrong: a triangle cannot show a pattern within it.
func (p painter) paint(ctx context.Context, how coloring) (wrong blur, err error) {
	if p.color.Tape().IsConstant() {
		c := p.color.NewEvaluator().Point(p.color.Tape(), [3]float32{}, nil)
		p.Color = meshfile.RGB{level(c[0]), level(c[1]), level(c[2])}
		return blur{}, nil
	}
	p.Corners = make([][3]meshfile.RGB, len(p.Triangles))
	if err := p.survey(ctx, p.nearCorners, func(triangle int, _ []spot, colors []meshfile.RGB) {
		p.Corners[triangle] = [3]meshfile.RGB(colors)
	}); err != nil {
		return blur{}, err
	}
	p.agreeAtVertices(how)
	wrong, err = p.findBlur(ctx)
	p.findMainColor()
	return wrong, err
}

func level(channel float32) uint8 {
	if !(channel > 0) {
		return 0
	}
	return uint8(min(channel, 1)*255 + 0.5)
}

func difference(a, b meshfile.RGB) (most uint8) {
	for i := range a {
		most = max(most, max(a[i], b[i])-min(a[i], b[i]))
	}
	return most
}

// A spot is a place in a triangle: the weights of its corners.
type spot [3]float64

// survey finds the colours at the spots that pick appends for each triangle.
func (p painter) survey(ctx context.Context, pick func(spots []spot, triangle int) []spot, use func(triangle int, spots []spot, colors []meshfile.RGB)) error {
	const chunk = 512
	return parallel.Each(ctx, p.Threads, (len(p.Triangles)+chunk-1)/chunk, func() func(int) error {
		probe := newProbe(p.color)
		var spots []spot
		var starts []int
		var colors []meshfile.RGB
		return func(job int) error {
			first := job * chunk
			spots, starts, colors = spots[:0], append(starts[:0], 0), colors[:0]
			for triangle := first; triangle < min(first+chunk, len(p.Triangles)); triangle++ {
				earlier := len(spots)
				spots = pick(spots, triangle)
				normal, _ := p.Facing(triangle)
				for _, s := range spots[earlier:] {
					point := p.pointAt(triangle, s)
					for axis := range point {
						point[axis] -= paintDepth * p.Cell * normal.Array()[axis]
					}
					probe.add(point)
				}
				starts = append(starts, len(spots))
			}
			channels, err := probe.evaluate()
			for i := range spots {
				colors = append(colors, meshfile.RGB{level(channels[0][i]), level(channels[1][i]), level(channels[2][i])})
			}
			for i, end := range starts[1:] {
				use(first+i, spots[starts[i]:end], colors[starts[i]:end])
			}
			return err
		}
	})
}

func (p painter) pointAt(triangle int, s spot) (point [3]float64) {
	for axis := range point {
		for k, v := range p.Triangles[triangle] {
			point[axis] += s[k] * float64(p.Vertices[v][axis])
		}
	}
	return point
}

func distance(a [3]float64, b [3]float32) float64 {
	x, y, z := a[0]-float64(b[0]), a[1]-float64(b[1]), a[2]-float64(b[2])
	return math.Sqrt(x*x + y*y + z*z)
}

func (p painter) distanceToCorner(triangle int, s spot) float64 {
	point, t := p.pointAt(triangle, s), p.Triangles[triangle]
	return min(distance(point, p.Vertices[t[0]]), distance(point, p.Vertices[t[1]]), distance(point, p.Vertices[t[2]]))
}

// nearCorners picks spots a cell in from the corners, or halfway to the centre if that is
// nearer. The corners themselves are often on an edge between two colours.
func (p painter) nearCorners(spots []spot, triangle int) []spot {
	center := p.pointAt(triangle, spot{1.0 / 3, 1.0 / 3, 1.0 / 3})
	for k, v := range p.Triangles[triangle] {
		way := min(p.Cell/distance(center, p.Vertices[v]), 0.5)
		s := spot{way / 3, way / 3, way / 3}
		s[k] += 1 - way
		spots = append(spots, s)
	}
	return spots
}

// agreeAtVertices gives each vertex the colour that its largest triangle has there, so that
// any bleeding is into the small ones. Corners that can keep another colour do.
func (p painter) agreeAtVertices(how coloring) {
	colors, largest := make([]meshfile.RGB, len(p.Vertices)), make([]float64, len(p.Vertices))
	for i, t := range p.Triangles {
		_, area := p.Facing(i)
		for k, v := range t {
			if area >= largest[v] {
				colors[v], largest[v] = p.Corners[i][k], area
			}
		}
	}
	for i, t := range p.Triangles {
		for k, v := range t {
			if how == byVertex || difference(colors[v], p.Corners[i][k]) <= sameShade {
				p.Corners[i][k] = colors[v]
			}
		}
	}
}

// acrossFace spreads spots evenly, in proportion to the area.
func (p painter) acrossFace(spots []spot, triangle int) []spot {
	// Multiples of these, less their whole parts, fill a square evenly; and of golden, a line.
	const stepU, stepV, golden = 0.7548776662466927, 0.5698402909980532, 0.6180339887498949
	fraction := func(v float64) float64 { return v - math.Floor(v) }
	_, area := p.Facing(triangle)
	for i := range int(area/(checkArea*p.Cell*p.Cell) + fraction(float64(triangle)*golden)) {
		u, v := fraction(float64(triangle+i+1)*stepU), fraction(float64(triangle+i+1)*stepV)
		if u+v > 1 {
			u, v = 1-u, 1-v
		}
		spots = append(spots, spot{1 - u - v, u, v})
	}
	return spots
}

func (p painter) findBlur(ctx context.Context) (blur, error) {
	var wrong, all atomic.Int64
	var losesMark atomic.Bool
	err := p.survey(ctx, p.acrossFace, func(triangle int, spots []spot, colors []meshfile.RGB) {
		corners, unseen := p.Corners[triangle], 0
		for i, s := range spots {
			var shown meshfile.RGB
			for c := range shown {
				shown[c] = uint8(s[0]*float64(corners[0][c]) + s[1]*float64(corners[1][c]) + s[2]*float64(corners[2][c]) + 0.5)
			}
			if all.Add(1); difference(shown, colors[i]) > wrongShade && p.distanceToCorner(triangle, s) > blurReach*p.Cell {
				wrong.Add(1)
				if !slices.ContainsFunc(corners[:], func(c meshfile.RGB) bool { return difference(c, colors[i]) <= wrongShade }) {
					unseen++
				}
			}
		}
		if unseen >= markPoints {
			losesMark.Store(true)
		}
	})
	return blur{float64(wrong.Load()) / float64(max(all.Load(), 1)), losesMark.Load()}, err
}

// findMainColor takes the one that covers most, and drops the corners' if it covers all.
func (p painter) findMainColor() {
	covered, most := map[meshfile.RGB]float64{}, -1.0
	for i, corners := range p.Corners {
		_, area := p.Facing(i)
		if covered[corners[0]] += area; covered[corners[0]] > most {
			p.Color, most = corners[0], covered[corners[0]]
		}
	}
	plain := [3]meshfile.RGB{p.Color, p.Color, p.Color}
	if !slices.ContainsFunc(p.Corners, func(corners [3]meshfile.RGB) bool { return corners != plain }) {
		p.Corners = nil
	}
}
