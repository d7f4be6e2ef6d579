package app

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/internal/frontend/script"
)

// photoFlags are the names of those that only a photograph takes.
var photoFlags = []string{"lighting", "background", "no-floor", "lens", "f-stop", "samples"}

func (f *renderFlags) registerPhoto(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.lightingText, "lighting", "", fmt.Sprintf("a photo's light: %s (default: the script's view, or studio)", strings.Join(studio.Names(), ", ")))
	flags.StringVar(&f.backgroundText, "background", "", "the `COLOR` of a photo's floor and background, as a name or #rrggbb (default: the lighting's)")
	flags.BoolVar(&f.Photo.NoFloor, "no-floor", false, "a photo has no floor, and so no shadow")
	flags.Float64Var(&f.Photo.Lens, "lens", 0, "a photo's focal length in `MM`, as on a 35 mm camera (default: the view's)")
	flags.Float64Var(&f.Photo.FStop, "f-stop", 0, "blur what is out of a photo's focus, as a lens at f/`N` does")
	flags.IntVar(&f.Photo.Samples, "samples", 0, "trace `N` paths for each pixel of a photo (default: as many as each part needs)")
}

func (f *renderFlags) checkPhoto(command *cobra.Command) error {
	flags := command.Flags()
	for _, name := range photoFlags {
		if flags.Changed(name) && f.Mode != "photo" {
			return usagef("--%s goes with --mode photo", name)
		}
	}
	if f.Mode != "photo" {
		return nil
	}
	if flags.Changed("lighting") {
		if err := choose("lighting", &f.lightingText, studio.Names()...); err != nil {
			return err
		}
		lighting, _ := studio.Named(f.lightingText)
		f.Photo.Lighting = &lighting
	}
	if flags.Changed("background") {
		c, ok := script.ColorNamed(f.backgroundText)
		if !ok {
			return usagef("--background takes a colour's name or #rrggbb; not %q", f.backgroundText)
		}
		f.Photo.Background = &c
	}
	if err := f.Photo.Check(f.Size); err != nil {
		return usagef("%v", err)
	}
	return nil
}
