package bounds

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/vm"
)

// A plane is first sampled at firstPoints each way, and the best few are followed.
const firstPoints, followed = 32, 3

// A probe feels for the top of a shape, as seen through one face of a box that holds it.
type probe struct {
	face
	box  Box
	e    *vm.Evaluator
	tape *vm.Tape
	// work is the search's, in which a point costs far less than a box.
	work *int

	points vm.Points
	values [1]vm.Values
}

type sample struct {
	at    [3]float64
	value float32
}

// raised is a point, moved to a height.
func (p *probe) raised(at [3]float64, height float64) [3]float64 {
	if at[p.axis] = height; !p.upper {
		at[p.axis] = -height
	}
	return at
}

// evaluate fills in the values, with NaN as infinity.
func (p *probe) evaluate(samples []sample) {
	*p.work += len(samples) * (1 + PassCost(p.tape)/128)
	for batch := range slices.Chunk(samples, vm.BatchSize) {
		for i, s := range batch {
			p.points.Set(i, float32(s.at[0]), float32(s.at[1]), float32(s.at[2]))
		}
		p.e.Batch(p.tape, &p.points, len(batch), p.values[:])
		for i := range batch {
			if batch[i].value = p.values[0].V[i]; math.IsNaN(float64(batch[i].value)) {
				batch[i].value = float32(math.Inf(1))
			}
		}
	}
}

// square samples n points each way round a centre, parallel to the face, over a share of the box.
func (p *probe) square(center [3]float64, share float64, n int) []sample {
	samples, size := []sample{{at: center}}, p.box.Size()
	for axis, side := range size {
		if axis == p.axis || side == 0 {
			continue
		}
		row := samples
		samples = make([]sample, 0, n*len(row))
		for i := range n {
			for _, s := range row {
				s.at[axis] += side * share * (float64(i)/float64(n-1) - 0.5)
				samples = append(samples, s)
			}
		}
	}
	p.evaluate(samples)
	return samples
}

func byValue(a, b sample) int { return cmp.Compare(a.value, b.value) }

// starts are the places on the face that the field says are nearest to the shape, and are well apart.
func (p *probe) starts() (starts [][3]float64) {
	samples, size := p.square(p.raised(p.box.Center(), p.height(p.box)), 1, firstPoints), p.box.Size()
	for len(starts) < followed && len(samples) > 0 {
		best := slices.MinFunc(samples, byValue).at
		starts = append(starts, best)
		samples = slices.DeleteFunc(samples, func(s sample) bool {
			near := func(axis int) bool { return math.Abs(s.at[axis]-best[axis]) <= size[axis]/8 }
			return near(0) && near(1) && near(2)
		})
	}
	return starts
}

// follow goes in turn to the lowest value nearby in a plane, and to the surface above or below
// that. It gives the height at which that stops rising, or minus infinity if it never does.
func (p *probe) follow(at [3]float64) float64 {
	const mostRounds, zooms, points = 12, 9, 9
	plane, height, side := p.height(p.box), math.Inf(-1), p.box.Size()[p.axis]
	for range mostRounds {
		at = p.raised(at, plane)
		for zoom, share := 0, 4.0/firstPoints; zoom < zooms; zoom, share = zoom+1, share/4 {
			at = slices.MinFunc(p.square(at, share, points), byValue).at
		}
		switch top := p.surface(at); {
		case top > height+0x1p-22*side:
			plane, height = top, top
		case height > math.Inf(-1):
			return max(top, height)
		default: // it went down an edge; in a plane that cuts the shape, the lowest value is inside
			plane -= side / 64
		}
	}
	return math.Inf(-1)
}

// surface is the height of the highest point inside, over a place and near the face, or minus infinity.
func (p *probe) surface(at [3]float64) float64 {
	const zooms, depth = 5, 1.0 / 8
	var samples [32]sample
	top, step := p.height(p.box), depth*p.box.Size()[p.axis]
	for range zooms {
		step /= float64(len(samples))
		for i := range samples {
			samples[i].at = p.raised(at, top-step*float64(i+1))
		}
		p.evaluate(samples[:])
		first := slices.IndexFunc(samples[:], func(s sample) bool { return s.value < 0 })
		if first < 0 {
			return math.Inf(-1)
		}
		top -= step * float64(first)
	}
	return top - step
}
