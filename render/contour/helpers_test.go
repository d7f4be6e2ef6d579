package contour_test

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/contour"
)

// Points are complex numbers here, so that the checks share no geometry with the package.

// A job is a script, and how to sample it. What is zero gets its default.
type job struct {
	script string
	// half is that of the side of the bounds.
	half, cell float64
	tolerance  *float64
}

func (j job) prepare(t testing.TB) (*model.Model, render.Sampling) {
	t.Helper()
	m, err := model.Compile(t.Context(), frontend.Source{Name: "test", Text: j.script}, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	request := model.Request{Slice: new(0.0), ExactZ: true, Cell: j.cell, Tolerance: j.tolerance}
	if j.half > 0 {
		request.Bounds = &render.Box{Lo: [3]float64{-j.half, -j.half}, Hi: [3]float64{j.half, j.half}}
	}
	s, err := m.Sampling(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return m, s
}

func (j job) outline(t *testing.T) (*contour.Drawing, []string, error) {
	t.Helper()
	m, s := j.prepare(t)
	return m.Outline(t.Context(), s)
}

// draw expects no warning.
func (j job) draw(t *testing.T) *contour.Drawing {
	t.Helper()
	d, warnings, err := j.outline(t)
	if err != nil || warnings != nil {
		t.Fatalf("%s: %v %q", j.script, err, warnings)
	}
	return d
}

func pathsOf(d *contour.Drawing) (paths []contour.Path) {
	for _, l := range d.Layers {
		paths = append(paths, l.Paths...)
	}
	return paths
}

// A piece is an arc that turns through an angle, or a line.
type piece struct {
	from, to complex128
	angle    float64
}

func piecesOf(paths ...contour.Path) (pieces []piece) {
	for _, p := range paths {
		for i, v := range p.Vertices {
			if next := p.Vertices[(i+1)%len(p.Vertices)]; p.Closed || i+1 < len(p.Vertices) {
				pieces = append(pieces, piece{complex(v.X, v.Y), complex(next.X, next.Y), 4 * math.Atan(v.Bulge)})
			}
		}
	}
	return pieces
}

func cross(a, b complex128) float64 { return imag(cmplx.Conj(a) * b) }

func (p piece) radius() float64 { return cmplx.Abs(p.to-p.from) / 2 / math.Abs(math.Sin(p.angle/2)) }

func (p piece) at(t float64) complex128 {
	if p.angle == 0 {
		return p.from + (p.to-p.from)*complex(t, 0)
	}
	return p.from + (p.to-p.from)*cmplx.Rect(math.Sin(t*p.angle/2)/math.Sin(p.angle/2), (t-1)*p.angle/2)
}

// areaOf is above zero for an anticlockwise path.
func areaOf(paths ...contour.Path) (area float64) {
	for _, p := range piecesOf(paths...) {
		if area += cross(p.from, p.to) / 2; p.angle != 0 {
			area += p.radius() * p.radius() * (p.angle - math.Sin(p.angle)) / 2
		}
	}
	return area
}

func lengthOf(paths ...contour.Path) (length float64) {
	for _, p := range piecesOf(paths...) {
		if p.angle == 0 {
			length += cmplx.Abs(p.to - p.from)
		} else {
			length += p.radius() * math.Abs(p.angle)
		}
	}
	return length
}

func countPieces(paths ...contour.Path) (lines, arcs int) {
	for _, p := range piecesOf(paths...) {
		if p.angle == 0 {
			lines++
		} else {
			arcs++
		}
	}
	return lines, arcs
}

// flatten gives lines that are within some distance of the paths.
func flatten(within float64, paths ...contour.Path) (lines []piece) {
	for _, p := range piecesOf(paths...) {
		n := 4.0
		if p.angle != 0 {
			n += math.Ceil(math.Abs(p.angle) * math.Sqrt(p.radius()/8/within))
		}
		from := p.from
		for i := 1.0; i < n; i++ {
			lines, from = append(lines, piece{from: from, to: p.at(i / n)}), p.at(i/n)
		}
		lines = append(lines, piece{from: from, to: p.to})
	}
	return lines
}

// findContact returns a place where the paths cross or touch, other than where a piece meets the next.
func findContact(within float64, paths ...contour.Path) (complex128, bool) {
	lines := flatten(within, paths...)
	left := func(p piece) float64 { return min(real(p.from), real(p.to)) }
	slices.SortFunc(lines, func(a, b piece) int { return cmp.Compare(left(a), left(b)) })
	straddles := func(a, b piece) bool { return cross(a.to-a.from, b.from-a.from)*cross(a.to-a.from, b.to-a.from) <= 0 }
	for i, a := range lines {
		for _, b := range lines[i+1:] {
			if left(b) > max(real(a.from), real(a.to)) {
				break
			}
			apart := min(imag(a.from), imag(a.to)) > max(imag(b.from), imag(b.to)) || min(imag(b.from), imag(b.to)) > max(imag(a.from), imag(a.to))
			if !apart && a.to != b.from && b.to != a.from && straddles(a, b) && straddles(b, a) || a.from == b.from {
				return a.from, true
			}
		}
	}
	return 0, false
}

func winding(lines []piece, p complex128) (turns int) {
	for _, l := range lines {
		if up := imag(l.to) > imag(p); up != (imag(l.from) > imag(p)) && up == (cross(l.to-l.from, p-l.from) > 0) {
			turns += map[bool]int{true: 1, false: -1}[up]
		}
	}
	return turns
}

func nearestVertex(p complex128, paths ...contour.Path) float64 {
	nearest := math.Inf(1)
	for _, piece := range piecesOf(paths...) {
		nearest = min(nearest, cmplx.Abs(piece.from-p), cmplx.Abs(piece.to-p))
	}
	return nearest
}

func checkNear(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %.8g, want %.8g within %g", what, got, want, within)
	}
}

func checkClosedAndApart(t *testing.T, paths []contour.Path) {
	t.Helper()
	if slices.ContainsFunc(paths, func(p contour.Path) bool { return !p.Closed }) {
		t.Error("a path is open")
	}
	if at, found := findContact(1e-7*lengthOf(paths...), paths...); found {
		t.Errorf("paths cross or touch near %.6g", at)
	}
}
