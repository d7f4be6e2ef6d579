package shadertoy

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/render"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var size = image.Pt(120, 90)

// A player runs pages on Mesa's software OpenGL ES.
type player string

func newPlayer(t *testing.T) player {
	if testing.Short() {
		t.Skip("it needs a C compiler and OpenGL ES")
	}
	program := filepath.Join(t.TempDir(), "player")
	if said, err := exec.CommandContext(t.Context(), "cc", "testdata/player.c", "-o", program, "-lEGL", "-lGLESv2").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s; make test installs what it needs", err, said)
	}
	return player(program)
}

// play takes the mouse as Shadertoy gives it: where it is, and where it was pressed.
func (p player) play(t *testing.T, m *model.Model, mouse [4]int) *image.RGBA {
	var said bytes.Buffer
	command := exec.CommandContext(t.Context(), string(p), strings.Fields(fmt.Sprint(size.X, size.Y, mouse[0], mouse[1], mouse[2], mouse[3]))...)
	command.Env = append(os.Environ(), "LIBGL_ALWAYS_SOFTWARE=1")
	command.Stdin, command.Stderr = strings.NewReader(must(Page(t.Context(), m, "a\\\ntitle */"))), &said
	pixels, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &said)
	}
	img := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		copy(img.Pix[y*img.Stride:][:img.Stride], pixels[(size.Y-1-y)*img.Stride:])
	}
	return img
}

// hue is the channel that is plainly the strongest, or -1 for paper, backdrop and shadow.
func hue(c color.RGBA) int {
	channels := [...]int{int(c.R), int(c.G), int(c.B)}
	for i, v := range channels {
		if others := max(channels[(i+1)%3], channels[(i+2)%3]); v > others+20 && 2*v > 3*others {
			return i
		}
	}
	return -1
}

// strays counts the pixels of a that have a colour, and those with a hue that b has nowhere next to them.
func strays(a, b *image.RGBA) (coloured, stray int) {
	for y := range size.Y {
		for x := range size.X {
			own, found := hue(a.RGBAAt(x, y)), false
			for k := range 9 {
				found = found || hue(b.RGBAAt(x+k%3-1, y+k/3-1)) == own
			}
			if own >= 0 {
				coloured++
			}
			if !found {
				stray++
			}
		}
	}
	return coloured, stray
}

func TestPagesShowWhatTheRendererDoes(t *testing.T) {
	const colours = "red = \"#ff0000\"\nblue = \"#0000ff\"\n"
	const pair = `param r = 3 in 1..5; sphere(r).move(x: 6).color(red); box(4, 9, 2).color(blue)`
	p := newPlayer(t)
	for _, c := range []struct {
		name, script string
		mouse        [4]int
		// camera and shift are where the mouse should lead, in 3D and in 2D.
		camera *render.Camera
		shift  image.Point
	}{
		{name: "two colours", script: pair},
		{name: "dragged", script: pair, mouse: [4]int{90, 18, -5, -5}, camera: &render.Camera{Azimuth: -45, Elevation: 80}},
		{name: "steep", script: `(1e6 * (x^4 + y^4 + z^4 - x^2 - y^2 - z^2 + 0.4) < 0).color(red)`},
		{name: "steep and thin", script: `(abs(x^2 + y^2 - 100) * 50 < 100 & abs(z) < 4).color(red)`},
		{name: "jumping", script: `(floor(x)^2 + floor(y)^2 + floor(z)^2 < 30).color(blue)`},
		{name: "undefined outside", script: `(abs(z) < sqrt(25 - x^2 - y^2)).color(blue)`},
		{name: "endless", script: `(sin(x / 2) * sin(y / 2) > z / 3).color(red)`},
		{name: "plate", script: `box(100, 80, 0.05).rotate(0, 0, 20).color(blue)`},
		{name: "grid", script: `param k = 4; relief(map(grid(4, 4), fn(row, col, value) { k * mod(row + col, 2) }), 20, 1, 2).color(red)`},
		{name: "text", script: `text("Zo", 10).color(blue)`},
		{name: "curves", script: `circle(3).color(red); y = 2 / x; (y + 5)^2 = 0`},
		{name: "panned", script: `rect(3, 1).color(red)`, mouse: [4]int{50, 30, 20, 40}, shift: image.Pt(30, -10)},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			m := must(model.Compile(t.Context(), frontend.Source{Name: "test", Text: colours + c.script}, model.Options{}))
			s := picture.Shot{Mode: "shaded", Size: size}
			if c.camera != nil {
				s.Camera = c.camera
			}
			if m.Dimension == 3 {
				s.Turntable = new(must(s.Bounded(t.Context(), m)))
			} else {
				box := bounds.FitAspect(must(s.Box(t.Context(), m)), size)
				for axis, by := range [...]int{c.shift.X, c.shift.Y} {
					move := float64(by) * box.Size()[1] / float64(size.Y)
					box.Lo[axis], box.Hi[axis] = box.Lo[axis]-move, box.Hi[axis]-move
				}
				s.Bounds = picture.Bounds{Box: box, Axes: 2}
			}
			want, got := image.NewRGBA(image.Rectangle{Max: size}), p.play(t, m, c.mouse)
			if err := s.Draw(t.Context(), render.New(1), m, want); err != nil {
				t.Fatal(err)
			}
			area, missing := strays(want, got)
			_, extra := strays(got, want)
			if area < 300 || missing+extra > area/100 {
				t.Errorf("of %d pixels, the page lacks %d and adds %d", area, missing, extra)
			}
		})
	}
}

func TestStepsAreLongOnlyWhereTheyAreSafe(t *testing.T) {
	for script, want := range map[string][2]float64{
		"sphere(5)":                          {1, 1.3},
		"1000 * (length([x, y, z]) - 5) < 0": {1000, 1300},
		"x^2 + y^2 + z^2 < 25":               {10, 21},
		"x^2 + y^2 + z^2 < -1":               {1e38, 1e39},
	} {
		m := must(model.Compile(t.Context(), frontend.Source{Name: "test", Text: script}, model.Options{}))
		if got := must(solidView(t.Context(), m)).Lipschitz; got < want[0] || got > want[1] {
			t.Errorf("%s is taken to have slopes of up to %g, want %v", script, got, want)
		}
	}
}
