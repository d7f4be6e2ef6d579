package preview

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render"
)

func TestThePointUnderThePointerStaysThere(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, ortho := range []bool{false, true} {
		w := watch(t)
		w.showing("box(30, 20, 40).move(50, 0, 20)")
		w.Adjust(func(d *Display) { d.Ortho = ortho })
		for range 200 {
			x, y := 120*random.Float64(), 100*random.Float64()
			hit, ok := w.now().Pick(x, y)
			if !ok || w.now().pixel() < 0.005 {
				w.Fit()
				continue
			}
			pixel, dx, dy := w.now().PixelAt(hit.Point), 80*random.Float64()-40, 80*random.Float64()-40
			switch random.IntN(3) {
			case 0:
				w.OrbitAbout(hit.Point, dx, dy)
			case 1:
				w.PanBy(hit.Point, dx, dy)
				x, y = x+dx, y+dy
			default:
				w.Zoom(1.5, x, y)
				pixel /= 1.5
			}
			gotX, gotY, _ := w.now().Project(hit.Point)
			if got := w.now().PixelAt(hit.Point); math.Hypot(gotX-x, gotY-y) > 0.01 || math.Abs(got/pixel-1) > 0.1 {
				t.Fatalf("%v is at %g, %g with a pixel of %g; want %g, %g and %g", hit.Point, gotX, gotY, got, x, y, pixel)
			}
		}
	}
}

func TestZoomingReachesFineDetail(t *testing.T) {
	w, speck := watch(t), geom.XYZ(20, -50, 30)
	w.Resize(image.Pt(240, 200), 1)
	w.showing(`box(100, 100, 100).color("gray"); sphere(0.025).move(20, -50, 30).color("red")`)
	x, y, _ := w.now().Project(speck)
	for range 40 {
		w.Zoom(1.2, x, y)
	}
	count, centre := red(draw(t, w.now()))
	radius := 0.025 / w.now().PixelAt(speck)
	if share := float64(count) / (math.Pi * radius * radius); radius < 20 || share < 0.8 || share > 1 || math.Hypot(float64(centre.X)-x, float64(centre.Y)-y) > radius/4 {
		t.Errorf("a speck of radius %g at %g, %g has %d pixels round %v", radius, x, y, count, centre)
	}
}

func TestAnEdgeIsSharpInACloseUp(t *testing.T) {
	w := watch(t)
	w.showing(`box(100, 100, 100).color("red")`)
	w.LookAt(geom.XYZ(50, 50, 50), 0.15)
	scene, hits := w.now(), 0
	img := draw(t, scene)
	eachPixel(img, func(x, y float64, _ color.RGBA) {
		if _, ok := scene.Pick(x, y); ok {
			hits++
		}
	})
	if count, _ := red(img); hits < 2000 || hits-count > 150 { // a pixel along its outline
		t.Errorf("%d pixels of the corner are drawn, of %d", count, hits)
	}
}

func TestTheClosedJarIsCutThroughItsThread(t *testing.T) {
	text, err := os.ReadFile("../../../../assets/examples/jar.zs")
	if err != nil {
		t.Fatal(err)
	}
	w := watch(t)
	w.Resize(image.Pt(240, 240), 1)
	scene := w.showing(strings.Replace(string(text), "closed = false", "closed = true", 1))
	w.Adjust(func(d *Display) { d.Cut, d.Plane = true, scene.PlaneAcross(1) })
	w.LookAt(geom.XYZ(27.5, 0, 45), 5)
	scene = w.now()
	parts, err := scene.Model().Parts(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	evaluator, seen, hatched := scene.Model().Solid.Field.NewEvaluator(), map[string]int{}, 0
	eachPixel(draw(t, scene), func(x, y float64, c color.RGBA) {
		point, _ := scene.OnPlane(x, y, render.Plane{Axis: 1})
		for _, part := range parts {
			if evaluator.Point(part.Solid.Field.Tape(), point.Float32(), nil)[0] > -0.15 {
				continue
			}
			hit, _ := scene.Pick(x, y)
			if isWarm := c.R > c.B; isWarm != (part.Name == "lid") || !hit.OnCut || hit.Point.Sub(point).Len() > 1e-6 {
				t.Fatalf("%v is in the %s, but has the colour %v and the hit %+v", point, part.Name, c, hit)
			}
			if seen[part.Name]++; part.Name == "lid" && c.R < 0xd0 {
				hatched++
			}
		}
	})
	if seen["jar"] < 5000 || seen["lid"] < 5000 || hatched < seen["lid"]/30 || hatched > seen["lid"]/4 {
		t.Errorf("saw %v, with %d of the lid's pixels hatched", seen, hatched)
	}
}

func TestASectionTakesAwayOneSide(t *testing.T) {
	w := watch(t)
	w.showing(`sphere(10).color("red")`)
	for i := range 6 {
		plane := render.Plane{Axis: i / 2, At: 3, Flipped: i%2 == 1}
		w.Adjust(func(d *Display) { d.Cut, d.Plane = true, plane })
		scene, hits, disagreements := w.now(), 0, 0
		eachPixel(draw(t, scene), func(x, y float64, c color.RGBA) {
			hit, ok := scene.Pick(x, y)
			if ok != (int(c.R) > int(c.B)+20) {
				disagreements++
			}
			if !ok {
				return
			}
			hits++
			if beyond := (hit.Point.At(plane.Axis) - 3) * plane.Outward(); beyond > 0 || hit.OnCut != (hit.Point.Len() < 9.999) && beyond < 0 {
				t.Fatalf("%+v left %+v", plane, hit)
			}
		})
		if hits < 1500 || disagreements > 350 { // at the outline
			t.Errorf("%+v: %d hits, and %d pixels that say otherwise", plane, hits, disagreements)
		}
	}
}

func TestTheFieldAndTheTilesAreShownInThePlane(t *testing.T) {
	for _, text := range []string{"circle(10)", "sphere(10)"} {
		w := watch(t)
		w.Resize(image.Pt(240, 200), 1)
		scene := w.showing(text)
		w.Adjust(func(d *Display) { d.Face, d.Plane = render.FieldFace, scene.PlaneAcross(1) })
		field, read := w.now(), [2]int{}
		w.Adjust(func(d *Display) { d.Face = render.TileFace })
		tiles := draw(t, w.now())
		eachPixel(draw(t, field), func(x, y float64, c color.RGBA) {
			hit, ok := field.Read(x, y)
			distance := hit.Point.Len() - 10
			if ok && math.Abs(hit.Value-distance) > 1e-4 {
				t.Fatalf("%s: read %+v", text, hit)
			}
			switch tile := tiles.RGBAAt(int(x), int(y)); {
			case !ok || distance > 2:
			case math.Abs(distance) < 0.02 && tile.R < tile.B:
				t.Fatalf("%s: the tile at the outline has the colour %v", text, tile)
			case math.Abs(distance) < 0.5:
			case c.B > c.R != (distance < 0):
				t.Fatalf("%s: the field at %v has the colour %v", text, hit.Point, c)
			default:
				read[min(c.B/c.R, 1)]++
			}
		})
		if min(read[0], read[1]) < 2000 {
			t.Errorf("%s: %v pixels are outside and inside", text, read)
		}
	}
}

func TestARulerSnapsToTheOutline(t *testing.T) {
	for text, wall := range map[string]geom.Vec{"circle(10) - circle(8)": {X: 1}, "sphere(10) - sphere(8)": {X: 0.6, Z: 0.8}} {
		w := watch(t)
		scene := w.showing(text)
		w.Adjust(func(d *Display) { d.Cut, d.Plane = true, scene.PlaneAcross(1) })
		for radius, want := range map[float64]float64{7.8: 8, 8.2: 8, 9: 9, 9.8: 10, 10.2: 10} {
			x, y, _ := w.now().Project(geom.Vec{}.AddScaled(wall, radius))
			if got, ok := w.now().Snap(x, y, 2); !ok || got.AddScaled(wall, -want).Len() > 1e-3 {
				t.Errorf("%s: a click at radius %g landed on %v", text, radius, got)
			}
		}
	}
}

func TestOverhangsAreTintedPast45Degrees(t *testing.T) {
	w := watch(t)
	w.Resize(image.Pt(240, 200), 1)
	w.showing(`(sphere(10) & z > -9.5).color("gray")`)
	w.Adjust(func(d *Display) { d.Overhangs = true })
	w.Orbit(0, -150)
	scene, seen := w.now(), map[bool]int{}
	eachPixel(draw(t, scene), func(x, y float64, c color.RGBA) {
		hit, ok := scene.Pick(x, y)
		z := hit.Point.Z
		if _, _, forward := scene.Axes(); !ok || hit.Normal.Dot(forward) > -0.4 || math.Abs(z+10/math.Sqrt2) < 0.5 || z < -9.2 && math.Hypot(hit.Point.X, hit.Point.Y) > 2.8 {
			return
		}
		want := z < -10/math.Sqrt2 && z > -9.49
		if seen[want]++; want != (int(c.R) > int(c.G)+50) {
			t.Fatalf("%v has the colour %v", hit.Point, c)
		}
	})
	if min(seen[true], seen[false]) < 1000 {
		t.Errorf("saw %v", seen)
	}
}

func TestTheGridHasItsStepAndIsHiddenByTheModel(t *testing.T) {
	for _, isDark := range []bool{false, true} {
		w := watch(t)
		w.Resize(image.Pt(400, 400), 1)
		w.showing(`box(20, 20, 20).move(z: 10)`)
		w.Adjust(func(d *Display) { d.Dark = isDark })
		w.Orbit(0, 60)
		scene := w.now()
		with, without := draw(t, scene), draw(t, scene.With(Display{Dark: isDark, NoGrid: true}))
		if corner := without.RGBAAt(0, 0); corner.R < 0x80 != isDark {
			t.Errorf("the background is %v", corner)
		}
		lined := 0
		eachPixel(with, func(x, y float64, c color.RGBA) {
			if c == without.RGBAAt(int(x), int(y)) || math.Abs(x-200) < 2 { // the z axis
				return
			}
			lined++
			point, _ := scene.OnPlane(x, y, render.Plane{Axis: 2})
			off := min(math.Abs(math.Remainder(point.X, scene.GridStep())), math.Abs(math.Remainder(point.Y, scene.GridStep())))
			if hit, ok := scene.Pick(x, y); off > 1.8*scene.PixelAt(point) || ok && hit.Point.Z > 0.3 && min(math.Abs(hit.Point.X), math.Abs(hit.Point.Y)) < 9.7 && hit.Point.Z < 19.7 {
				t.Fatalf("a line is drawn at %v, with a step of %g, where the ray hits %v", point, scene.GridStep(), hit.Point)
			}
		})
		if lined < 8000 {
			t.Errorf("only %d pixels have lines", lined)
		}
	}
}
