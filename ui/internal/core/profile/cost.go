package profile

import (
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/zeroset3d/zeroset/internal/model/meter"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

// A Cost is a line's share of the work on the model in one frame.
type Cost struct {
	Place
	Share float64
}

// Costs draws a scene of the profile's model once more, on one thread and through a meter. The
// costliest line comes first, and those that cost nothing are left out.
func (s *Profile) Costs(ctx context.Context, scene preview.Scene) ([]Cost, error) {
	tally := meter.New(s.model.Solid.Field)
	metered, err := s.model.Rebuilt(ctx, s.program, tally.Compile)
	if err == nil {
		scene, err = scene.Untinted().Showing(ctx, metered)
	}
	if err != nil {
		return nil, err
	}
	drawing, stop := context.WithCancel(ctx)
	defer stop()
	tally.Start()
	// The passes after the first only smooth the picture.
	err = scene.Draw(drawing, render.New(1), render.Style{OnFirstPass: stop}, image.NewRGBA(image.Rectangle{Max: scene.Size()}))
	if err != nil && drawing.Err() == nil {
		return nil, err
	}
	return s.text.costs(ctx, tally.Accounts())
}

// costs splits the work of a node evenly between the lines that need it.
func (t *lineIndex) costs(ctx context.Context, accounts []meter.Account) ([]Cost, error) {
	work, total := make([]float64, len(t.starts)), 0.0
	for _, a := range accounts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if a.Work == 0 {
			continue
		}
		var lines []int
		for _, span := range a.Graph.Spans(a.ID) {
			lines = append(lines, t.lineOf(span))
		}
		lines = slices.Compact(lines)
		for _, line := range lines {
			work[line] += a.Work / float64(len(lines))
			total += a.Work / float64(len(lines))
		}
	}
	var costs []Cost
	for line, w := range work {
		if w > 0 {
			costs = append(costs, Cost{t.wholeLine(line), w / total})
		}
	}
	slices.SortStableFunc(costs, func(a, b Cost) int { return cmp.Compare(b.Share, a.Share) })
	return costs, ctx.Err()
}
