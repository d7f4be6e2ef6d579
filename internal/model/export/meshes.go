package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/zeroset3d/zeroset/internal/format/meshio"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/mesh"
)

const (
	// mostWrong is the share of a surface whose colour simplifying may get wrong.
	mostWrong = 0.005
	// paintShare is how much of the work on a coloured object comes after its mesh.
	paintShare = 0.1
)

// A solid is what becomes one object of the file.
type solid struct {
	model.Part
	sampling render.Sampling
	// neighbours are the other objects of the file.
	neighbours []*model.Model
}

// about starts a message with the solid's name, if it has one.
func (s solid) about(message string) string {
	if s.Name == "" {
		return message
	}
	return fmt.Sprintf("part %q: %s", s.Name, message)
}

// wrap does the same for an error.
func (s solid) wrap(err error) error { return fmt.Errorf("%s%w", s.about(""), err) }

// solids leaves out the parts that have no bounds since they are empty, with a warning each.
func (j *Job) solids(ctx context.Context) (solids []solid, warnings []string, err error) {
	var parts []model.Part
	if j.options.Format.keepsParts {
		if parts, err = j.model.Parts(ctx); err != nil {
			return nil, nil, err
		}
	}
	if parts == nil {
		return []solid{{Part: model.Part{Name: j.options.Part, Model: j.model}, sampling: j.Sampling}}, nil, nil
	}
	request := j.options.Request
	request.Cell, request.Tolerance = j.Cell, &j.Tolerance
	for _, part := range parts {
		s := solid{Part: part}
		s.sampling, err = part.Sampling(ctx, request)
		if err == nil {
			solids = append(solids, s)
			continue
		}
		extent, _ := part.Extent(ctx, nil, render.Thorough) // err is the better reason
		if !extent.Empty || ctx.Err() != nil {
			return nil, nil, s.wrap(err)
		}
		warnings = append(warnings, s.about("it is empty, and is left out"))
	}
	return solids, warnings, nil
}

// weight estimates the work, for the progress bar, by the area of the bounding box.
func (s solid) weight() float64 {
	size := s.sampling.Bounds.Size()
	return size[0]*size[1] + size[1]*size[2] + size[2]*size[0]
}

// checkCell refuses a large part before the work on those that come first.
func (s solid) checkCell(ctx context.Context) error {
	size, cell := s.sampling.Bounds.Size(), s.sampling.Cell
	if s.Name == "" || size[0]*size[1]*size[2] < mesh.MaxTriangles/2*cell*cell*cell {
		return nil
	}
	s.sampling.Tolerance = 0 // which makes the estimate quick
	_, err := s.EstimateMesh(ctx, s.sampling)
	return err
}

func (j *Job) makeMeshes(ctx context.Context, r *Result) error {
	solids, warnings, err := j.solids(ctx)
	if err != nil {
		return err
	}
	r.Warnings = warnings
	var done, total float64
	for _, s := range solids {
		if err := s.checkCell(ctx); err != nil {
			return s.wrap(err)
		}
		total += s.weight()
	}
	var empty error
	for _, s := range solids {
		for _, other := range solids {
			if other.Model != s.Model {
				s.neighbours = append(s.neighbours, other.Model)
			}
		}
		s.sampling.Progress = subProgress(j.Progress, done/total, (done+s.weight())/total)
		done += s.weight()
		object, warnings, err := j.makeObject(ctx, s)
		switch {
		case errors.Is(err, mesh.ErrEmpty):
			empty, warnings = err, []string{fmt.Sprintf("it is left out: %v", err)}
		case err != nil:
			return s.wrap(err)
		default:
			r.objects, r.Triangles = append(r.objects, object), r.Triangles+len(object.Triangles)
		}
		for _, warning := range warnings {
			r.Warnings = append(r.Warnings, s.about(warning))
		}
	}
	if r.objects == nil {
		return cmp.Or(empty, fmt.Errorf("%w: no point is inside any of its parts", model.ErrEmpty))
	}
	return nil
}

// makeObject gives up simplifying where that would lose colours, unless it was asked for.
func (j *Job) makeObject(ctx context.Context, s solid) (meshio.Mesh, []string, error) {
	report, share := s.sampling.Progress, 1.0
	if j.options.Format.colors != meshio.NoColors && !s.Solid.Color.Tape().IsConstant() {
		share -= paintShare
	}
	s.sampling.Progress = subProgress(report, 0, share)
	object, warnings, wrong, err := j.meshAndPaint(ctx, s)
	if err != nil || wrong.share <= mostWrong && !wrong.losesMark || s.sampling.Tolerance == 0 {
		return object, warnings, err
	}
	if j.options.Tolerance == nil {
		s.sampling.Tolerance, s.sampling.Progress = 0, subProgress(report, share, 1)
		// If that is more than a mesh may hold, the simplified one will have to do.
		if fine, warnings, _, err := j.meshAndPaint(ctx, s); err == nil {
			return fine, append(warnings, "the mesh is not simplified, since its colours need small triangles; for a smaller file, make each colour a part"), nil
		}
	}
	return object, append(warnings, fmt.Sprintf("the colours are blurred on %.2g%% of the surface, where the triangles are too large to show them", 100*wrong.share)), ctx.Err()
}

func (j *Job) meshAndPaint(ctx context.Context, s solid) (object meshio.Mesh, warnings []string, wrong colorError, err error) {
	built, warnings, err := s.Mesh(ctx, s.sampling, s.neighbours...)
	if err != nil {
		return object, nil, wrong, err
	}
	object = meshio.Mesh{Name: s.Name, Vertices: built.Vertices, Triangles: built.Triangles}
	if how := j.options.Format.colors; how != meshio.NoColors {
		wrong, err = painter{&object, s.sampling, s.Solid.Color}.paint(ctx, how)
	}
	return object, warnings, wrong, err
}
