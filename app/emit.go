package app

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/emit"
	"github.com/zeroset3d/zeroset/shaders"
)

func emitKinds() (names []string) {
	for _, kind := range emit.Kinds {
		names = append(names, kind.Name)
	}
	return append(names, model.GraphFormats...)
}

func emitCommand() *cobra.Command {
	var source sourceFlags
	var function functionFlags
	var kind, output string
	command := &cobra.Command{
		Use:   "emit SOURCE --as KIND",
		Short: "Write the model as source code, or its graph",
		RunE: func(command *cobra.Command, args []string) error {
			if !command.Flags().Changed("as") {
				return usagef("say what to write with --as, which takes one of %s", strings.Join(emitKinds(), ", "))
			}
			if err := choose("as", &kind, emitKinds()...); err != nil {
				return err
			}
			options, err := function.options(command, kind)
			if err != nil {
				return err
			}
			j, err := source.jobWriting(output, command, args)
			if err != nil {
				return err
			}
			ctx, stop := command.Context(), func() {}
			if output != "" { // otherwise Ctrl-C must be able to end a wait for a pipe
				ctx, stop = interruptible(command)
			}
			defer stop()
			m, err := j.compile(ctx)
			if err != nil {
				return err
			}
			switch {
			case !slices.Contains(model.GraphFormats, kind):
				return j.writeCode(ctx, m, options, output)
			case output == "":
				return m.Save(ctx, command.OutOrStdout(), kind)
			}
			return files.WriteContext(ctx, output, func(w io.Writer) error { return m.Save(ctx, w, kind) })
		},
	}
	source.register(command)
	function.register(command)
	command.Flags().StringVar(&kind, "as", "", "the `KIND` of text: "+strings.Join(emitKinds(), ", "))
	command.Flags().VarP((*pathFlag)(&output), "output", "o", "the `FILE` to write (default: standard output)")
	return command
}

// functionFlags are those that only a function in a dialect takes.
type functionFlags struct {
	emit.Options
	params, guard, index string
}

func (f *functionFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.Name, "name", "model", "the function's `NAME`")
	flags.BoolVar(&f.Gradient, "gradient", false, "add NAME_gradient, which also gives the derivatives")
	flags.StringVar(&f.params, "params", "baked", "baked builds the parameters' values in, and args makes them arguments")
	flags.BoolVar(&f.FastMath, "fast-math", false, "permit the dialect's fast functions")
	flags.BoolVar(&f.Kernel, "kernel", false, "add a kernel that fills a buffer from a buffer of points")
	flags.StringVar(&f.guard, "guard", emit.Guards[0], "what the kernel does past the end of a buffer: "+strings.Join(emit.Guards, ", "))
	flags.StringVar(&f.index, "index", emit.Indices[0], "the width of the kernel's indices: "+strings.Join(emit.Indices, ", "))
}

func (f *functionFlags) options(command *cobra.Command, kind string) (emit.Options, error) {
	o, given := f.Options, command.Flags().Changed
	i := slices.IndexFunc(emit.Kinds, func(k emit.Kind) bool { return k.Name == kind })
	if i >= 0 {
		o.Kind = emit.Kinds[i]
	}
	for _, flag := range []string{"name", "gradient", "params", "fast-math", "kernel", "guard", "index"} {
		switch {
		case !given(flag):
		case i < 0 || o.Kind == emit.Shadertoy:
			return o, usagef("--%s is for a function in %s; not for --as %s", flag, strings.Join(emitKinds()[:len(shaders.Dialects())], ", "), kind)
		case (flag == "guard" || flag == "index") && !o.Kernel:
			return o, usagef("--%s is for the kernel; add --kernel", flag)
		}
	}
	if o.Name = strings.TrimSpace(o.Name); o.Name == "" {
		return o, usagef("--name must not be empty")
	}
	err := cmp.Or(choose("params", &f.params, "baked", "args"), choose("guard", &f.guard, emit.Guards...), choose("index", &f.index, emit.Indices...))
	o.Arguments = f.params == "args"
	o.Mode, o.Index = shaders.Mode(slices.Index(emit.Guards, f.guard)), shaders.IndexWidth(slices.Index(emit.Indices, f.index))
	return o, err
}

func (j *job) writeCode(ctx context.Context, m *model.Model, o emit.Options, output string) error {
	if name := j.source.Name; name != "-e" && name != "stdin" {
		o.Title = name
	}
	code, err := emit.Generate(ctx, m, o)
	if err != nil {
		return err
	}
	if code.Data != nil && output == "" {
		return fmt.Errorf("the model's tables are %d numbers, which is too many for constants in %s; give -o FILE, and they go in %s",
			len(code.Data), o.Kind.Title, emit.DataPath("FILE"))
	}
	for _, warning := range code.Warnings {
		j.command.PrintErrln("zeroset: warning:", warning)
	}
	if output == "" {
		_, err := io.WriteString(j.command.OutOrStdout(), code.Text)
		return err
	}
	if err = code.Write(ctx, output); err == nil && code.Data != nil {
		j.command.PrintErrf("zeroset: the model's tables are in %s, to be loaded into %s_data\n", emit.DataPath(output), code.Name)
	}
	return err
}
