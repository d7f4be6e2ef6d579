package app

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/render"
)

type renderFlags struct {
	source sourceFlags
	timing timingFlags
	picture.Shot
	sizeText, cameraText string
	output               string
	animate              string
	frames               int
	ortho                bool

	lightingText, backgroundText string
}

func renderCommand() *cobra.Command {
	var f renderFlags
	command := &cobra.Command{Use: "render SOURCE -o OUT.png", Short: "Draw a picture", RunE: f.run}
	f.source.register(command)
	f.timing.register(command)
	flags := command.Flags()
	flags.VarP((*pathFlag)(&f.output), "output", "o", "the `FILE` to write")
	flags.StringVar(&f.Mode, "mode", "shaded", "shaded, photo, field, tiles, mask, depth or normals")
	flags.StringVar(&f.sizeText, "size", strconv.Itoa(picture.DefaultSide), "pixels, as N or WxH")
	flags.StringVar(&f.View, "view", "", "2d or 3d (default: the model's dimension)")
	flags.Float64Var(&f.Z, "z", 0, "the height of the slice that a 2D view shows")
	flags.Var((*givenBounds)(&f.Bounds), "bounds", "x0,y0,x1,y1 or x0,y0,z0,x1,y1,z1 (default: fitted to the model)")
	flags.StringVar(&f.cameraText, "camera", "", "iso, top, bottom, front, back, left, right, or AZIMUTH,ELEVATION in degrees (default: the script's view, or iso)")
	flags.BoolVar(&f.ortho, "ortho", false, "no perspective")
	flags.BoolVar(&f.Transparent, "transparent", false, "no background")
	flags.BoolVar(&f.NoLines, "no-lines", false, "no lines on creases and outlines")
	flags.StringVar(&f.animate, "animate", "", "sweep the parameter `NAME` over its range, or turntable; to a .gif, or to numbered PNGs")
	flags.IntVar(&f.frames, "frames", picture.DefaultFrames, "the length of an animation")
	f.registerPhoto(command)
	return command
}

func (f *renderFlags) run(command *cobra.Command, args []string) error {
	if err := f.check(command); err != nil {
		return err
	}
	first := f.output
	if f.animate != "" {
		first = picture.Paths(f.output, 1)[0]
	}
	j, err := f.source.jobWriting(first, command, args)
	if err != nil {
		return err
	}
	ctx, stop := interruptible(command)
	defer stop()
	renderer, err := j.newRenderer(f.source.threads)
	if err != nil {
		return err
	}
	defer j.closeDevice()
	f.Threads = f.source.threads
	if f.animate != "" {
		return f.writeAnimation(ctx, j, renderer)
	}
	img := f.NewImage()
	s, err := f.timing.measure(ctx, j, f.source.threads, func(m *model.Model) error {
		if f.Mode == "photo" {
			bar := showProgress(command, "Exposing")
			defer bar.hide()
			f.Progress = bar.report
		}
		return f.Draw(ctx, renderer, m, img)
	})
	if err == nil && f.output != "" {
		err = files.WritePNG(ctx, f.output, img)
	}
	if err != nil {
		return err
	}
	if f.Empty {
		command.PrintErrln("zeroset: warning: the picture is empty: no point in view is inside the model")
	}
	return f.timing.report(command, s)
}

func (f *renderFlags) check(command *cobra.Command) error {
	if err := cmp.Or(f.timing.check(f.output), f.checkMode(), f.parseSize(), f.checkCamera(command), f.checkPhoto(command)); err != nil {
		return err
	}
	switch isGIF := files.HasExtension(f.output, ".gif"); {
	case !model.IsOrdinary(f.Z):
		return usagef("--z must be an ordinary number")
	case f.output != "" && !files.HasExtension(f.output, ".png") && (!isGIF || f.animate == ""):
		return usagef("the output must end in .png, or with --animate in .gif; not %q", f.output)
	case f.animate == "" && command.Flags().Changed("frames"):
		return usagef("--frames goes with --animate")
	case f.animate != "" && (f.timing.stats || f.timing.repeat != 1):
		return usagef("--repeat and --stats time one picture, so they do not go with --animate")
	case f.frames < 1 || f.frames > picture.MaxFrames:
		return usagef("--frames must be from 1 to %d, not %d", picture.MaxFrames, f.frames)
	case isGIF:
		if err := picture.CheckGIF(f.Size, f.frames); err != nil {
			return usagef("%v", err)
		}
	}
	return nil
}

func (f *renderFlags) checkMode() error {
	if err := choose("mode", &f.Mode, picture.Modes...); err != nil || f.View == "" {
		return err
	}
	if err := choose("view", &f.View, "2d", "3d"); err != nil {
		return err
	}
	if only := picture.ModeViews[f.Mode]; only != "" && only != f.View {
		return usagef("--mode %s is always a %s view, so it does not go with --view %s", f.Mode, only, f.View)
	}
	return nil
}

func (f *renderFlags) parseSize() error {
	across, down, both := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(f.sizeText), "x")
	if !both {
		down = across
	}
	var ok bool
	f.Size, ok = picture.ParseSize(across, down)
	if !ok {
		return usagef("--size takes N or WxH, %s; not %q", picture.SizeLimits, f.sizeText)
	}
	return nil
}

var cameras = map[string][]float64{
	"iso": {picture.Iso.Azimuth, picture.Iso.Elevation}, "top": {0, 90}, "bottom": {0, -90},
	"front": {0, 0}, "back": {180, 0}, "left": {-90, 0}, "right": {90, 0},
}

// checkCamera leaves to the script what no flag gives.
func (f *renderFlags) checkCamera(command *cobra.Command) error {
	if command.Flags().Changed("ortho") {
		f.Ortho = &f.ortho
	}
	if !command.Flags().Changed("camera") {
		return nil
	}
	return f.parseCamera()
}

func (f *renderFlags) parseCamera() error {
	angles, ok := cameras[strings.ToLower(f.cameraText)]
	if !ok {
		angles = parseNumbers(f.cameraText)
	}
	if len(angles) != 2 {
		return usagef("--camera takes iso, top, bottom, front, back, left, right or AZIMUTH,ELEVATION; not %q", f.cameraText)
	}
	f.Camera = &render.Camera{Azimuth: angles[0], Elevation: angles[1]}
	return nil
}
