package export

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/format/meshio"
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

// A colorError is what the colours of a mesh get plainly wrong.
type colorError struct {
	share     float64 // of the surface
	losesMark bool
}

// A painter gives an object the colours of its model.
type painter struct {
	*meshio.Mesh
	render.Sampling
	color vm.Func
}

// paint sets the colours, and says what they get wrong: a triangle cannot show a pattern within it.
func (p painter) paint(ctx context.Context, how meshio.Coloring) (wrong colorError, err error) {
	if p.color.Tape().IsConstant() {
		c := p.color.NewEvaluator().Point(p.color.Tape(), [3]float32{}, nil)
		p.Color = meshio.RGB{toByte(c[0]), toByte(c[1]), toByte(c[2])}
		return colorError{}, nil
	}
	p.Corners = make([][3]meshio.RGB, len(p.Triangles))
	if err := p.sampleColors(ctx, p.nearCorners, func(triangle int, _ []barycentric, colors []meshio.RGB) {
		p.Corners[triangle] = [3]meshio.RGB(colors)
	}); err != nil {
		return colorError{}, err
	}
	p.agreeAtVertices(how)
	wrong, err = p.findColorError(ctx)
	p.findMainColor()
	return wrong, err
}

func toByte(channel float32) uint8 {
	if !(channel > 0) {
		return 0
	}
	return uint8(min(channel, 1)*255 + 0.5)
}

func difference(a, b meshio.RGB) (most uint8) {
	for i := range a {
		most = max(most, max(a[i], b[i])-min(a[i], b[i]))
	}
	return most
}

// A barycentric is a place in a triangle, as the weights of its corners.
type barycentric [3]float64

// sampleColors finds the colours at the places that pick appends for each triangle.
func (p painter) sampleColors(ctx context.Context, pick func(places []barycentric, triangle int) []barycentric, use func(triangle int, places []barycentric, colors []meshio.RGB)) error {
	const chunk = 512
	return parallel.Each(ctx, p.Threads, (len(p.Triangles)+chunk-1)/chunk, func() func(int) error {
		batch := newPointBatch(p.color)
		var places []barycentric
		var starts []int
		var colors []meshio.RGB
		return func(job int) error {
			first := job * chunk
			places, starts, colors = places[:0], append(starts[:0], 0), colors[:0]
			for triangle := first; triangle < min(first+chunk, len(p.Triangles)); triangle++ {
				earlier := len(places)
				places = pick(places, triangle)
				normal, _ := p.Facing(triangle)
				for _, s := range places[earlier:] {
					batch.add(p.pointAt(triangle, s).AddScaled(normal, -paintDepth*p.Cell).Array())
				}
				starts = append(starts, len(places))
			}
			channels, err := batch.evaluate()
			for i := range places {
				colors = append(colors, meshio.RGB{toByte(channels[0][i]), toByte(channels[1][i]), toByte(channels[2][i])})
			}
			for i, end := range starts[1:] {
				use(first+i, places[starts[i]:end], colors[starts[i]:end])
			}
			return err
		}
	})
}

func (p painter) pointAt(triangle int, s barycentric) (point geom.Vec) {
	for k, v := range p.Triangles[triangle] {
		point = point.AddScaled(geom.Of(p.Vertices[v]), s[k])
	}
	return point
}

func (p painter) distanceToVertex(point geom.Vec, vertex uint32) float64 {
	return point.Sub(geom.Of(p.Vertices[vertex])).Len()
}

func (p painter) distanceToCorner(triangle int, s barycentric) float64 {
	point, t := p.pointAt(triangle, s), p.Triangles[triangle]
	return min(p.distanceToVertex(point, t[0]), p.distanceToVertex(point, t[1]), p.distanceToVertex(point, t[2]))
}

// nearCorners picks places a cell in from the corners, or halfway to the centre if that is
// nearer. The corners themselves are often on an edge between two colours.
func (p painter) nearCorners(places []barycentric, triangle int) []barycentric {
	center := p.pointAt(triangle, barycentric{1.0 / 3, 1.0 / 3, 1.0 / 3})
	for k, v := range p.Triangles[triangle] {
		way := min(p.Cell/p.distanceToVertex(center, v), 0.5)
		s := barycentric{way / 3, way / 3, way / 3}
		s[k] += 1 - way
		places = append(places, s)
	}
	return places
}

// agreeAtVertices gives each vertex the colour that its largest triangle has there, so that
// any bleeding is into the small ones. Corners that can keep another colour do.
func (p painter) agreeAtVertices(how meshio.Coloring) {
	colors, largest := make([]meshio.RGB, len(p.Vertices)), make([]float64, len(p.Vertices))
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
			if how == meshio.ByVertex || difference(colors[v], p.Corners[i][k]) <= sameShade {
				p.Corners[i][k] = colors[v]
			}
		}
	}
}

// acrossFace spreads places evenly, in proportion to the area.
func (p painter) acrossFace(places []barycentric, triangle int) []barycentric {
	// Low-discrepancy sequences by additive recurrence: R2 fills a square, and the golden ratio a line.
	const stepU, stepV, golden = 0.7548776662466927, 0.5698402909980532, 0.6180339887498949
	fraction := func(v float64) float64 { return v - math.Floor(v) }
	_, area := p.Facing(triangle)
	for i := range int(area/(checkArea*p.Cell*p.Cell) + fraction(float64(triangle)*golden)) {
		u, v := fraction(float64(triangle+i+1)*stepU), fraction(float64(triangle+i+1)*stepV)
		if u+v > 1 {
			u, v = 1-u, 1-v
		}
		places = append(places, barycentric{1 - u - v, u, v})
	}
	return places
}

func (p painter) findColorError(ctx context.Context) (colorError, error) {
	var wrong, all atomic.Int64
	var losesMark atomic.Bool
	err := p.sampleColors(ctx, p.acrossFace, func(triangle int, places []barycentric, colors []meshio.RGB) {
		corners, unseen := p.Corners[triangle], 0
		for i, s := range places {
			var shown meshio.RGB
			for c := range shown {
				shown[c] = uint8(s[0]*float64(corners[0][c]) + s[1]*float64(corners[1][c]) + s[2]*float64(corners[2][c]) + 0.5)
			}
			all.Add(1)
			if difference(shown, colors[i]) > wrongShade && p.distanceToCorner(triangle, s) > blurReach*p.Cell {
				wrong.Add(1)
				if !slices.ContainsFunc(corners[:], func(c meshio.RGB) bool { return difference(c, colors[i]) <= wrongShade }) {
					unseen++
				}
			}
		}
		if unseen >= markPoints {
			losesMark.Store(true)
		}
	})
	return colorError{float64(wrong.Load()) / float64(max(all.Load(), 1)), losesMark.Load()}, err
}

// findMainColor takes the one that covers most, and drops the corners' if it covers all.
func (p painter) findMainColor() {
	covered, most := map[meshio.RGB]float64{}, -1.0
	for i, corners := range p.Corners {
		_, area := p.Facing(i)
		covered[corners[0]] += area
		if covered[corners[0]] > most {
			p.Color, most = corners[0], covered[corners[0]]
		}
	}
	plain := [3]meshio.RGB{p.Color, p.Color, p.Color}
	if !slices.ContainsFunc(p.Corners, func(corners [3]meshio.RGB) bool { return corners != plain }) {
		p.Corners = nil
	}
}
