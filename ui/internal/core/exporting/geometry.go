package exporting

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
)

// A Quality is a designer's name for a tolerance.
type Quality struct {
	Name string
	// scale multiplies the default tolerance, so each quality follows the model's size as that does.
	scale float64
}

var (
	printer = Quality{"Printer", 1}
	// Custom stands for a tolerance that is typed.
	Custom = Quality{Name: "Custom"}
	// Qualities are those on offer.
	Qualities = []Quality{{"Draft", 5}, printer, {"Resin or casting", 0.25}, Custom}
)

// Geometry is the choices for a mesh, an outline or a field's samples. Lengths are as they were typed.
type Geometry struct {
	Format  export.Format
	Part    string
	Quality Quality
	// Tolerance counts for a custom quality, and Z for an outline.
	Tolerance, Z string
	// Cell counts for a field, which has no tolerance. It is blank for the default.
	Cell string
}

// Suited is what to offer for a 2D or a 3D model, if c was chosen last or is empty.
func (c Geometry) Suited(flat bool) Geometry {
	if c.Format.Extension == "" {
		c = Geometry{Format: export.DefaultFormat(export.Mesh), Quality: printer, Z: "0"}
	}
	if flat && c.Format.Kind == export.Mesh {
		c.Format = export.DefaultFormat(export.Outline)
	}
	c.Part = "" // it may be gone
	return c
}

func parseLength(text string) (length float64, ok bool) {
	length, err := syntax.ParseNumber(strings.TrimSuffix(strings.TrimSpace(text), "mm"), 64)
	return length, err == nil && math.Abs(length) <= math.MaxFloat32
}

// options reads what was typed. With an error, they have the defaults in its place.
func (c Geometry) options(threads int) (export.Options, error) {
	o := export.Options{Format: c.Format, Part: c.Part, ToleranceScale: c.Quality.scale, Request: model.Request{Threads: threads}}
	if c.Format.Kind == export.Outline {
		z, ok := parseLength(c.Z)
		if !ok {
			return o, fmt.Errorf("the slice's z must be a number, such as 0 or -2.5; not %.20q", c.Z)
		}
		o.Slice = &z
	}
	switch {
	case c.Format.Kind == export.Field && strings.TrimSpace(c.Cell) != "":
		cell, ok := parseLength(c.Cell)
		if !ok || cell <= 0 {
			return o, fmt.Errorf("the cell must be a length above zero, such as 0.2; not %.20q", c.Cell)
		}
		o.Cell = cell
	case c.Format.Kind != export.Field && c.Quality == Custom:
		tolerance, ok := parseLength(c.Tolerance)
		if !ok || tolerance <= 0 {
			return o, fmt.Errorf("the tolerance must be a length above zero, such as 0.02; not %.20q", c.Tolerance)
		}
		o.Tolerance = &tolerance
	}
	return o, nil
}

// A Forecast is what an export would give, in words for the user.
type Forecast struct {
	Parts []string
	// Cell and Tolerance are those asked for, in millimetres.
	Cell, Tolerance        string
	Size, Content, Warning string
}

// Forecast gives what it could find out even if there is a reason not to export.
func (c Geometry) Forecast(ctx context.Context, live *model.Compilation, threads int) (f Forecast, err error) {
	m, err := live.Model(ctx)
	if err != nil {
		return f, err
	}
	f.Parts, err = m.PartNames(ctx)
	if err != nil {
		return f, err
	}
	o, mistyped := c.options(threads)
	j, err := export.Plan(ctx, m, o)
	if err != nil {
		return f, cmp.Or(mistyped, err)
	}
	size := j.Bounds.Size()
	f.Size = rounded(size[0], 3) + " × " + rounded(size[1], 3)
	if size[2] > 0 {
		f.Size += " × " + rounded(size[2], 3)
	}
	f.Size, f.Cell, f.Tolerance = f.Size+" mm", rounded(j.Cell, 3), rounded(j.Tolerance, 3)
	if mistyped != nil {
		return f, mistyped
	}
	e, err := j.Estimate(ctx)
	switch o.Format.Kind {
	case export.Mesh:
		roughly, _ := strconv.ParseFloat(rounded(float64(e.Triangles), 2), 64)
		f.Content = "About " + counted(int(roughly), "triangle") + ", " + fileSize(e.Bytes)
	case export.Outline:
		f.Content = "Lines and arcs, within " + f.Tolerance + " mm"
	case export.Field:
		f.Content = counted(e.Samples, "sample") + ", " + fileSize(e.Bytes)
	}
	f.Warning = e.Warning
	return f, err
}

// Work is all the steps of the export, or else what is wrong with the choices.
func (c Geometry) Work(live *model.Compilation, path string, threads int) (Work, error) {
	o, err := c.options(threads)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, progress func(float64)) (Report, error) {
		m, err := live.Model(ctx)
		if err != nil {
			return Report{}, err
		}
		o.Progress = progress
		j, err := export.Plan(ctx, m, o)
		if err != nil {
			return Report{}, err
		}
		r, err := j.Run(ctx)
		if err != nil {
			return Report{}, err
		}
		return Report{summary(r, o.Format.Kind), r.Warnings}, r.Write(ctx, path)
	}, nil
}

func summary(r *export.Result, kind export.Kind) string {
	switch {
	case kind == export.Outline:
		return counted(r.Paths(), "path")
	case kind == export.Field:
		return counted(r.Samples(), "sample")
	case r.Objects() > 1:
		return counted(r.Objects(), "part") + ", " + counted(r.Triangles, "triangle")
	}
	return counted(r.Triangles, "triangle")
}

// rounded keeps so many significant digits, and has no exponent.
func rounded(v float64, digits int) string {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// fileSize is vague about a small file, much of which is the header that an estimate leaves out.
func fileSize(bytes int) string {
	size := float64(bytes)
	switch {
	case size < 5e3:
		return "under 10 kB"
	case size < 995e3:
		return rounded(size/1e3, 2) + " kB"
	case size < 995e6:
		return rounded(size/1e6, 2) + " MB"
	}
	return rounded(size/1e9, 2) + " GB"
}

func counted(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return message.NewPrinter(language.English).Sprintf("%d %s", n, thing)
}
