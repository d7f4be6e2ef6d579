package pathsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A shade is what a pixel of a raster knows of the points in it.
type shade uint8

const (
	outside shade = iota
	inside
	mixed // the boundary may pass through it
)

// sign is -1 for inside, and otherwise 1.
func (s shade) sign() float32 { return math.Float32frombits(math.Float32bits(1) | uint32(s)<<31) }

func shadeOf(isInside bool) shade {
	if isInside {
		return inside
	}
	return outside
}

// A raster is a conservative picture of a figure, from which most points get their sign.
type raster struct {
	tiling
	pixels []shade
}

// rasterSlack is how near to a chord, in pixels, a pixel is mixed. Half is for the arc, and half for rounding.
const rasterSlack = 1.0 / 16

// rasterize fills the rows by the even-odd rule, from chords of the arcs.
func (f *figure) rasterize() *raster {
	r := &raster{tiling: newTiling(f.bounds, float64(f.resolution(128, 2048))/f.size())}
	r.pixels = make([]shade, r.cols*r.rows)
	origin, perStep := f.origin.Sub(r.corner).Scale(r.scale), f.unit*r.scale
	for i := range f.arcs {
		c := &f.arcs[i]
		from, n := origin.Add(c.a.Scale(perStep)), int(math.Sqrt(4*c.rise*perStep/rasterSlack))+1
		for k := 1; k <= n; k++ {
			to := origin.Add(c.share(k, n).Scale(perStep))
			r.addChord(from, to)
			from = to
		}
	}
	for row := range r.rows {
		fillRow(r.pixels[row*r.cols:][:r.cols])
	}
	return r
}

// fillRow turns the flips in a row into shades. The long stretches between chords go eight pixels at a time.
func fillRow(pixels []shade) {
	type run = [8]shade
	runs, parity := [...]run{inside: {inside, inside, inside, inside, inside, inside, inside, inside}}, outside
	for col := 0; col < len(pixels); {
		if rest := pixels[col:]; len(rest) >= len(run{}) && run(rest) == (run{}) {
			*(*run)(rest) = runs[parity]
			col += len(run{})
			continue
		}
		parity ^= pixels[col] & inside
		pixels[col] = min(parity|pixels[col]&mixed, mixed)
		col++
	}
}

// addChord marks the pixels near a chord as mixed. It flips the low bit of each in which the chord crosses the middle of a row.
func (r *raster) addChord(a, b geom.Vec2) {
	if a.Y > b.Y {
		a, b = b, a
	}
	xAt := func(y float64) float64 { return a.X + (b.X-a.X)*((y-a.Y)/(b.Y-a.Y)) }
	for row := max(int(a.Y-rasterSlack), 0); row <= min(int(b.Y+rasterSlack), r.rows-1); row++ {
		pixels, y := r.pixels[row*r.cols:][:r.cols], float64(row)
		from, to := a.X, b.X
		if y-rasterSlack > a.Y {
			from = xAt(y - rasterSlack)
		}
		if y+1+rasterSlack < b.Y {
			to = xAt(y + 1 + rasterSlack)
		}
		for col := max(int(min(from, to)-rasterSlack), 0); col <= min(int(max(from, to)+rasterSlack), r.cols-1); col++ {
			pixels[col] |= mixed
		}
		if a.Y <= y+0.5 && y+0.5 < b.Y {
			pixels[min(max(int(xAt(y+0.5)), 0), r.cols-1)] ^= inside
		}
	}
}
