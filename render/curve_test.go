package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/render"
)

// A graph is a curve in closed form. It gives the ranges of y that it takes from one x to another.
type graph func(from, to float64) [][2]float64

func between(a, b float64) [2]float64 { return [2]float64{min(a, b), max(a, b)} }

var inf = math.Inf(1)

var graphs = map[string]graph{
	"y = tan(x)": func(from, to float64) [][2]float64 {
		switch math.Floor(to/math.Pi+0.5) - math.Floor(from/math.Pi+0.5) {
		case 0:
			return [][2]float64{{math.Tan(from), math.Tan(to)}}
		case 1:
			return [][2]float64{{math.Tan(from), inf}, {-inf, math.Tan(to)}}
		}
		return [][2]float64{{-inf, inf}}
	},
	"y = 1 / x": func(from, to float64) [][2]float64 {
		if from <= 0 && to >= 0 {
			return [][2]float64{{-inf, -1 / math.Abs(from)}, {1 / to, inf}}
		}
		return [][2]float64{between(1/from, 1/to)}
	},
	"y = floor(x)": func(from, to float64) (steps [][2]float64) {
		for y := math.Floor(from); y <= to; y++ {
			steps = append(steps, [2]float64{y, y})
		}
		return steps
	},
	"y = sqrt(x)": func(from, to float64) [][2]float64 {
		if to < 0 {
			return nil
		}
		return [][2]float64{{math.Sqrt(max(from, 0)), math.Sqrt(to)}}
	},
	"x^2 + y^2 = 0": func(from, to float64) [][2]float64 {
		if from <= 0 && to >= 0 {
			return [][2]float64{{0, 0}}
		}
		return nil
	},
	"y = sin(1 / x)": func(from, to float64) [][2]float64 {
		if from <= 0 && to >= 0 {
			return [][2]float64{{-1, 1}}
		}
		ys := between(math.Sin(1/from), math.Sin(1/to))
		for end, crest := range []float64{-math.Pi / 2, math.Pi / 2} {
			if math.Floor((1/from-crest)/(2*math.Pi)) != math.Floor((1/to-crest)/(2*math.Pi)) {
				ys[end] = math.Sin(crest)
			}
		}
		return [][2]float64{ys}
	},
	"1 / x + 50x = 0": func(_, _ float64) [][2]float64 { return nil },
}

// passes reports whether the curve comes into the square round a point.
func (g graph) passes(x, y, half float64) bool {
	for _, ys := range g(x-half, x+half) {
		if ys[0] <= y+half && ys[1] >= y-half {
			return true
		}
	}
	return false
}

func TestGraphsHaveEveryBranchAndNoFalseLine(t *testing.T) {
	const side = 120
	r, img := render.New(2), image.NewRGBA(image.Rect(0, 0, side, side))
	for script, g := range graphs {
		m := compile(t, script)
		for _, centre := range [][2]float64{{0, 0}, {1.5708, 0}, {1, 0.5}, {0.013, 0.99}, {0.3, 400}} {
			for half := 0.01; half <= 1000; half *= 3.16 {
				if centre[1] > 1000*half { // past the closest view
					continue
				}
				bounds := moved(span(-half, -half, 0, half, half, 0), centre[0], centre[1], 0)
				check(t, r.Plot(t.Context(), nil, m.Curves, bounds, render.Style{Transparent: true}, img))
				missing, invented, pixel := 0, 0, 2*half/side
				for i := range side * side {
					x, y, ink := bounds.Lo[0]+(float64(i%side)+0.5)*pixel, bounds.Hi[1]-(float64(i/side)+0.5)*pixel, img.Pix[4*i+3]
					if isInner := image.Pt(i%side, i/side).In(img.Rect.Inset(1)); isInner && ink < 80 && g.passes(x, y, pixel/2) {
						missing++
					} else if ink > 0 && !g.passes(x, y, 2.5*pixel) {
						invented++
					}
				}
				if missing+invented > 0 {
					t.Errorf("%s, within %.3g of %.3g: %d pixels lack ink, and %d should have none", script, half, centre, missing, invented)
				}
			}
		}
	}
}
