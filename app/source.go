package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
)

// sourceFlags are those of every command that takes a SOURCE.
type sourceFlags struct {
	text    string
	set     []string
	backend string
	passes  string
	threads int
}

func (f *sourceFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVarP(&f.text, "expression", "e", "", "use `TEXT` as the script")
	flags.StringArrayVar(&f.set, "set", nil, "give a parameter a value, as `NAME=VALUE`; may be repeated")
	flags.StringVar(&f.backend, "backend", "auto", "what runs the model: "+strings.Join(model.Backends, ", "))
	flags.StringVar(&f.passes, "passes", "", passesUsage())
	flags.IntVar(&f.threads, "threads", 0, "use `N` threads (default: one per processor)")
}

// A job is a source, and how to compile it.
type job struct {
	source  frontend.Source
	options model.Options
	command *cobra.Command
	// warned says that the script has run, and printed has the lines that it printed before it ended or failed.
	warned  bool
	printed []string
	// output is the file that the command will write, if any.
	output string
	// device is nil unless openDevice has opened one.
	device *render.Device
}

func (f *sourceFlags) job(command *cobra.Command, args []string) (*job, error) {
	options, err := f.options(command)
	if err != nil {
		return nil, err
	}
	j := &job{options: options, command: command}
	switch hasText := command.Flags().Changed("expression"); {
	case hasText && len(args) == 0:
		j.source = frontend.Source{Name: "-e", Text: files.PlainLines(f.text)}
	case len(args) > 1 || hasText:
		return nil, usagef("give one SOURCE: a file, - for standard input, or -e TEXT; put quotes round one that has spaces")
	case len(args) == 0:
		return nil, usagef("give one SOURCE: a file, - for standard input, or -e TEXT")
	case args[0] == "-":
		j.source.Name = "stdin"
		if j.source.Text, err = files.Text(command.InOrStdin()); err != nil {
			return nil, fmt.Errorf("cannot read standard input: %w", err)
		}
	default:
		j.source, err = frontend.ReadFile(files.ExpandHome(args[0]))
	}
	return j, err
}

func (f *sourceFlags) options(command *cobra.Command) (model.Options, error) {
	o := model.Options{Set: map[string]string{}}
	if err := choose("backend", &f.backend, model.Backends...); err != nil {
		return o, err
	}
	o.Backend = f.backend
	if f.threads < 0 || f.threads > parallel.MaxThreads {
		return o, usagef("--threads must be from 1 to %d, not %d", parallel.MaxThreads, f.threads)
	}
	for _, assignment := range f.set {
		name, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return o, usagef("--set takes NAME=VALUE, not %q", assignment)
		}
		o.Set[strings.TrimSpace(name)] = value
	}
	if !command.Flags().Changed("passes") {
		return o, nil
	}
	var err error
	o.Optimizer, err = parsePasses(f.passes)
	return o, err
}

// compile is parse, and then the rest of [model.Compile].
func (j *job) compile(ctx context.Context) (*model.Model, error) {
	parsed, err := j.parse(ctx)
	if err != nil {
		return nil, err
	}
	return parsed.Compile(ctx)
}

// parse shows what the script printed, and the warnings, the first time. It fails if the script reads the output.
func (j *job) parse(ctx context.Context) (*model.Parsed, error) {
	if j.options.Backend == "gpu" && j.device == nil {
		return nil, errNotForGPU
	}
	options := j.options
	options.OnProgress = showReading(j.command)
	parsed, err := model.Parse(ctx, j.source, options)
	if j.warned {
		return parsed, err
	}
	j.warned = true
	if d, ok := errors.AsType[*frontend.Diagnostic](err); ok {
		j.printed = d.Printed
	} else if err == nil {
		j.printed = parsed.Program.Printed
	}
	for _, line := range j.printed {
		j.command.PrintErrln(line)
	}
	if err != nil {
		return nil, err
	}
	for _, warning := range parsed.Program.Warnings {
		j.command.PrintErrln(warning)
	}
	return parsed, parsed.Inputs.CheckOutputs(j.output)
}

// jobWriting is job for a command that may write a file. It refuses before any work is done.
func (f *sourceFlags) jobWriting(output string, command *cobra.Command, args []string) (*job, error) {
	j, err := f.job(command, args)
	if err != nil || output == "" {
		return j, err
	}
	j.output = output
	source := j.source.Name
	if slices.Equal(args, []string{"-"}) {
		source = os.Stdin.Name() // which leads to the file that it was redirected from
	}
	return j, cmp.Or(files.Inputs{source: files.ErrSource}.CheckOutputs(output), files.CheckWritable(output))
}
