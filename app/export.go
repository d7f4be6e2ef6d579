package app

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/zeroset3d/zeroset/internal/files"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/mesh"
)

type exportFlags struct {
	source          sourceFlags
	timing          timingFlags
	output          string
	bounds          givenBounds
	cell, tolerance float64
}

func exportCommand() *cobra.Command {
	var f exportFlags
	command := &cobra.Command{Use: "export SOURCE -o OUT.stl", Short: "Write a mesh for printing", RunE: f.run}
	f.source.register(command)
	f.timing.register(command)
	flags := command.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "the `FILE` to write")
	flags.Var(&f.bounds, "bounds", "x0,y0,z0,x1,y1,z1 (default: found from the model)")
	flags.Float64Var(&f.cell, "cell", 0, "the sampling step in `MM` (default: the longest side over 256)")
	flags.Float64Var(&f.tolerance, "tolerance", 0, "how far simplifying may move the surface, in `MM`; this version does not simplify")
	return command
}

func (f *exportFlags) check(command *cobra.Command) error {
	switch {
	case f.output != "" && !files.HasExtension(f.output, ".stl"):
		return usagef("this version exports .stl files, not %q", filepath.Ext(f.output))
	case command.Flags().Changed("cell") && (f.cell <= 0 || !isOrdinary(f.cell)):
		return usagef("--cell must be a length above zero, not %g", f.cell)
	case f.tolerance < 0 || !isOrdinary(f.tolerance):
		return usagef("--tolerance must be a length of zero or more, not %g", f.tolerance)
	case f.bounds.axes == 2:
		return usagef("--bounds needs six numbers for a mesh: x0,y0,z0,x1,y1,z1")
	}
	return f.timing.check(f.output)
}

func (f *exportFlags) run(command *cobra.Command, args []string) error {
	if err := f.check(command); err != nil {
		return err
	}
	j, err := f.source.jobWriting(f.output, command, args)
	if err != nil {
		return err
	}
	ctx, stop := interruptible(command)
	defer stop()
	var bounds *render.Box
	if f.bounds.axes > 0 {
		bounds = &f.bounds.box
	}
	report, hide := showProgress(command, "Exporting")
	defer hide()
	var result *mesh.Mesh
	s, err := f.timing.measure(ctx, j, f.source.threads, func(m *model.Model) (err error) {
		sampling, err := m.Sampling(ctx, model.Request{Bounds: bounds, Cell: f.cell, Threads: f.source.threads, Progress: report})
		if err == nil {
			result, _, err = m.Mesh(ctx, sampling)
		}
		return err
	})
	hide()
	if errors.Is(err, model.ErrEndless) {
		return fmt.Errorf("%w, or give --bounds x0,y0,z0,x1,y1,z1", err)
	}
	if err == nil && f.output != "" {
		err = files.Write(f.output, result.WriteSTL)
	}
	if err != nil {
		return err
	}
	if result.Capped && bounds != nil {
		command.PrintErrln("zeroset: warning: the model is cut by the bounds, and closed there with flat caps")
	}
	s.Triangles = len(result.Triangles)
	return f.timing.report(command, s)
}
