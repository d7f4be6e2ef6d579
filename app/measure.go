package app

import (
	"context"
	"encoding/json"
	"io"

	"github.com/spf13/cobra"

	"github.com/zeroset3d/zeroset/internal/model"
)

type measureFlags struct {
	source           sourceFlags
	bounds           givenBounds
	part             string
	cell, z, density float64
	asJSON           bool
}

func measureCommand() *cobra.Command {
	var f measureFlags
	command := &cobra.Command{Use: "measure SOURCE", Short: "Give the volume or area with proven bounds, and the size and weight", RunE: f.run}
	f.source.register(command)
	flags := command.Flags()
	flags.Var(&f.bounds, "bounds", "measure only within x0,y0,z0,x1,y1,z1, or x0,y0,x1,y1 for an area (default: the whole model)")
	flags.Float64Var(&f.cell, "cell", 0, "the step in `MM`; a smaller one gives tighter figures (default: the longest side over 256)")
	flags.Float64Var(&f.z, "z", 0, "give the area of the slice at this height in `MM`")
	flags.Float64Var(&f.density, "density", 0, "also give the weight, at this many `G` per cm³; PLA has about 1.24")
	flags.StringVar(&f.part, "part", "", "measure only the part of this `NAME`")
	flags.BoolVar(&f.asJSON, "json", false, "print one JSON object")
	return command
}

func (f *measureFlags) check(command *cobra.Command) error {
	if err := checkCell(command, f.cell); err != nil {
		return err
	}
	switch given := command.Flags().Changed; {
	case given("density") && (f.density <= 0 || !model.IsOrdinary(f.density)):
		return usagef("--density must be above zero, in g/cm³, not %g", f.density)
	case !model.IsOrdinary(f.z):
		return usagef("--z must be a height, not %g", f.z)
	}
	return nil
}

func (f *measureFlags) run(command *cobra.Command, args []string) error {
	if err := f.check(command); err != nil {
		return err
	}
	j, err := f.source.job(command, args)
	if err != nil {
		return err
	}
	ctx, stop := interruptible(command)
	defer stop()
	m, err := j.compile(ctx)
	if err == nil && command.Flags().Changed("part") {
		m, err = m.Part(ctx, f.part)
	}
	if err != nil {
		return advise(err, false)
	}
	result, err := f.measure(ctx, command, m)
	switch {
	case err != nil:
		return err
	case f.asJSON:
		return json.NewEncoder(command.OutOrStdout()).Encode(result)
	}
	_, err = io.WriteString(command.OutOrStdout(), result.String())
	return err
}

func (f *measureFlags) measure(ctx context.Context, command *cobra.Command, m *model.Model) (model.Figures, error) {
	request := model.Request{Cell: f.cell, Threads: f.source.threads}
	axes := 3
	if m.Dimension == 2 || command.Flags().Changed("z") || f.bounds.Axes == 2 {
		request.Slice, axes = &f.z, 2
	}
	if axes == 2 && f.density > 0 {
		return model.Figures{}, usagef("--density needs a volume, but a 2D model or a slice has only an area")
	}
	if f.bounds.Axes > 0 {
		request.Bounds = &f.bounds.Box
	}
	bar := showProgress(command, "Measuring")
	defer bar.hide()
	request.Progress = bar.report
	measured, cell, err := m.MeasureRequest(ctx, request)
	bar.hide()
	if err != nil {
		return model.Figures{}, advise(err, axes == 2)
	}
	if measured.Cut {
		command.PrintErrln("zeroset: warning: the model is cut by the bounds, and only what is within them is measured")
	}
	const loose = 0.1
	if measured.Hi-measured.Lo > loose*measured.Hi {
		command.PrintErrf("zeroset: warning: the figure is loose at a cell of %.3g mm; a smaller --cell may tighten it\n", cell)
	}
	return model.NewFigures(measured, axes, cell, f.density), nil
}
