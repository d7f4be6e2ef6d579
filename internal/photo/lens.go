package photo

import (
	"image"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/photo/rays"
	"github.com/zeroset3d/zeroset/render"
)

// A lens makes the camera's rays. It is a thin lens, or with no aperture a pinhole. A depth is along the line of sight, from the scene's centre.
type lens struct {
	// A ray's point at depth 0, and its step for a depth of 1, are each that at the picture's corner plus one for each pixel across and down.
	through, step [3]vec
	right, up     vec
	// eye is the depth of the lens, and focus that of what is sharp. Aperture is the lens's radius.
	eye, focus, aperture float64
	// pixel is the width of one at depth 0.
	pixel float64
}

func newLens(s *Scene, camera render.Camera, size image.Point, fStop float64) *lens {
	l := new(lens)
	for i, p := range [...]image.Point{{0, 0}, {1, 0}, {0, 1}} {
		through, step := camera.Ray(s.ball, size, float64(p.X), float64(p.Y))
		l.through[i], l.step[i] = s.fromModel(geom.FromArray(through)).Sub(l.through[0]), geom.FromArray(step).Sub(l.step[0])
	}
	l.pixel, l.right, l.up = l.through[1].Len(), l.through[1].Unit(), l.through[2].Unit().Scale(-1)
	if l.eye = -endless; !camera.Ortho {
		l.eye = -l.pixel / l.step[1].Len()
	}
	if fStop > 0 && !camera.Ortho {
		const widest = 0.1 // of the distance
		focalLength := FilmSide / (float64(min(size.X, size.Y)) * l.step[1].Len())
		l.focus = l.autofocus(s, size)
		l.aperture = min(focalLength/(2*fStop)/s.ball.Radius, -widest*l.eye)
	}
	return l
}

// FilmSide is the shorter side of the film that focal lengths are for, in mm.
const FilmSide = 24

// autofocus is on the nearer part of what is round the middle of the picture.
func (l *lens) autofocus(s *Scene, size image.Point) float64 {
	batch := new(rays.Batch)
	for _, share := range [...]float64{0.25, 1} {
		var from, direction [rays.Capacity]vec
		for i := range from {
			u, v := sobol(i, 0).at(0, 0)
			from[i], direction[i] = l.ray((0.5+(u-0.5)*share)*float64(size.X), (0.5+(v-0.5)*share)*float64(size.Y), 0, 0)
			batch.Add(from[i], direction[i], endless)
		}
		var depths []float64
		for i, hit := range batch.First(s.tree) {
			if hit.Triangle != rays.Miss {
				depths = append(depths, l.depth(from[i].AddScaled(direction[i], float64(hit.Distance))))
			}
		}
		if slices.Sort(depths); len(depths) > 0 {
			return depths[len(depths)/4]
		}
	}
	return 0
}

func (l *lens) depth(p vec) float64 { return p.Dot(l.up.Cross(l.right)) }

// ray starts just before the scene, where float32 is still exact enough. It may be under the floor there.
func (l *lens) ray(x, y, u, v float64) (from, direction vec) {
	const start = -1.5
	through := l.through[0].AddScaled(l.through[1], x).AddScaled(l.through[2], y)
	step := l.step[0].AddScaled(l.step[1], x).AddScaled(l.step[2], y)
	if l.aperture > 0 {
		cos, sin := circle(v)
		tilt := l.right.Scale(cos).AddScaled(l.up, sin).Scale(l.aperture * math.Sqrt(u) / (l.focus - l.eye))
		through, step = through.AddScaled(tilt, -l.focus), step.Add(tilt)
	}
	return through.AddScaled(step, greater(start, l.eye)), unit(step)
}
