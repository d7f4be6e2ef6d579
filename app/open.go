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

	"github.com/zeroset3d/zeroset/assets"
	"github.com/zeroset3d/zeroset/internal/document"
	"github.com/zeroset3d/zeroset/internal/files"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm/lang"
)

// A Window shows a document until the user closes it. It returns false at once if
// there is no display.
type Window func(doc *document.Document, options model.Options, threads int) bool

func openCommand(window Window) *cobra.Command {
	var source sourceFlags
	command := &cobra.Command{
		Use:   "zeroset [FILE]",
		Short: "Type a shape, see it, export it",
		Long: "Zeroset draws shapes that are typed as maths or as short scripts. With no command, it opens the window.\n" +
			"SOURCE is a .zs, .rhai or .vm file, - for a script on standard input, or -e TEXT.",
		SuggestionsMinimumDistance: 2,
		Args:                       checkNotACommand,
		RunE: func(command *cobra.Command, args []string) error {
			j := &job{command: command, source: lang.Source{Name: "example", Text: assets.Welcome()}}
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
				path = args[0]
			}
			if window == nil {
				return drawInstead(j, path, source.threads, "this build has no window, so there is no display")
			}
			doc := document.New("", j.source.Text)
			if path != "" { // the document needs the file's encoding too
				if doc, err = document.Open(path); err != nil {
					return err
				}
			}
			if !window(doc, j.options, source.threads) {
				return drawInstead(j, path, source.threads, "there is no display")
			}
			return nil
		},
	}
	source.register(command)
	return command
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
	m, err := j.compile(ctx)
	if err != nil {
		return err
	}
	p := shot{mode: "shaded", size: image.Pt(defaultSize, defaultSize), camera: iso}
	img := p.newImage()
	if err := p.draw(ctx, render.New(threads), m, img); err != nil {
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
	if err := files.WritePNG(name, img); err != nil {
		return err
	}
	_, err = fmt.Fprintln(j.command.OutOrStdout(), name)
	return err
}
