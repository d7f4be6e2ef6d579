package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/zeroset3d/zeroset/internal/format/meshio"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/paint"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/mesh"
)

const (
	// paintShare is how much of the work on a coloured object comes after its mesh.
	paintShare = 0.1
	// cellTolerance is about how near the surface a mesh with no tolerance is, in cells.
	cellTolerance = 0.1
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

func (j *Job) makeMeshes(ctx context.Context, r *Result) error {
	solids, warnings, err := j.solids(ctx)
	if err != nil {
		return err
	}
	r.Warnings = warnings
	var done, total float64
	for _, s := range solids {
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

// makeObject meshes a solid, and paints it if the format has colours.
func (j *Job) makeObject(ctx context.Context, s solid) (meshio.Mesh, []string, error) {
	report, coloring := s.sampling.Progress, j.options.Format.colors
	if coloring != meshio.NoColors && !s.Solid.Color.Tape().IsConstant() {
		s.sampling.Progress = subProgress(report, 0, 1-paintShare)
	}
	tolerance := cmp.Or(s.sampling.Tolerance, cellTolerance*s.sampling.Cell)
	if tell := s.sampling.Coarsened; tell != nil {
		s.sampling.Coarsened = func(coarser float64) {
			tolerance = coarser
			tell(coarser)
		}
	}
	built, warnings, err := s.Mesh(ctx, s.sampling, s.neighbours...)
	if err != nil {
		return meshio.Mesh{}, nil, err
	}
	object := meshio.Mesh{Name: s.Name, Vertices: built.Vertices, Triangles: built.Triangles}
	if coloring == meshio.NoColors {
		return object, warnings, nil
	}
	painting := paint.Options{Color: s.Solid.Color, Signs: s.Solid.Signs, Tolerance: tolerance, Coloring: coloring, Threads: s.sampling.Threads}
	if s.Solid.Material != nil && j.options.Format.keepsMaterials {
		reached, err := s.divide(ctx, &object, painting)
		if err != nil {
			return object, nil, err
		}
		if reached.Coarsened {
			warnings = append(warnings, fmt.Sprintf("the materials have too much fine detail, so they are right only to within %.2g mm", reached.Distance))
		}
	}
	reached, err := paint.Apply(ctx, &object, painting)
	if err != nil {
		return object, nil, err
	}
	if reached.Coarsened {
		warnings = append(warnings, fmt.Sprintf("the colours have too much fine detail, so they are right only to within %.2g mm and %d levels of 255",
			reached.Distance, reached.Shade))
	}
	report(1)
	return object, warnings, nil
}

// divide gives the solid's mesh its materials.
func (s solid) divide(ctx context.Context, object *meshio.Mesh, o paint.Options) (reached paint.Accuracy, err error) {
	program := s.Program()
	if o.Color, err = s.Func(paint.MaterialCode(program.Graph.Formula(program.Solid.Material[:]...))); err != nil {
		return reached, err
	}
	return paint.Divide(ctx, object, o)
}
