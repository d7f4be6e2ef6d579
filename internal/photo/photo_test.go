package photo_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/material"
	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/photo"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func grey(v float64) geom.Vec { return geom.XYZ(v, v, v) }

func level(c geom.Vec) float64 { return (c.X + c.Y + c.Z) / 3 }

var (
	white, black = color.RGBA{255, 255, 255, 255}, color.RGBA{A: 255}
	furnace      = &photo.Rig{Nadir: grey(1), Horizon: grey(1), Zenith: grey(1), Background: white}
	// overcast has a radiance that is the height of the direction.
	overcast = &photo.Rig{Zenith: grey(1)}
)

// whitestFloor is the albedo of one whose background is brighter than it can be.
const whitestFloor = 0.6

type subject struct {
	*model.Model
	solid model.BoundedSolid
}

func compile(t testing.TB, script string) subject {
	m := must(model.Compile(t.Context(), frontend.Source{Name: "test", Text: script}, model.Options{}))
	return subject{m, must(m.Bounded(t.Context(), nil, render.Thorough))}
}

func (s subject) scene(t testing.TB) *photo.Scene {
	return must(s.Scene(t.Context(), s.solid, s.solid.Ball.Radius/1000, 0))
}

func expose(t testing.TB, s *photo.Scene, settings photo.Settings) *photo.Photo {
	p := photo.New(s, settings)
	if err := p.Finish(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	return p
}

func develop(t testing.TB, p *photo.Photo) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: p.Size})
	if err := p.Develop(t.Context(), img); err != nil {
		t.Fatal(err)
	}
	return img
}

// meter is the radiance from a spot 0.1 mm across, seen from the front at some elevation.
func meter(t *testing.T, s *photo.Scene, settings photo.Settings, at [3]float64, elevation float64) (sum geom.Vec) {
	settings.Size, settings.Samples = image.Pt(8, 8), 512
	settings.Camera = render.Camera{View: render.Ball{Center: at, Radius: 0.05}, Elevation: elevation, Ortho: true}
	for _, light := range must(expose(t, s, settings).Radiance(t.Context(), false)) {
		sum = sum.AddScaled(light, 1.0/64)
	}
	return sum
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.4f, want %.4f ± %.4f", what, got, want, tolerance)
	}
}

// A white body in a uniform light cannot be seen. This one has a hollow, creases, and a wall thin enough to pass light.
func TestWhiteFurnace(t *testing.T) {
	if testing.Short() {
		t.Skip("it traces every material until it has converged")
	}
	g := expr.NewGraph()
	allWhite := vm.Compile(g.Formula(g.Const(1), g.Const(1), g.Const(1)))
	for _, name := range material.Names() {
		for _, roughness := range []string{"", ", roughness: 0.8"} {
			if name == "glow" || roughness != "" && name != "plastic" && name != "gold" && name != "glass" {
				continue
			}
			s := compile(t, fmt.Sprintf("(sphere(10).shell(0.8) & z < 2 | box(6, 6, 6).move(z: -8)).material(%q%s)", name, roughness))
			s.solid.Color = allWhite
			size, samples := image.Pt(16, 16), 128
			if name == "glass" || name == "frosted" { // their paths are long, and differ more
				samples = 1024
			}
			camera := render.Camera{View: render.Ball{Center: s.solid.Ball.Center, Radius: 5}, Azimuth: 30, Elevation: 30}
			light := must(expose(t, s.scene(t), photo.Settings{Size: size, Camera: camera, Rig: furnace, NoFloor: true, Samples: samples}).Radiance(t.Context(), false))
			var quarters [4]float64
			for i, c := range light {
				quarters[i/128*2+i%16/8] += level(c) / 64
			}
			for _, got := range quarters {
				near(t, name+roughness, got, 1, 0.02)
			}
		}
	}
}

// A ball of radius r that is at a distance d, and a height h, hides (r/d)² h/d of a uniform sky from a point of the floor.
func TestTheShadowOfABall(t *testing.T) {
	s := compile(t, `sphere(10).move(z: 10).color("black").material("steel", roughness: 1)`).scene(t)
	for _, y := range []float64{4, 8, 15, 30} {
		got := meter(t, s, photo.Settings{Rig: furnace}, [3]float64{0, -y, 0}, 10)
		near(t, fmt.Sprint("the light at ", y), level(got)/whitestFloor, 1-1000/math.Pow(100+y*y, 1.5), 0.01)
	}
}

// A roof with a straight edge hides a strip of a softbox that is overhead. Lambert's formula gives the light from the rest.
func TestThePenumbraOfASoftbox(t *testing.T) {
	s := compile(t, `(box(200, 100, 0.1).move(0, 50, 20) | box(1, 1, 20).move(0, 99, 10)).color("black").material("steel")`).scene(t)
	rig := &photo.Rig{Lamps: []photo.Lamp{{Elevation: 90, Width: 60, Height: 60, Light: grey(1)}}, Background: color.RGBA{100, 100, 100, 255}}
	half := math.Tan(math.Pi / 6)
	corner := func(a, b float64) float64 { // the form factor of a rectangle that has a corner overhead
		return a/math.Hypot(1, a)*math.Atan(b/math.Hypot(1, a)) + b/math.Hypot(1, b)*math.Atan(a/math.Hypot(1, b))
	}
	open := level(meter(t, s, photo.Settings{Rig: rig}, [3]float64{0, -40, 0}, 5))
	for _, y := range []float64{-8, -3, 0, 6, 14} {
		want := (corner(half, half) + corner(half, max(-y/20, -half))) / (2 * corner(half, half))
		near(t, fmt.Sprint("the light at ", y), level(meter(t, s, photo.Settings{Rig: rig}, [3]float64{0, y, 0}, 5))/open, want, 0.01)
	}
}

func TestReflectionsFollowFresnel(t *testing.T) {
	glass, gold := compile(t, `box(200, 200, 2).material("glass")`).scene(t), compile(t, `box(200, 200, 2).material("gold", roughness: 0)`).scene(t)
	for _, elevation := range []float64{90, 45, 15} {
		settings, i := photo.Settings{Rig: overcast, NoFloor: true}, max(90-elevation, 1e-3)*math.Pi/180
		r := math.Asin(math.Sin(i) / 1.5)
		face := (math.Pow(math.Sin(i-r)/math.Sin(i+r), 2) + math.Pow(math.Tan(i-r)/math.Tan(i+r), 2)) / 2
		want := 2 * face / (1 + face) // of both faces, and all the bounces between them
		near(t, fmt.Sprint("glass at ", elevation), level(meter(t, glass, settings, [3]float64{0, 0, 1}, elevation))/math.Cos(i), want, 0.02*want)

		blue := float64(material.Gold.Material().Color[2])
		want = blue + (1-blue)*math.Pow(1-math.Cos(i), 5)
		near(t, fmt.Sprint("gold at ", elevation), meter(t, gold, settings, [3]float64{0, 0, 1}, elevation).Z/math.Cos(i), want, 0.01*want)
	}
}

// A level ray that enters a ball of glass below its centre leaves it upwards, turned by 2(i - r).
func TestRefractionFollowsSnell(t *testing.T) {
	s := compile(t, `sphere(10).material("glass")`).scene(t)
	i := math.Asin(0.5)
	r := math.Asin(0.5 / 1.5)
	face := (math.Pow(math.Sin(i-r)/math.Sin(i+r), 2) + math.Pow(math.Tan(i-r)/math.Tan(i+r), 2)) / 2
	want := 0.0
	for inner := range 4 {
		turn := 2*(i-r) + float64(inner)*(math.Pi-2*r)
		want += (1 - face) * (1 - face) * math.Pow(face, float64(inner)) * max(math.Sin(turn), 0)
	}
	near(t, "the light", level(meter(t, s, photo.Settings{Rig: overcast, NoFloor: true}, [3]float64{0, 0, -5}, 0)), want, 0.01*want)
}

// A glowing ball lights the floor as much as it would shade it from a sky of its own radiance.
func TestABallThatGlowsLightsTheFloor(t *testing.T) {
	dim := &photo.Rig{Nadir: grey(1e-4), Horizon: grey(1e-4), Zenith: grey(1e-4), Background: color.RGBA{1, 1, 1, 255}}
	s := compile(t, `sphere(2).move(z: 20).color("white").material("glow") | box(1, 1, 1).move(0, 30, 0.5).color("black")`).scene(t)
	emission := float64(material.Glow.Material().Emission)
	near(t, "its radiance", level(meter(t, s, photo.Settings{Rig: dim, NoFloor: true}, [3]float64{0, 0, 20}, 0)), emission, 0.01)
	for _, y := range []float64{0, 15} {
		want := whitestFloor * emission * 4 * 20 / math.Pow(400+y*y, 1.5)
		near(t, fmt.Sprint("the floor at ", y), level(meter(t, s, photo.Settings{Rig: dim}, [3]float64{0, -y, 0}, 10)), want, 0.02*want)
	}
}

func TestLightThroughAWallFallsWithItsThickness(t *testing.T) {
	s := compile(t, `(box(40, 1, 40).move(x: -20) | box(40, 2, 40).move(x: 20)).color("white")`).scene(t)
	settings := photo.Settings{Rig: &photo.Rig{Lamps: []photo.Lamp{{Azimuth: 180, Width: 5, Height: 5, Light: grey(1)}}}, NoFloor: true}
	for x, thickness := range map[float64]float64{-20: 1, 20: 2} {
		const entering = 0.96
		want := entering / 2 * math.Exp(-thickness/float64(material.Plastic.Material().Depth))
		near(t, fmt.Sprint("the light through ", thickness), level(meter(t, s, settings, [3]float64{x, 0, 0}, 0)), want, 0.03*want)
	}
}

const still = `stripes = [0.5 + 0.5sin(2x), 0.4, 0.3]
(sphere(8) & z > -6).color(stripes).material("glossy") | torus(12, 2).move(z: -4).material("glass") | box(4, 4, 4).move(0, -10, 5).material("glow")`

func stillLife(t *testing.T) (*photo.Scene, photo.Settings) {
	s, size := compile(t, still), image.Pt(70, 45)
	return s.scene(t), photo.Settings{Size: size, Camera: render.Camera{Azimuth: 30, Elevation: 25}.Fit(s.solid.Ball, nil, size), Rig: photo.RigOf(studio.Studio)}
}

func TestThreadsAndInterruptionsChangeNoByte(t *testing.T) {
	s, settings := stillLife(t)
	settings.Threads, settings.FStop, settings.Samples = 1, 4, 21
	want := develop(t, expose(t, s, settings))

	s, _ = stillLife(t)
	settings.Threads = 5
	p := photo.New(s, settings)
	ctx, stop := context.WithCancel(t.Context())
	if err := p.Finish(ctx, func(float64) { stop() }); !errors.Is(err, context.Canceled) || p.IsDone() {
		t.Fatalf("it went on, and gave %v", err)
	}
	develop(t, p)
	if err := p.Finish(t.Context(), nil); err != nil || !bytes.Equal(develop(t, p).Pix, want.Pix) {
		t.Errorf("the pictures differ, or %v", err)
	}
}

func TestDenoisingComesNearerToTheConvergedPicture(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a converged picture")
	}
	s, size := compile(t, `(sphere(10) - cylinder(5, 30).rotate(x: 70)).color(0.5 + 0.4sign(sin(x)), 0.4, 0.3).material("matte")`), image.Pt(96, 96)
	scene := s.scene(t)
	settings := photo.Settings{Size: size, Camera: render.Camera{Elevation: 25}.Fit(s.solid.Ball, nil, size), Rig: photo.RigOf(studio.Studio), Samples: 256}
	want := must(expose(t, scene, settings).Radiance(t.Context(), false))
	settings.Samples = 8
	p := expose(t, scene, settings)
	errorOf := func(denoised bool) (sum float64) {
		for i, c := range must(p.Radiance(t.Context(), denoised)) {
			sum += c.Sub(want[i]).Norm1()
		}
		return sum
	}
	if raw, denoised := errorOf(false), errorOf(true); !(denoised < 0.6*raw) {
		t.Errorf("the error went from %.1f to %.1f", raw, denoised)
	}
}

func TestTheBackgroundIsExactOrAbsent(t *testing.T) {
	s, size := compile(t, `sphere(10)`), image.Pt(64, 64)
	scene := s.scene(t)
	settings := photo.Settings{Size: size, Camera: render.Camera{View: render.Ball{Radius: 20}, Elevation: 10}, Rig: photo.RigOf(studio.Studio), Samples: 16}
	for _, c := range []color.RGBA{white, black, {200, 30, 90, 255}} {
		if settings.Background = &c; develop(t, expose(t, scene, settings)).RGBAAt(0, 0) != c {
			t.Errorf("the background is not %v", c)
		}
	}
	settings.Transparent = true
	img := develop(t, expose(t, scene, settings))
	if sky, ball, shadow := img.RGBAAt(0, 0), img.RGBAAt(32, 32), img.RGBAAt(38, 48); sky.A != 0 || ball.A != 255 || shadow.A < 30 || shadow.A == 255 || shadow.R != 0 {
		t.Errorf("the sky is %v, the ball %v and its shadow %v", sky, ball, shadow)
	}
	settings.NoFloor = true
	if shadow := develop(t, expose(t, scene, settings)).RGBAAt(38, 48); shadow.A != 0 {
		t.Errorf("with no floor there is a shadow of %v", shadow)
	}
}

// A thin lens of diameter D that is focused at a distance f blurs a point at d over D |d - f| / d, in the plane of focus.
func TestTheLensBlursWhatIsOutOfFocus(t *testing.T) {
	s := compile(t, `(box(10, 1, 40).move(y: 0.5) | box(100, 1, 40).move(-65, 100.5, 0)).material("glow")`).scene(t)
	const distance, radius, fStop = 400.0, 20.0, 4.0
	size := image.Pt(200, 200)
	img := develop(t, expose(t, s, photo.Settings{
		Size: size, Camera: render.Camera{View: render.Ball{Radius: radius}, Distance: distance}, FStop: fStop, Rig: furnace, Transparent: true, NoFloor: true, Samples: 16,
	}))
	blur := func(from, to int) (pixels float64) { // a disc's edge has a mean a(1 - a) of 64 / 45π²
		for y := 90; y < 110; y++ {
			for x := from; x < to; x++ {
				a := float64(img.RGBAAt(x, y).A) / 255
				pixels += a * (1 - a) / 20
			}
		}
		return pixels / (64 / (45 * math.Pi * math.Pi))
	}
	diameter := photo.FilmSide * distance / (2 * radius) / fStop
	near(t, "the far edge's blur", blur(0, 74), diameter*100/(distance+100)*100/radius, 3)
	near(t, "the near edge's blur", blur(100, 200), 1.6, 0.5) // that of the pixels' filter
}

// A mirror shows its normals. Under the overcast sky, a ball's radiance is the height of the reflected ray, even with a coarse mesh.
func TestAMirrorShowsNoFacets(t *testing.T) {
	s, size := compile(t, `sphere(10).material("silver", roughness: 0)`), image.Pt(64, 64)
	camera := render.Camera{View: render.Ball{Radius: 4}, Elevation: 90, Ortho: true}
	scene := must(s.Scene(t.Context(), s.solid, 0.05, 0))
	light := must(expose(t, scene, photo.Settings{Size: size, Camera: camera, Rig: overcast, NoFloor: true, Samples: 16}).Radiance(t.Context(), false))
	worst := 0.0
	for i, c := range light {
		x, y := (float64(i%64)-31.5)/80, (float64(i/64)-31.5)/80
		worst = max(worst, math.Abs(c.X/float64(material.Silver.Material().Color[0])-(1-2*(x*x+y*y))))
	}
	near(t, "the worst error", worst, 0, 0.015)
}

// The face is two triangles, and the spot is far from their corners and centres.
func TestASmallMarkOnALargeFaceShows(t *testing.T) {
	s := compile(t, `box(100, 100, 10).color("black").material("rubber") | cylinder(1, 10).move(21, 7, 0).color("white").material("glow")`).scene(t)
	settings := photo.Settings{Rig: &photo.Rig{}, NoFloor: true}
	near(t, "the mark", level(meter(t, s, settings, [3]float64{21.8, 7, 5}, 90)), float64(material.Glow.Material().Emission), 0.01)
	near(t, "the face", level(meter(t, s, settings, [3]float64{22.2, 7, 5}, 90)), 0, 0.01)
}

func TestTheBulbIsInAHollowOrElseAbove(t *testing.T) {
	rig := &photo.Rig{Bulb: grey(1)}
	// A wall at a distance d gets (radius / d)² of the bulb's light. The tube is too short to light itself much.
	tube := compile(t, `(cylinder(30, 8) - cylinder(20, 10)).color("#404040").material("rubber", roughness: 1)`)
	got := level(meter(t, tube.scene(t), photo.Settings{Rig: rig, NoFloor: true}, [3]float64{0, 20, 0}, 30))
	if want := 0.051 * tube.solid.Ball.Radius * tube.solid.Ball.Radius / 400; !(0.95*want < got && got < 1.3*want) { // and a little is reflected
		t.Errorf("the wall's radiance is %.4f, want about %.4f", got, want)
	}
	ball := compile(t, `sphere(10)`).scene(t)
	if top, bottom := meter(t, ball, photo.Settings{Rig: rig, NoFloor: true}, [3]float64{2, 0, 0}, 90), meter(t, ball, photo.Settings{Rig: rig, NoFloor: true}, [3]float64{}, -90); !(level(top) > 1 && level(bottom) == 0) {
		t.Errorf("the top of a ball has %v, and the bottom %v", top, bottom)
	}
}
