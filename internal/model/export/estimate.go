package export

import "context"

// An Estimate is what a job would give. That of an outline is empty, since only tracing it would tell.
type Estimate struct {
	// Triangles and Bytes are rough, and Samples is exact.
	Triangles, Samples, Bytes int
	// Warning says that the tolerance would be coarser than the job's.
	Warning string
}

// Estimate takes a small share of the time of [Job.Run], and gives the same refusal of too fine a cell or tolerance.
func (j *Job) Estimate(ctx context.Context) (e Estimate, err error) {
	switch j.options.Format.Kind {
	case Mesh:
		e, err = j.estimateMeshes(ctx)
	case Field:
		var size [3]int
		size, err = gridSize(j.Sampling)
		e.Samples = size[0] * size[1] * size[2]
	}
	e.Bytes = j.options.Format.itemBytes * (e.Triangles + e.Samples)
	return e, err
}

func (j *Job) estimateMeshes(ctx context.Context) (e Estimate, err error) {
	solids, _, err := j.solids(ctx)
	reached := j.Tolerance
	for _, s := range solids {
		forecast, err := s.EstimateMesh(ctx, s.sampling)
		if err != nil {
			return Estimate{}, s.wrap(err)
		}
		e.Triangles, reached = e.Triangles+forecast.Triangles, max(reached, forecast.Tolerance)
	}
	if reached > j.Tolerance {
		e.Warning = tooDetailed(j.Tolerance, reached)
	}
	return e, err
}
