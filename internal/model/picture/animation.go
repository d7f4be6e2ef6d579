package picture

import (
	"context"
	"fmt"
	"image"
	"image/gif"
	"io"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
)

const (
	// MaxFrames is the length of the longest animation.
	MaxFrames = 9999
	// DefaultFrames is that of the usual one.
	DefaultFrames = 36

	// A GIF is held in memory until it is whole.
	maxGIFPixels = 1 << 30
	// FrameDelay is in hundredths of a second.
	FrameDelay = 5
)

// CheckGIF refuses a GIF that is too large.
func CheckGIF(size image.Point, frames int) error {
	if size.X*size.Y > maxGIFPixels/frames {
		return fmt.Errorf("a GIF has at most %d million pixels in all; write numbered PNGs instead", maxGIFPixels/1_000_000)
	}
	return nil
}

// Turn is how many degrees a turntable has gone round by some frame. The last leads back to the first.
func Turn(frame, frames int) float64 { return 360 * float64(frame) / float64(frames) }

// Sweepable lists the parameters that have a range.
func Sweepable(m *model.Model) (names []string) {
	for _, p := range m.Params {
		if p.HasRange && !p.IsFrozen {
			names = append(names, p.Name)
		}
	}
	return names
}

// Sweep gives the model of each frame, as a parameter goes from one end of its range to the other,
// or nil if m has no such parameter. Where the script must run again, compile is given the value.
func Sweep(m *model.Model, name string, frames int, compile func(value string) (*model.Model, error)) func(frame int) (*model.Model, error) {
	i := slices.IndexFunc(m.Params, func(p frontend.Param) bool { return p.Name == name && p.HasRange })
	if i < 0 {
		return nil
	}
	p := m.Params[i]
	return func(frame int) (*model.Model, error) {
		moved := (p.Max - p.Min) * float64(frame) / float64(max(frames-1, 1))
		if p.Step > 0 {
			moved = min(math.Round(moved/p.Step)*p.Step, p.Max-p.Min)
		}
		if slid, ok := m.With(name, p.Min+moved); ok {
			return slid, nil
		}
		return compile(strconv.FormatFloat(p.Min+moved, 'g', -1, 64))
	}
}

// Paths are the files of an animation: path itself if that is a GIF, or else one for each frame.
func Paths(path string, frames int) []string {
	if files.HasExtension(path, ".gif") {
		return []string{path}
	}
	paths, extension := make([]string, frames), filepath.Ext(path)
	for i := range paths {
		paths[i] = fmt.Sprintf("%s-%04d%s", strings.TrimSuffix(path, extension), i+1, extension)
	}
	return paths
}

// A Drawer gives the picture of a frame, which it may reuse for the next, and the model that it shows.
type Drawer func(frame int) (image.Image, *model.Model, error)

// Write makes a GIF of some frames if paths are those of one, and otherwise a PNG of each. All the
// files appear, or none does. Draw is called for each frame in turn.
func Write(ctx context.Context, paths []string, frames int, draw Drawer) error {
	inputs := files.Inputs{}
	drawSparing := func(frame int) (image.Image, error) {
		img, m, err := draw(frame)
		if err != nil {
			return nil, err
		}
		// Each frame of a sweep may read other files. The first check only saves time.
		maps.Copy(inputs, m.Inputs)
		if frame == 0 || frame == frames-1 {
			err = inputs.CheckOutputs(paths...)
		}
		return img, err
	}
	var drawErr error // kept apart, since WriteAll would blame it on the file
	err := files.WriteAll(ctx, paths, func(i int, w io.Writer) error {
		var img image.Image
		if !files.HasExtension(paths[i], ".gif") {
			img, drawErr = drawSparing(i)
			if drawErr != nil {
				return drawErr
			}
			return files.EncodePNG(w, img)
		}
		var movie gif.GIF
		for frame := range frames {
			img, drawErr = drawSparing(frame)
			if drawErr != nil {
				return drawErr
			}
			movie.Image, movie.Delay = append(movie.Image, paletted(img)), append(movie.Delay, FrameDelay)
			movie.Disposal = append(movie.Disposal, gif.DisposalBackground)
		}
		return gif.EncodeAll(w, &movie)
	})
	if drawErr != nil {
		return drawErr
	}
	return err
}
