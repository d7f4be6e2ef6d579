// Package export turns a model into a file: a mesh, an outline or samples in one of the [Formats], or
// source code in one of the [Languages]. The commands, the window and package shape share it.
//
// [GenerateCode] makes source code. For a format there are three steps, and each stops as soon as its
// context ends. [Plan] is quick, and settles the bounds, the cell and the tolerance. [Job.Run] does the
// long work, in memory. [Result.Write] makes the file appear whole or not at all.
package export

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/format/meshio"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/contour"
)

// runShare is how much of the progress is over when writing starts.
const runShare = 0.9

// Options say what to export. What is left out gets its default.
type Options struct {
	Format Format
	// Part is the one to export alone.
	Part string
	// In Request, Slice is 0 by default if the result is a slice, Progress follows both
	// running and writing, and Coarsened is set by [Plan].
	model.Request
	// ToleranceScale multiplies the default tolerance.
	ToleranceScale float64
	// WarnEarly, if set, is told of a coarser tolerance before the long work, in place of [Result.Warnings].
	WarnEarly func(warning string)
}

// IsSlice reports whether the export of m has no height.
func (o Options) IsSlice(m *model.Model) bool {
	return o.Slice != nil || o.Format.Kind == Outline || o.Format.Kind == Field && m.Dimension == 2 && o.Bounds == nil
}

// A Job is an export that is ready to run.
type Job struct {
	// Sampling is that of all that is exported.
	render.Sampling
	options    Options
	model      *model.Model
	inputs     files.Inputs
	coarsening Coarsening
}

// Plan finds where and how finely to sample, or says why m cannot be exported.
func Plan(ctx context.Context, m *model.Model, o Options) (_ *Job, err error) {
	inputs := m.Inputs
	if o.Part != "" {
		if m, err = m.Part(ctx, o.Part); err != nil {
			return nil, err
		}
	}
	if o.Slice == nil && o.IsSlice(m) {
		o.Slice = new(float64)
	}
	o.ExactZ = o.Format.Kind == Field // a zero is as good a sample as any
	j := &Job{options: o, model: m, inputs: inputs, coarsening: Coarsening{Warn: o.WarnEarly}}
	if j.Sampling, err = m.Sampling(ctx, o.Request); err != nil {
		return nil, err
	}
	if o.Tolerance == nil {
		j.Tolerance *= cmp.Or(o.ToleranceScale, 1)
	}
	j.coarsening.Allow(o.Request, &j.Sampling)
	j.options.Coarsened = j.Coarsened // for the parts
	j.Progress = subProgress(o.Progress, 0, runShare)
	return j, nil
}

// subProgress maps the progress of one step, from 0 to 1, onto its part of the whole.
func subProgress(report func(share float64), from, to float64) func(share float64) {
	return func(share float64) {
		if report != nil {
			report(from + share*(to-from))
		}
	}
}

// A Result is an export in memory.
type Result struct {
	Triangles int
	// Tolerance is the job's, or the coarsest that a mesh was given instead.
	Tolerance float64
	// Warnings are sentences for the user.
	Warnings []string

	options Options
	inputs  files.Inputs
	objects []meshio.Mesh
	drawing *contour.Drawing
	samples samples
}

// Objects counts the meshes.
func (r *Result) Objects() int { return len(r.objects) }

// Paths counts those of an outline. It is only for a format of that kind.
func (r *Result) Paths() int { return r.drawing.Paths() }

// Samples counts the values of a field.
func (r *Result) Samples() int { return len(r.samples.values) }

// Run makes the meshes, the outlines or the samples.
func (j *Job) Run(ctx context.Context) (*Result, error) {
	r := &Result{options: j.options, inputs: j.inputs}
	var err error
	switch j.options.Format.Kind {
	case Mesh:
		err = j.makeMeshes(ctx, r)
	case Outline:
		r.drawing, r.Warnings, err = j.model.Outline(ctx, j.Sampling)
	case Field:
		r.samples, err = sample(ctx, j.model.Solid.Field, j.Sampling)
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	r.Tolerance, r.Warnings = max(j.Tolerance, j.coarsening.reached), slices.Concat(j.coarsening.Warnings, r.Warnings)
	return r, nil
}

// Write replaces the file at path, unless the model is made from it.
func (r *Result) Write(ctx context.Context, path string) error {
	if err := r.inputs.CheckOutputs(path); err != nil {
		return err
	}
	return files.WriteContext(ctx, path, func(w io.Writer) error { return r.Encode(ctx, w) })
}

// Encode writes the file's bytes.
func (r *Result) Encode(ctx context.Context, w io.Writer) error {
	format := r.options.Format
	expected := format.itemBytes * (r.Triangles + r.Samples())
	watched := &progressWriter{ctx: ctx, w: w, expected: max(expected, 1), report: subProgress(r.options.Progress, runShare, 1)}
	return cmp.Or(format.write(ctx, watched, r), ctx.Err())
}

// A progressWriter reports its progress, and fails once its context has ended.
type progressWriter struct {
	ctx               context.Context
	w                 io.Writer
	written, expected int
	report            func(share float64)
}

func (w *progressWriter) Write(b []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	w.written += len(b)
	w.report(min(float64(w.written)/float64(w.expected), 1))
	return w.w.Write(b)
}
