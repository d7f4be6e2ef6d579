package export

import (
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
)

// planParts gives the job for a 3MF of two small parts, 100 mm from end to end, and those parts.
func planParts(t *testing.T, o Options) (*Job, []solid) {
	t.Helper()
	const script = `box(2, 2, 2).part("a"); box(2, 2, 2).move(x: 98).part("b")`
	m, err := model.Compile(t.Context(), frontend.Source{Name: "test.zs", Text: script}, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	o.Format, _ = FormatOf(".3mf")
	j, err := Plan(t.Context(), m, o)
	if err != nil {
		t.Fatal(err)
	}
	solids, _, err := j.solids(t.Context())
	if err != nil || len(solids) != 2 {
		t.Fatalf("got %d parts; error %v", len(solids), err)
	}
	return j, solids
}

func TestAGivenCellOrToleranceIsNeverCoarsened(t *testing.T) {
	for _, r := range []model.Request{{Cell: 1}, {Tolerance: new(0.02)}, {Tolerance: new(0.0)}} {
		if j, solids := planParts(t, Options{Request: r}); j.Coarsened != nil || solids[0].sampling.Coarsened != nil {
			t.Errorf("%+v may be coarsened", r)
		}
	}
}

func TestACoarserToleranceIsReported(t *testing.T) {
	want := []string{
		"the tolerance is 0.3 mm, since 0.005 mm would need too many triangles",
		"the tolerance is 0.123 mm, since 0.005 mm would need too many triangles",
	}
	var early []string
	for _, warnEarly := range []func(string){nil, func(warning string) { early = append(early, warning) }} {
		j, solids := planParts(t, Options{ToleranceScale: 0.25, WarnEarly: warnEarly})
		solids[0].sampling.Coarsened(0.3) // as the mesher would
		solids[1].sampling.Coarsened(0.12345)
		r, err := j.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if r.Tolerance != 0.3 || !slices.Equal(slices.Concat(early, r.Warnings), want) || warnEarly != nil && len(r.Warnings) > 0 {
			t.Errorf("got %g, with %q early and %q late", r.Tolerance, early, r.Warnings)
		}
	}
}
