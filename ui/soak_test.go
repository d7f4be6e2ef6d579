package ui

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

var soakEvents = flag.Int("soak", 1000, "how many keys and drags the soak test makes; try 10000")

// soakScripts are quick to draw, and every digit in them may be changed.
var soakScripts = []string{
	"param r = 7 in 1..9\nparam wall = 2 in 1..5\npart(sphere(r) - sphere(r - wall) & z < 3, \"bowl\")\npart(box(4, 5, 6).move(x: 8), \"block\")\n",
	"param k = 3 in 1..9\ny = sin(k * x) * 2\n(circle(4) - rect(2, 7)).color(\"red\")\n",
	"fn peg(h) { cylinder(2, h) }\nunion(peg(9), torus(5, 1), blend: 1).rotate(x: 25)\n",
}

// A monkey uses the window at random.
type monkey struct {
	*testWindow
	*rand.Rand
	events, pictures int
}

func pick[T any](m *monkey, from ...T) T { return from[m.IntN(len(from))] }

func (m *monkey) key(name fyne.KeyName, modifier fyne.KeyModifier) {
	m.press(name, modifier)
	m.events++
}

func (m *monkey) paste(script string) {
	m.focusEditor()
	fyne.CurrentApp().Clipboard().SetContent(script)
	m.key(fyne.KeyA, control)
	m.key(fyne.KeyV, control)
}

// changeDigit mostly gives a script that compiles, and that has not been seen before.
func (m *monkey) changeDigit() {
	text := m.doc.Text()
	from := m.IntN(len(text) + 1)
	if at := strings.IndexAny(text[from:], "123456789"); at >= 0 {
		m.focusEditor()
		m.editor.Select(from+at, from+at+1)
		m.typeText(fmt.Sprint(1 + m.IntN(9)))
		m.events++
	}
}

func (m *monkey) typeAndUndo() {
	before := m.doc.Text()
	for range 1 + m.IntN(4) {
		m.typeText(pick(m, "s", "c", "x", "2", ".", "(", ")", " ", "-", `"`, "π", "\n"))
		m.events++
		m.driver.drain()
	}
	m.key(pick(m, fyne.KeyBackspace, fyne.KeyDelete, fyne.KeyTab, fyne.KeyEscape), 0)
	for i := 0; i < 6 && m.doc.Text() != before; i++ {
		m.key(fyne.KeyZ, control)
	}
}

// drag takes hold of anything that can be dragged.
func (m *monkey) drag() {
	var targets []fyne.CanvasObject
	for _, object := range m.visible() {
		if _, ok := object.(fyne.Draggable); ok && object != m.split.handle {
			targets = append(targets, object)
		}
	}
	target := pick(m, append(targets, m.viewport, m.viewport)...)
	origin, size := m.driver.AbsolutePositionForObject(target), target.Size()
	at := fyne.NewPos(m.Float32()*size.Width, m.Float32()*size.Height)
	point := func() fyne.PointEvent { return fyne.PointEvent{Position: at, AbsolutePosition: origin.Add(at)} }
	m.driver.held = pick(m, 0, 0, shift, alt, control)
	mouse, hasButtons := target.(desktop.Mouseable)
	if hasButtons {
		mouse.MouseDown(&desktop.MouseEvent{PointEvent: point(), Button: desktop.MouseButtonPrimary, Modifier: m.driver.held})
	}
	for range m.IntN(6) {
		step := fyne.NewDelta(m.Float32()*30-15, m.Float32()*30-15)
		at = at.Add(step)
		target.(fyne.Draggable).Dragged(&fyne.DragEvent{PointEvent: point(), Dragged: step})
		m.driver.drain()
	}
	if target.(fyne.Draggable).DragEnd(); hasButtons {
		mouse.MouseUp(&desktop.MouseEvent{PointEvent: point(), Button: desktop.MouseButtonPrimary, Modifier: m.driver.held})
	}
	m.driver.held = 0
	m.events++
}

func (m *monkey) act() {
	switch n := m.IntN(100); {
	case n < 4:
		m.paste(pick(m, soakScripts...))
	case n < 40:
		m.changeDigit()
	case n < 50:
		m.typeAndUndo()
	case n < 65:
		m.key(pick(m, fyne.KeyLeft, fyne.KeyRight, fyne.KeyUp, fyne.KeyDown, fyne.KeyHome, fyne.KeyEnd), pick(m, 0, shift, control))
	case n < 70:
		m.key(pick(m, fyne.KeyZ, fyne.KeyY), control)
	default:
		m.drag()
	}
	// Some keys come at once, and cancel work at any stage. Others wait for a picture.
	time.Sleep(time.Duration(m.IntN(3000)) * time.Microsecond)
	if m.IntN(3) == 0 {
		if _, err := frontend.Compile(m.t.Context(), m.doc.Source(), frontend.Options{}); err == nil {
			m.await("a picture", func() bool { return m.shown.Edit == m.edit })
			m.pictures++
		}
	}
	m.driver.drain()
}

// A footprint is what the process holds on to.
type footprint struct{ heapKB, goroutines, codeKB int }

func measureFootprint() footprint {
	for range 3 { // pools take two collections to empty, and pages are unmapped after that
		runtime.GC()
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	f := footprint{heapKB: int(stats.HeapAlloc >> 10), goroutines: runtime.NumGoroutine()}
	for line := range strings.Lines(fileText("/proc/self/maps")) { // only Linux has it
		var from, to int
		if fields := strings.Fields(line); len(fields) == 5 && strings.Contains(fields[1], "x") {
			_, _ = fmt.Sscanf(fields[0], "%x-%x", &from, &to)
		}
		f.codeKB += (to - from) >> 10
	}
	return f
}

// faceFront gives a 3D scene that does not depend on where the camera has been.
func (w *testWindow) faceFront(p *preview.Preview) (scene preview.Scene) {
	w.await("a model", func() (ok bool) { _, ok = p.Scene(); return ok })
	p.Hold(true)
	p.LookFrom(preview.Side{})
	w.await("the front", func() bool {
		scene, _ = p.Scene()
		right, up, _ := scene.Axes()
		return right.X == 1 && up.Z == 1
	})
	p.Fit()
	scene, _ = p.Scene()
	return scene
}

// freshPicture is what a preview that has seen no other text makes of the window's.
func (w *testWindow) freshPicture(size image.Point) *image.RGBA {
	p := preview.Start(preview.Config{Threads: 1, OnResult: func(preview.Result) {}, OnFrame: func(preview.Frame) {}})
	defer p.Close()
	p.Adjust(func(d *preview.Display) { *d = w.preview.Adjust(func(*preview.Display) {}) })
	p.Resize(size, 1)
	p.SetSource(w.doc.Source())
	img := image.NewRGBA(image.Rectangle{Max: size})
	if err := w.faceFront(p).Draw(w.t.Context(), render.New(2), render.Style{}, img); err != nil {
		w.t.Fatal(err)
	}
	return img
}

func TestSoak(t *testing.T) {
	m := &monkey{testWindow: newTestWindow(t, ""), Rand: rand.New(rand.NewPCG(6, 1))}
	m.Canvas().Capture() // the viewport learns its size when it is painted
	const stages = 4
	var half footprint
	for stage := 1; stage <= stages; stage++ {
		for m.events < *soakEvents*stage/stages {
			m.act()
		}
		m.paste(soakScripts[0])
		m.awaitPicture()
		m.awaitWords("collide") // the last of the idle work, so that each stage is measured in the same state
		if stage == stages/2 {
			half = measureFootprint()
		}
		t.Logf("after %d events, %d edits and %d awaited pictures: %+v", m.events, m.edit, m.pictures, measureFootprint())
	}
	// The history grows by right, Fyne keeps what it has laid out for a minute, and each
	// evaluator is still filling its fixed number of places for code.
	var now footprint
	defer func() { t.Logf("at the end: %+v", now) }()
	m.await(fmt.Sprintf("a footprint like %+v", half), func() bool {
		now = measureFootprint()
		return now.heapKB < half.heapKB+512+*soakEvents/2 && now.goroutines <= half.goroutines && now.codeKB <= half.codeKB*4/3
	})

	m.paste(soakScripts[2])
	for range 20 {
		m.changeDigit()
	}
	m.press(fyne.KeyEnd, control) // where no shape lights up
	m.awaitPicture()
	want := m.freshPicture(m.faceFront(m.preview).Size())
	m.await("the picture of the final text", func() bool { return bytes.Equal(m.shown.Image.Pix, want.Pix) })
}
