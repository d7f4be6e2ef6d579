package bench

import (
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/assets"
	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
)

// BenchmarkExportingJobs takes each whole design from its text to a file's contents in memory,
// at the accuracy that it is made for. Files and fonts are decoded again each time.
func BenchmarkExportingJobs(b *testing.B) {
	settings := map[string]struct {
		extension string
		request   model.Request
	}{
		"gears":      {".dxf", model.Request{Tolerance: new(0.015)}},
		"jar":        {".3mf", model.Request{Cell: 0.2, Tolerance: new(0.02)}},
		"lamp":       {".stl", model.Request{}},
		"lithophane": {".stl", model.Request{Cell: 0.2}},
		"pendant":    {".3mf", model.Request{Cell: 0.08, Tolerance: new(0.005)}},
	}
	for _, example := range assets.Examples() {
		if !slices.Contains(bundled.Jobs, example.Name) {
			continue
		}
		b.Run(example.Name, func(b *testing.B) {
			s := settings[example.Name]
			format, _ := export.FormatOf(s.extension)
			var result *export.Result
			for b.Loop() {
				m := must(model.Compile(b.Context(), frontend.Source{Text: example.Text}, model.Options{}))
				result = must(must(export.Plan(b.Context(), m, export.Options{Format: format, Request: s.request})).Run(b.Context()))
			}
			if result.Warnings != nil {
				b.Error(result.Warnings)
			}
			b.ReportMetric(float64(result.Triangles), "triangles")
		})
	}
}
