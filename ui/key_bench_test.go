//go:build linux || darwin

package ui

import (
	"fmt"
	"image"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"golang.org/x/sys/unix"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

// BenchmarkKey times all that the window's goroutine does for a key, short of painting, in a
// long file while every core draws a heavy model. The keys type lines, mend them and move about.
func BenchmarkKey(b *testing.B) {
	b.Run("prospero.vm", func(b *testing.B) {
		text, err := os.ReadFile(evaltest.Extra(b, "models/prospero.vm"))
		if err != nil {
			b.Fatal(err)
		}
		timeKeys(b, document.New("prospero.vm", string(text)), func(i int) string { return fmt.Sprintf("_new%d const 0.%d", i, 37*i) })
	})
	b.Run("long.zs", func(b *testing.B) {
		var text strings.Builder
		text.WriteString("piece0 = sphere(1)\n")
		const lines = 7867
		for i := 1; i < lines-1; i++ {
			fmt.Fprintf(&text, "piece%d = sphere(%.2f).move(x: %d, y: %d) # number %d\n", i, 1+float64(i%97)/50, i%89, i/89, i)
		}
		text.WriteString("piece1 + piece7000")
		timeKeys(b, document.New("long.zs", text.String()), func(i int) string {
			return fmt.Sprintf("rod%d = union(piece%d, cylinder(2, 1%d), blend: 1).rotate(x: 9)", i, i, i)
		})
	})
}

// drawForEver keeps every core busy, which the window's own preview cannot, as each key stops it.
func drawForEver(b *testing.B) (frames *atomic.Int32) {
	heavy := frontend.Source{Name: "heavy.zs", Text: "gyroid(4, 0.4) & sphere(40).displace(noise(p / 3))"}
	frames = new(atomic.Int32)
	var p *preview.Preview
	p = preview.Start(preview.Config{
		OnResult: func(r preview.Result) {
			if r.Err != nil {
				b.Error(r.Err)
			}
		},
		OnFrame: func(f preview.Frame) {
			if frames.Add(1); f.Quality == preview.Refined {
				p.SetSource(heavy)
			}
		},
	})
	b.Cleanup(p.Close)
	p.Resize(image.Pt(1440, 1400), 2)
	p.SetSource(heavy)
	return frames
}

func threadTime(b *testing.B) time.Duration {
	var now unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now); err != nil {
		b.Fatal(err)
	}
	return time.Duration(now.Nano())
}

func timeKeys(b *testing.B, doc *document.Document, line func(i int) string) {
	const pause = 10 * time.Millisecond // between keys: faster than any key repeats
	runtime.LockOSThread()              // as Fyne's goroutine is
	defer runtime.UnlockOSThread()
	w := openTestWindow(b, doc, b.TempDir())
	w.Resize(fyne.NewSize(1240, 760))
	w.editor.Select(doc.StartOf(4000)-1, doc.StartOf(4000)-1)
	w.awaitPicture()
	frames := drawForEver(b)
	w.await("the heavy model", func() bool { return frames.Load() > 0 })

	var keys []func()
	press := func(times int, key fyne.KeyName, modifier fyne.KeyModifier) {
		keys = append(keys, slices.Repeat([]func(){func() { w.press(key, modifier) }}, times)...)
	}
	var wall, cpu []time.Duration
	for round := 1; b.Loop(); keys = keys[1:] {
		if len(keys) == 0 {
			for _, r := range "\n" + line(round) {
				keys = append(keys, func() { w.typeText(string(r)) })
			}
			press(2, fyne.KeyBackspace, 0)
			press(1, fyne.KeyZ, control)
			press(3, fyne.KeyLeft, control|shift)
			press(4, fyne.KeyDown, 0)
			press(1, fyne.KeyPageDown, 0)
			press(1, fyne.KeyEnd, 0)
			round++
		}
		time.Sleep(pause)
		w.driver.drain()
		start, startCPU := time.Now(), threadTime(b)
		keys[0]()
		for _, object := range w.visible() { // as the driver does before it paints; this shapes new text
			object.MinSize()
		}
		wall, cpu = append(wall, time.Since(start)), append(cpu, threadTime(b)-startCPU)
	}
	for name, times := range map[string][]time.Duration{"wall": wall, "cpu": cpu} {
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2].Seconds()*1000, name+"-p50-ms")
		b.ReportMetric(times[len(times)*99/100].Seconds()*1000, name+"-p99-ms")
	}
	b.ReportMetric(0, "ns/op")
}
