package app

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// A Start is what the command line asks of the window.
type Start struct {
	// Path is the file to open. If it is "", Text is that of a new document.
	Path, Text string
	// The rest are the flags that every command takes.
	Backend   string
	Set       map[string]string
	Optimizer *opt.Optimizer
	Threads   int
}

// A Window stays open until the user closes it. It returns false at once if there is no display.
type Window func(Start) (shown bool, err error)

func openCommand(window Window) *cobra.Command {
	var source sourceFlags
	command := &cobra.Command{
		Use:   "zeroset [FILE]",
		Short: "Type a shape, see it, export it",
		Long: "Zeroset draws shapes that are typed as maths or as short scripts. With no command, it opens the window.\n" +
			"SOURCE is a " + sourceExtensions() + " file, - for a script on standard input, or -e TEXT.",
		Version:                    bundled.Version,
		SuggestionsMinimumDistance: 2,
		Args:                       checkNotACommand,
		RunE: func(command *cobra.Command, args []string) error {
			j := &job{command: command, source: frontend.Source{Name: "example", Text: bundled.Welcome()}}
			var err error
			if len(args) > 0 || command.Flags().Changed("expression") {
				j, err = source.job(command, args)
			} else {
				j.options, err = source.options(command)
			}
			if err != nil {
				return err
			}
			path := ""
			if len(args) > 0 && args[0] != "-" {
				path = j.source.Name
			}
			if window == nil {
				return drawInstead(j, path, source.threads, "this build has no window, so there is no display")
			}
			if err := j.openDevice(); err != nil { // only to fail early: the window opens its own
				return err
			}
			j.closeDevice()
			o := j.options
			shown, err := window(Start{Path: path, Text: j.source.Text, Backend: o.Backend, Set: o.Set, Optimizer: o.Optimizer, Threads: source.threads})
			if shown || err != nil {
				return err
			}
			return drawInstead(j, path, source.threads, "there is no display")
		},
	}
	source.register(command)
	return command
}

func sourceExtensions() string {
	all := frontend.Extensions()
	return strings.Join(all[:len(all)-1], ", ") + " or " + all[len(all)-1]
}

// checkNotACommand tells a mistyped command from a file's name.
func checkNotACommand(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, err := os.Stat(args[0]); err == nil || filepath.Ext(args[0]) != "" || args[0] == "-" {
		return nil
	}
	if near := command.SuggestionsFor(args[0]); len(near) > 0 {
		return fmt.Errorf("%q is no command or file; did you mean %q?", args[0], near[0])
	}
	return fmt.Errorf("%q is no command or file", args[0])
}

// drawInstead writes the picture that the window would show.
func drawInstead(j *job, path string, threads int, reason string) error {
	j.command.PrintErrf("zeroset: %s; writing a PNG instead\n", reason)
	ctx, stop := interruptible(j.command)
	defer stop()
	renderer, err := j.newRenderer(threads)
	if err != nil {
		return err
	}
	defer j.closeDevice()
	m, err := j.compile(ctx)
	if err != nil {
		return err
	}
	p := picture.Shot{Mode: "shaded", Size: image.Pt(picture.DefaultSide, picture.DefaultSide)}
	img := p.NewImage()
	if err := p.Draw(ctx, renderer, m, img); err != nil {
		return err
	}
	stem := "zeroset"
	if path != "" {
		stem = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	name := stem + ".png"
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); errors.Is(err, fs.ErrNotExist) {
			break
		} else if err != nil {
			return err
		}
		name = fmt.Sprintf("%s-%d.png", stem, n)
	}
	if err := files.WritePNG(ctx, name, img); err != nil {
		return err
	}
	_, err = fmt.Fprintln(j.command.OutOrStdout(), name)
	return err
}
