package app

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
)

type exportFlags struct {
	source             sourceFlags
	timing             timingFlags
	output, part       string
	bounds             givenBounds
	cell, tolerance, z float64
}

func exportCommand() *cobra.Command {
	var f exportFlags
	command := &cobra.Command{Use: "export SOURCE -o OUT.stl", Short: "Write a mesh, an outline or the field's values", RunE: f.run}
	command.Long = command.Short + ". The extension picks the format:\n"
	for _, format := range export.Formats {
		command.Long += fmt.Sprintf("\n  %s  %s", format.Extension, format.Purpose)
	}
	f.source.register(command)
	f.timing.register(command)
	flags := command.Flags()
	flags.VarP((*pathFlag)(&f.output), "output", "o", "the `FILE` to write")
	flags.Var(&f.bounds, "bounds", "x0,y0,z0,x1,y1,z1, or x0,y0,x1,y1 for a slice (default: found from the model)")
	flags.Float64Var(&f.cell, "cell", 0, "the largest step between samples, in `MM`, except where the field is shown to hide nothing (default: the longest side over 256)")
	flags.Float64Var(&f.tolerance, "tolerance", 0, "how far the result may be from the model, both ways, in `MM`; 0 turns simplifying off "+
		"(default: 0.02, kept between a 25,000th and a 2,500th of the longest side; with --cell, a tenth of that)")
	flags.StringVar(&f.part, "part", "", "write only the part with this `NAME`")
	flags.Float64Var(&f.z, "z", 0, "the height of the slice, for "+export.SliceExtensions())
	return command
}

// format is STL if only the times are wanted.
func (f *exportFlags) format() (export.Format, error) {
	if f.output == "" {
		return export.DefaultFormat(export.Mesh), nil
	}
	if format, ok := export.FormatOf(f.output); ok {
		return format, nil
	}
	return export.Format{}, usagef("the output must end in one of %s; not %q", export.Extensions(), filepath.Base(f.output))
}

func (f *exportFlags) check(command *cobra.Command, format export.Format) error {
	if err := checkCell(command, f.cell); err != nil {
		return err
	}
	switch given := command.Flags().Changed; {
	case f.tolerance < 0 || !model.IsOrdinary(f.tolerance):
		return usagef("--tolerance must be a length of zero or more, not %g", f.tolerance)
	case !model.IsOrdinary(f.z):
		return usagef("--z must be an ordinary number")
	case given("part") && strings.TrimSpace(f.part) == "":
		return usagef("--part needs the name of a part")
	case format.Kind == export.Mesh && f.bounds.Axes == 2:
		return usagef("--bounds needs six numbers for a mesh: x0,y0,z0,x1,y1,z1")
	case format.Kind == export.Mesh && given("z"):
		return usagef("--z picks a slice, so it goes with %s, and not with %s", export.SliceExtensions(), format.Extension)
	}
	return f.timing.check(f.output)
}

func (f *exportFlags) options(command *cobra.Command) (o export.Options, err error) {
	if o.Format, err = f.format(); err != nil {
		return o, err
	}
	o.Part, o.Cell, o.Threads = strings.TrimSpace(f.part), f.cell, f.source.threads
	if f.bounds.Axes > 0 {
		o.Bounds = &f.bounds.Box
	}
	if command.Flags().Changed("z") || f.bounds.Axes == 2 {
		o.Slice = &f.z
	}
	if command.Flags().Changed("tolerance") {
		o.Tolerance = &f.tolerance
	}
	return o, f.check(command, o.Format)
}

func (f *exportFlags) run(command *cobra.Command, args []string) error {
	options, err := f.options(command)
	if err != nil {
		return err
	}
	j, err := f.source.jobWriting(f.output, command, args)
	if err != nil {
		return err
	}
	ctx, stop := interruptible(command)
	defer stop()
	s, messages, err := f.export(ctx, j, options)
	if err != nil {
		return err
	}
	for _, message := range messages {
		command.PrintErrln("zeroset:", message)
	}
	return f.timing.report(command, s)
}

// export gives the messages that can wait until the progress bar has gone.
func (f *exportFlags) export(ctx context.Context, j *job, options export.Options) (s stats, messages []string, err error) {
	bar := showProgress(j.command, "Exporting")
	defer bar.hide()
	options.Progress, options.WarnEarly = bar.report, warnOfTolerance(bar)
	var plan *export.Job
	var result *export.Result
	s, err = f.timing.measure(ctx, j, f.source.threads, func(m *model.Model) (err error) {
		result = nil // so that a repeat does not hold two
		plan, err = export.Plan(ctx, m, options)
		if err == nil {
			result, err = plan.Run(ctx)
		}
		return advise(err, options.IsSlice(m))
	})
	if err == nil && f.output != "" {
		err = result.Write(ctx, f.output)
	}
	if err != nil {
		return s, nil, err
	}
	for _, warning := range result.Warnings {
		messages = append(messages, "warning: "+warning)
	}
	if options.Format.Kind == export.Field && options.Bounds == nil {
		lo, hi := plan.Bounds.Lo, plan.Bounds.Hi // the file has no place for them
		messages = append(messages, fmt.Sprintf("the grid spans x from %v to %v, y from %v to %v, and z from %v to %v", lo[0], hi[0], lo[1], hi[1], lo[2], hi[2]))
	}
	s.Triangles = &result.Triangles
	if options.Format.Kind != export.Field {
		s.Tolerance = &result.Tolerance
	}
	return s, messages, nil
}

// warnOfTolerance prints each warning once, however many parts and repeats it is true of.
func warnOfTolerance(bar *progressBar) func(warning string) {
	printed := map[string]bool{}
	return func(warning string) {
		if !printed[warning] {
			printed[warning] = true
			bar.printLine("zeroset: warning: " + warning + "; --tolerance overrides this")
		}
	}
}

// advise adds to an error the flag that would mend it, or marks it as a wrong command line.
func advise(err error, isSlice bool) error {
	switch {
	case errors.Is(err, model.ErrNoPart):
		return usageError{err}
	case errors.Is(err, model.ErrEndless) && isSlice:
		return fmt.Errorf("%w, or give --bounds x0,y0,x1,y1", err)
	case errors.Is(err, model.ErrEndless):
		return fmt.Errorf("%w, or give --bounds x0,y0,z0,x1,y1,z1", err)
	}
	return err
}
