package mesh_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"strings"
	"testing"
)

// A solid is a job, and what is known of its shape.
type solid struct {
	name string
	job
	volume        float64
	shells, euler int
	// Its bounds are those of these points, and each is a vertex if it is pointed.
	points  [][3]float64
	pointed bool
	// A flat-faced solid has these exactly.
	area      float64
	triangles int
	// spare is how many more it may have. With no flips, a vertex on a straight edge can be stuck between two holes.
	spare   int
	warning string
}

func block(a, b, c float64) (corners [][3]float64) {
	for k := range 8 {
		corners = append(corners, [3]float64{a * float64(k&1*2-1), b * float64(k&2-1), c * float64(k>>2*2-1)})
	}
	return corners
}

// tilted is the same solid, turned off the axes. Its points must be all that could be outermost.
func (s solid) tilted() solid {
	s.name, s.script = s.name+", tilted", fmt.Sprintf("(field(%s) < 0)%s", s.script, turn)
	var points [][3]float64
	for _, p := range s.points {
		points = append(points, turned(p))
	}
	s.points = points
	return s
}

func solids() []solid {
	const pi, blocks = math.Pi, "fn block(a, b, c) { max(abs(p) - [a, b, c]) }; "
	wedge := solid{
		name: "acute wedge", job: job{script: "max(abs(y) - x / 10, x - 10, abs(z) - 0.5)", cell: 0.1}, volume: 10, triangles: 8, pointed: true,
		points: [][3]float64{{0, 0, -0.5}, {0, 0, 0.5}, {10, -1, -0.5}, {10, -1, 0.5}, {10, 1, -0.5}, {10, 1, 0.5}},
	}
	touching := solid{name: "face to face", job: job{script: "box(2, 2, 2).move(-1) + box(2, 2, 2).move(1)", cell: 0.1}, volume: 16, area: 40, triangles: 12, points: block(2, 1, 1), pointed: true}
	flush := solid{name: "cut flush", job: job{script: "box(4, 4, 2) - box(2, 2, 2)", cell: 0.1}, volume: 24, area: 72, euler: 0, shells: 1, points: block(2, 2, 1), pointed: true}
	pyramid := solid{
		name: "taper to a point", job: job{script: "max(abs(x / z) - 1, abs(y / z) - 1, -z, z - 3)", half: 6, cell: 0.25}, volume: 36, triangles: 6, pointed: true,
		points: [][3]float64{{0, 0, 0}, {-3, -3, 3}, {3, -3, 3}, {-3, 3, 3}, {3, 3, 3}},
	}
	plate := solid{name: "thinner than a cell", job: job{script: "box(10, 10, 0.04)", half: 8, cell: 1}, volume: 4, triangles: 12, points: block(5, 5, 0.02), pointed: true}
	return []solid{
		wedge, wedge.tilted(), touching, touching.tilted(), flush, flush.tilted(), pyramid, pyramid.tilted(), plate, plate.tilted(),
		{name: "resting on a plate", job: job{script: "(box(10, 10, 4) + cylinder(2, 8).rotate(x: 90).move(z: 4)).rotate(20)", cell: 0.3}, volume: 400 + 32*pi, points: [][3]float64{{-6.4086, -6.4086, -2}, {6.4086, 6.4086, 6}}},
		{name: "a field that jumps", job: job{script: "if x < 0 { box(10, 10, 4) } else { box(6, 6, 6) }", cell: 0.3}, volume: 308, area: 316, points: [][3]float64{{-5, -5, -2}, {0, 5, 2}, {0, 3, 3}, {3, -3, -3}}, pointed: true},
		{name: "inner corners", job: job{script: "(abs(x) + abs(y) + abs(z) < 5) + box(5.5, 5.5, 5.5)", cell: 0.3}, volume: 211.9375, triangles: 72, spare: 2, points: [][3]float64{{5, 0, 0}, {-5, 0, 0}, {0, 5, 0}, {0, -5, 0}, {0, 0, 5}, {0, 0, -5}, {2.25, 0, -2.75}}, pointed: true},
		{name: "a slit", job: job{script: "(box(12, 12, 6) - box(0.05, 8, 20))" + turn, cell: 0.4}, volume: 861.6, shells: 1, euler: 0, points: (solid{points: block(6, 6, 3)}).tilted().points, pointed: true},
		{name: "thin and off the grid", job: job{script: blocks + "block(5, 5, 0.02).move(z: 0.3)", cell: 1}, volume: 4, triangles: 12, points: [][3]float64{{-5, -5, 0.28}, {5, 5, 0.32}}, pointed: true},
		{name: "round numbers", job: job{script: blocks + "block(1, 1, 1)", half: 2, cell: 0.25}, volume: 8, area: 24, triangles: 12, points: block(1, 1, 1), pointed: true},
		{name: "cavity", job: job{script: blocks + "max(block(2, 2, 2), -block(1, 1, 1))", cell: 0.1}, volume: 56, area: 120, shells: 2, euler: 4, triangles: 24, points: block(2, 2, 2), pointed: true},
		{name: "NaN is outside", job: job{script: "max(length(p) - 1, -sqrt(z))", cell: 0.04}, volume: 2 * pi / 3, points: [][3]float64{{-1, -1, 0}, {1, 1, 1}}},
		{name: "cone", job: job{script: "max(length([x, y]) + z - 1, -z)", cell: 0.03}, volume: pi / 3, points: [][3]float64{{-1, -1, 0}, {1, 1, 1}}},
		{name: "not a distance", job: job{script: "sqrt(100x^2 + y^2 + z^2) - 1", cell: 0.016}, volume: 0.41888, points: block(0.1, 1, 1)},
		{name: "knife edge", job: job{script: "max(length(p) - 10, 8 - length([x, y]))", cell: 0.4}, volume: 288 * pi, shells: 1, euler: 0, points: block(10, 10, 6)},
		{name: "off centre", job: job{script: "torus(2, 0.25).move(3, 0, -5)", cell: 0.03}, volume: 2.4674, shells: 1, euler: 0, points: [][3]float64{{0.75, -2.25, -5.25}, {5.25, 2.25, -4.75}}},
		{name: "inside out", job: job{script: "1 - length(p)", half: 2, cell: 0.08}, volume: 64 - 4*pi/3, shells: 2, euler: 4, points: block(2, 2, 2), pointed: true, warning: "cut by the bounds"},
		{name: "thin shell", job: job{script: "sphere(6).shell(0.05)", cell: 0.5}, volume: 4 * pi / 3 * (216 - 5.95*5.95*5.95), shells: 2, euler: 4, points: block(6, 6, 6)},
		{name: "wire between samples", job: job{script: "cylinder(0.1, 10)", half: 8, cell: 0.5}, volume: 0.1 * pi, points: block(0.1, 0.1, 5)},
		{name: "far away", job: job{script: "sphere(1).move(3000, -3000, 3000)", cell: 0.05}, volume: 4 * pi / 3, points: [][3]float64{{2999, -3001, 2999}, {3001, -2999, 3001}}},
		{name: "tiny", job: job{script: "box(0.01, 0.01, 0.01)", cell: 0.0002}, volume: 1e-6, triangles: 12, points: block(0.005, 0.005, 0.005), pointed: true},
		{name: "huge", job: job{script: "box(10000, 8000, 6000)", cell: 200}, volume: 48e10, triangles: 12, points: block(5000, 4000, 3000), pointed: true},
	}
}

func (s solid) check(t *testing.T) result {
	t.Helper()
	r := s.run(t)
	if s.shells == 0 {
		s.shells, s.euler = 1, 2
	}
	if r.Shells != s.shells || r.Euler != s.euler || !strings.Contains(r.warnings, s.warning) || s.warning == "" && r.warnings != "" {
		t.Errorf("%d shells, Euler number %d, warnings %q; want %d, %d, %q", r.Shells, r.Euler, r.warnings, s.shells, s.euler, s.warning)
	}
	// A curved surface may be a tenth of a cell off, and its volume a few parts in a hundred.
	reach, share := r.sampling.Cell/10, cmp.Or(s.share(), r.Area*r.sampling.Cell/15/s.volume)
	if math.Abs(r.Volume/s.volume-1) > share || s.area != 0 && math.Abs(r.Area/s.area-1) > 2e-3 {
		t.Errorf("volume %g and area %g; want %g and %g", r.Volume, r.Area, s.volume, s.area)
	}
	if extra := r.Report.Triangles - s.triangles; s.triangles != 0 && !s.whole && (extra < 0 || extra > s.spare) {
		t.Errorf("%d triangles, want %d", r.Report.Triangles, s.triangles)
	}
	for axis := range 3 {
		lo, hi := math.Inf(1), math.Inf(-1)
		for _, p := range s.points {
			lo, hi = min(lo, p[axis]), max(hi, p[axis])
		}
		if math.Abs(float64(r.Lo[axis])-lo) > reach || math.Abs(float64(r.Hi[axis])-hi) > reach {
			t.Errorf("along axis %d it is from %g to %g, want %g to %g", axis, r.Lo[axis], r.Hi[axis], lo, hi)
		}
	}
	for _, p := range s.points {
		if d := r.distanceTo(p); s.pointed && d > r.sampling.Cell/100 {
			t.Errorf("the nearest vertex is %g from %v", d, p)
		}
	}
	return r
}

func (s solid) with(whole bool) solid {
	s.whole = whole
	return s
}

// share is how far off the volume of a flat-faced solid may be, and 0 for any other.
func (s solid) share() float64 {
	if s.triangles != 0 || s.area != 0 {
		return 1e-3 // a corner may be off by a hundredth of the tolerance, which tells on a thin plate
	}
	return 0
}

func TestSolids(t *testing.T) {
	for _, s := range solids() {
		bothWays(t, s.name, func(t *testing.T, whole bool) { s.with(whole).check(t) })
	}
}

func TestABallHasNoSpikes(t *testing.T) {
	long(t)
	for across := 16; across <= 512; across *= 2 {
		r := solid{job: job{script: "length(p) - 0.9", half: 1, cell: 2 / float64(across)}, volume: 3.0536, points: block(0.9, 0.9, 0.9)}.check(t)
		for _, v := range r.Vertices {
			if radius := math.Sqrt(float64(v[0]*v[0] + v[1]*v[1] + v[2]*v[2])); math.Abs(radius-0.9) > r.Tolerance {
				t.Fatalf("at %d across, %v is at radius %g", across, v, radius)
			}
		}
	}
}

func TestPointsAreReached(t *testing.T) {
	long(t)
	for _, slope := range []float64{0.05, 0.3, 1, 2} {
		for _, cell := range []float64{0.21, 0.25, 0.3, 0.37} {
			r := job{script: fmt.Sprintf("cone(%g, 0, 6 / %g)%s", 6*math.Sqrt(slope), math.Sqrt(slope), turn), cell: cell}.run(t)
			if d := r.distanceTo(turned([3]float64{2: 3 / math.Sqrt(slope)})); d > cell/8 || r.Euler != 2 || r.warnings != "" {
				t.Errorf("slope %g, cell %g: the apex is %g away, the Euler number is %d, and the warnings %q", slope, cell, d, r.Euler, r.warnings)
			}
		}
	}
}

func TestSlantedPinsAndHolesStayWhole(t *testing.T) {
	long(t)
	for _, radius := range []float64{0.45, 0.4, 0.3, 0.2, 0.1} {
		rod := fmt.Sprintf("cylinder(%g, 30).rotate(25, 15, 0).move(3.3, 7.7)", radius)
		for operator, euler := range map[string]int{"+": 2, "-": 0} {
			if r := (job{script: "box(24, 24, 10)" + operator + rod, cell: 0.78}).run(t); r.Shells != 1 || r.Euler != euler || r.warnings != "" {
				t.Errorf("%s %s: %d shells, Euler number %d, warnings %q", operator, rod, r.Shells, r.Euler, r.warnings)
			}
		}
	}
}

func TestTangentContactsNeedNoTinyCells(t *testing.T) {
	long(t)
	const pair, rod = "(circle(5).move(5) + circle(5).move(-5)).extrude(300)", "(box(300, 40, 4) + cylinder(3, 300).rotate(y: 90).move(z: 5))"
	for script, most := range map[string]int{pair: 1000, rod: 1000, pair + turn: 6000, rod + ".rotate(20)": 6000} {
		if r := (job{script: script}).run(t); r.Report.Triangles > most || len(r.Unsettled) > 0 {
			t.Errorf("%s: %d triangles, and warnings %q", script, r.Report.Triangles, r.warnings)
		}
	}
}

func TestASmallHoleIsWithinTheTolerance(t *testing.T) {
	r := job{script: "box(30, 30, 3) - cylinder(1.5, 10).move(10, 10)", cell: 1.17}.run(t)
	for _, triangle := range r.Mesh.Triangles {
		for k, v := range triangle {
			a, b := r.Vertices[v], r.Vertices[triangle[(k+1)%3]]
			if radius := math.Hypot(float64(a[0]+b[0])/2-10, float64(a[1]+b[1])/2-10); radius < 1.5-r.Tolerance {
				t.Fatalf("the edge from %v to %v comes within %g of the axis", a, b, radius)
			}
		}
	}
}

func TestCapsAreOnTheBounds(t *testing.T) {
	long(t)
	// The gyroid is odd, so it fills half of the cube. A finer mesh says what shape it has.
	r, finer := job{script: gyroid, half: 10, cell: 1, whole: true}.run(t), job{script: gyroid, half: 10, cell: 0.4}.run(t)
	if box := r.Pieces[0].Bounds; box != r.sampling.Bounds || math.Abs(r.Volume/4000-1) > 2e-3 || r.Shells != finer.Shells || r.Euler != finer.Euler {
		t.Errorf("the mesh reaches %v, and is %+v; the finer is %+v", box, r.Report, finer.Report)
	}
}

func TestScalingTheFieldChangesNothing(t *testing.T) {
	const field = "(sqrt(100x^2 + y^2 + z^2) - 1)"
	if a, b := (job{script: field, cell: 0.02}).write(t), (job{script: "1000 * " + field, cell: 0.02}).write(t); !bytes.Equal(a.stl, b.stl) {
		t.Errorf("%d and %d triangles, or others", len(a.Mesh.Triangles), len(b.Mesh.Triangles))
	}
}

// Static flickers between inside and outside from one sample to the next, and so has every kind of cell.
func TestStaticIsValid(t *testing.T) {
	long(t)
	for _, script := range []string{"noise(p * 37.3)", "sin(1e4 * x * y + 3e3 * z)", "floor(fract(sin(dot(floor(p * 9), [12.9, 78.2, 37.7])) * 437) * 2) - 0.5"} {
		if r := (job{script: script, half: 0.5, cell: 0.6}).run(t); r.Volume < 0.25 || r.Volume > 0.75 {
			t.Errorf("%s fills %g of 1", script, r.Volume)
		}
	}
}

func TestSolidsThatShareAnEdgeAreJoinedOrLooseAllAlongIt(t *testing.T) {
	for _, solids := range []string{
		"box(8, 8, 20).move(6, 5) + box(8, 8, 20).move(-2, -3)",
		"polygon([[-10, -4], [14, 6], [14, -4], [-10, 6]]).extrude(20)",
	} {
		for _, turn := range []string{"5, 7, 9", "40, 25, 3", "0, 30, 0"} {
			r := job{script: "(" + solids + ").rotate(" + turn + ")"}.run(t)
			if r.Euler != 2*r.Shells || len(r.Mesh.Triangles) > 200 {
				t.Errorf("%s, turned by %s: %d shells, Euler number %d, %d triangles", solids, turn, r.Shells, r.Euler, len(r.Mesh.Triangles))
			}
		}
	}
}
