package export

import "context"

// Estimate gives about how many triangles a mesh will have, or how many samples a field
// will, or the reason why the cell is too small. For an outline it gives 0.
func (j *Job) Estimate(ctx context.Context) (int, error) {
	switch j.options.Format.Kind {
	case Mesh:
		return j.estimateMeshes(ctx)
	case Field:
		size, err := gridSize(j.Sampling)
		return size[0] * size[1] * size[2], err
	}
	return 0, nil
}

func (j *Job) estimateMeshes(ctx context.Context) (triangles int, err error) {
	solids, _, err := j.solids(ctx)
	for _, s := range solids {
		forecast, err := s.EstimateMesh(ctx, s.sampling)
		if err != nil {
			return 0, s.wrap(err)
		}
		triangles += forecast.Triangles
	}
	return triangles, err
}
