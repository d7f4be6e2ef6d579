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
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model/export"
	"github.com/zeroset3d/zeroset/shaders"
)

func emitKinds() (names []string) {
	for _, language := range export.Languages {
		names = append(names, language.Name)
	}
	return append(names, frontend.GraphFormats()...)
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
			if frontend.GraphFormat(kind) != nil {
				return j.writeGraph(ctx, kind, output)
			}
			return j.writeCode(ctx, options, output)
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
	export.CodeOptions
	params, guard, index string
}

func (f *functionFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.Name, "name", "model", "the function's `NAME`")
	flags.BoolVar(&f.Gradient, "gradient", false, "add NAME_gradient, which also gives the derivatives")
	flags.StringVar(&f.params, "params", "baked", "baked builds the parameters' values in, and args makes them arguments")
	flags.BoolVar(&f.FastMath, "fast-math", false, "permit the dialect's fast functions")
	flags.BoolVar(&f.Kernel, "kernel", false, "add a kernel that fills a buffer from a buffer of points")
	flags.StringVar(&f.guard, "guard", export.Guards[0], "what the kernel does past the end of a buffer: "+strings.Join(export.Guards, ", "))
	flags.StringVar(&f.index, "index", export.Indices[0], "the width of the kernel's indices: "+strings.Join(export.Indices, ", "))
}

func (f *functionFlags) options(command *cobra.Command, kind string) (export.CodeOptions, error) {
	o, given := f.CodeOptions, command.Flags().Changed
	i := slices.IndexFunc(export.Languages, func(k export.Language) bool { return k.Name == kind })
	if i >= 0 {
		o.Language = export.Languages[i]
	}
	for _, flag := range []string{"name", "gradient", "params", "fast-math", "kernel", "guard", "index"} {
		switch {
		case !given(flag):
		case i < 0 || o.Language == export.Shadertoy:
			return o, usagef("--%s is for a function in %s; not for --as %s", flag, strings.Join(emitKinds()[:len(shaders.Dialects())], ", "), kind)
		case (flag == "guard" || flag == "index") && !o.Kernel:
			return o, usagef("--%s is for the kernel; add --kernel", flag)
		}
	}
	o.Name = strings.TrimSpace(o.Name)
	if o.Name == "" {
		return o, usagef("--name must not be empty")
	}
	err := cmp.Or(choose("params", &f.params, "baked", "args"), choose("guard", &f.guard, export.Guards...), choose("index", &f.index, export.Indices...))
	o.Arguments = f.params == "args"
	o.Mode, o.Index = shaders.Mode(slices.Index(export.Guards, f.guard)), shaders.IndexWidth(slices.Index(export.Indices, f.index))
	return o, err
}

func (j *job) writeGraph(ctx context.Context, format, output string) error {
	parsed, err := j.parse(ctx)
	if err != nil {
		return err
	}
	if output == "" {
		return parsed.Save(ctx, j.command.OutOrStdout(), format)
	}
	return files.WriteContext(ctx, output, func(w io.Writer) error { return parsed.Save(ctx, w, format) })
}

func (j *job) writeCode(ctx context.Context, o export.CodeOptions, output string) error {
	m, err := j.compile(ctx)
	if err != nil {
		return err
	}
	if name := j.source.Name; name != "-e" && name != "stdin" {
		o.Title = name
	}
	code, err := export.GenerateCode(ctx, m, o)
	if err != nil {
		return err
	}
	if code.Data != nil && output == "" {
		return fmt.Errorf("the model's tables are %d numbers, which is too many for constants in %s; give -o FILE, and they go in %s",
			len(code.Data), o.Language.Title, export.DataPath("FILE"))
	}
	for _, warning := range code.Warnings {
		j.command.PrintErrln("zeroset: warning:", warning)
	}
	if output == "" {
		_, err := io.WriteString(j.command.OutOrStdout(), code.Text)
		return err
	}
	err = code.Write(ctx, output)
	if err == nil && code.Data != nil {
		j.command.PrintErrf("zeroset: the model's tables are in %s, to be loaded into %s_data\n", export.DataPath(output), code.Name)
	}
	return err
}
