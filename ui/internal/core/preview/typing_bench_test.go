package preview_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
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

// BenchmarkSliding drags each slider of each example over its range.
func BenchmarkSliding(b *testing.B) {
	const stops = 8
	for _, example := range bundled.Examples() {
		b.Run(example.Name, func(b *testing.B) {
			src := frontend.Source{Name: "example.zs", Text: example.Text}
			edits := []edit{func(p *preview.Preview) int { return p.SetSource(src) }}
			m, err := model.Compile(b.Context(), src, model.Options{})
			if err != nil {
				b.Fatal(err)
			}
			for _, param := range m.Params {
				for stop := 0; param.HasRange && stop <= stops; stop++ {
					number := param.Min + (param.Max-param.Min)*float64(stop)/stops
					if param.Step > 0 {
						number = param.Min + math.Floor((number-param.Min)/param.Step)*param.Step
					}
					if stop == stops {
						number = param.Number
					}
					edits = append(edits, func(p *preview.Preview) int { return p.Slide(param.Name, number) })
				}
			}
			if len(edits) == 1 {
				b.Skip("it has no slider")
			}
			t := measure(b, edits)
			b.ReportMetric(float64(t.scriptRuns/b.N-1), "script-runs")
		})
	}
}

// typeExamples types each example into the window's own loop. Each key comes as soon
// as the last has its full picture, and so interrupts the passes that smooth it. A key
// that leaves an error has no picture, and is counted apart.
func typeExamples(b *testing.B, keys func(script string) []string) {
	for _, example := range bundled.Examples() {
		b.Run(example.Name, func(b *testing.B) {
			var edits []edit
			for _, text := range keys(example.Text) {
				edits = append(edits, func(p *preview.Preview) int { return p.SetSource(frontend.Source{Name: "example.zs", Text: text}) })
			}
			measure(b, edits)
		})
	}
}

// An edit is a key, or a move of a slider.
type edit func(*preview.Preview) (number int)

func measure(b *testing.B, edits []edit) (t typist) {
	for b.Loop() {
		t.replay(edits)
	}
	report := func(times []time.Duration, percentile int, unit string) {
		if slices.Sort(times); len(times) > 0 {
			b.ReportMetric(times[len(times)*percentile/100].Seconds()*1000, unit)
		}
	}
	report(t.first, 50, "first-ms")
	report(t.first, 95, "first-p95-ms")
	report(t.full, 50, "full-ms")
	report(t.errors, 50, "error-ms")
	b.ReportMetric(float64(len(t.first)/b.N), "pictures")
	b.ReportMetric(0, "ns/op")
	return t
}

// A typist collects the times from each key to what came of it.
type typist struct {
	first, full, errors []time.Duration
	scriptRuns          int
}

func (t *typist) replay(edits []edit) {
	results, frames := make(chan preview.Result, 4*len(edits)), make(chan preview.Frame, 4*len(edits))
	p := preview.Start(preview.Config{OnResult: func(r preview.Result) { results <- r }, OnFrame: func(f preview.Frame) { frames <- f }})
	defer p.Close()
	p.Resize(viewport, 1)
	for _, change := range edits {
		pressed := time.Now()
		edit := change(p)
		r := <-results
		if r.RanScript {
			t.scriptRuns++
		}
		if r.Err != nil {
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
