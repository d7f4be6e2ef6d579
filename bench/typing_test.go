package bench

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zeroset3d/zeroset/assets"
	"github.com/zeroset3d/zeroset/internal/preview"
	"github.com/zeroset3d/zeroset/vm/lang"
)

// viewport is the size of the picture in a new window.
var viewport = image.Pt(720, 696)

// fromNothing gives the text after each key, as a script is typed from start to end.
func fromNothing(script string) (texts []string) {
	for typed := range script {
		texts = append(texts, script[:typed+1])
	}
	return texts
}

// inPlace types each line again with the rest of the script there, so that more keys
// draw the whole model.
func inPlace(script string) (texts []string) {
	for typed := range script {
		_, rest, _ := strings.Cut(script[typed:], "\n")
		texts = append(texts, strings.TrimSuffix(script[:typed+1], "\n")+"\n"+rest)
	}
	return texts
}

func BenchmarkTypingFromNothing(b *testing.B) { typeExamples(b, fromNothing) }

func BenchmarkTypingInPlace(b *testing.B) { typeExamples(b, inPlace) }

// typeExamples types each example into the window's own loop. Each key comes as soon
// as the last has its full picture, and so interrupts the passes that smooth it. A key
// that leaves an error has no picture, and is counted apart.
func typeExamples(b *testing.B, keys func(script string) []string) {
	for _, example := range assets.Examples() {
		b.Run(example.Name, func(b *testing.B) {
			var t typist
			for b.Loop() {
				t.replay(keys(example.Text))
			}
			report := func(times []time.Duration, percentile int, unit string) {
				slices.Sort(times)
				b.ReportMetric(times[len(times)*percentile/100].Seconds()*1000, unit)
			}
			report(t.first, 50, "first-ms")
			report(t.first, 95, "first-p95-ms")
			report(t.full, 50, "full-ms")
			report(t.errors, 50, "error-ms")
			b.ReportMetric(float64(len(t.first)/b.N), "pictures")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// A typist collects the times from each key to what came of it.
type typist struct{ first, full, errors []time.Duration }

func (t *typist) replay(texts []string) {
	results, frames := make(chan preview.Result, 4*len(texts)), make(chan preview.Frame, 4*len(texts))
	p := preview.Start(preview.Config{OnResult: func(r preview.Result) { results <- r }, OnFrame: func(f preview.Frame) { frames <- f }})
	defer p.Close()
	p.Resize(viewport, 1)
	for _, text := range texts {
		pressed := time.Now()
		edit := p.SetSource(lang.Source{Name: "example.zs", Text: text})
		if r := <-results; r.Err != nil {
			t.errors = append(t.errors, time.Since(pressed))
			continue
		}
		waitFor := func(quality preview.Quality) time.Duration {
			for f := range frames {
				if f.Edit == edit && f.Quality >= quality {
					break
				}
			}
			return time.Since(pressed)
		}
		t.first = append(t.first, waitFor(preview.Coarse))
		t.full = append(t.full, waitFor(preview.Full))
	}
}
