package bounds

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/vm"
)

// A face is first sampled on a grid of firstPoints each way, and the best mostStarts are climbed from.
const firstPoints, mostStarts = 32, 3

// A hillClimber finds a local maximum of the height of a shape, towards one face of a box that
// holds it. It is a pattern search on point samples, so it needs no gradients, and proves nothing
// about higher peaks elsewhere.
type hillClimber struct {
	face
	box  Box
	e    *vm.Evaluator
	tape *vm.Tape
	// work is the search's count, to which a point adds far less than a box.
	work *int

	points vm.Points
	values [1]vm.Values
}

type sample struct {
	at    [3]float64
	value float32
}

// evaluate fills in the values, with NaN as infinity.
func (p *hillClimber) evaluate(samples []sample) {
	*p.work += len(samples) * (1 + PassCost(p.tape)/128)
	for batch := range slices.Chunk(samples, vm.BatchSize) {
		for i, s := range batch {
			p.points.Set(i, float32(s.at[0]), float32(s.at[1]), float32(s.at[2]))
		}
		p.e.Batch(p.tape, &p.points, len(batch), p.values[:])
		for i := range batch {
			batch[i].value = p.values[0].V[i]
			if math.IsNaN(float64(batch[i].value)) {
				batch[i].value = float32(math.Inf(1))
			}
		}
	}
}

// sampleSquare samples an n×n grid round a centre, parallel to the face, over a share of the box.
func (p *hillClimber) sampleSquare(center [3]float64, share float64, n int) []sample {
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
func (p *hillClimber) starts() (starts [][3]float64) {
	samples, size := p.sampleSquare(p.atHeight(p.box.Center(), p.height(p.box)), 1, firstPoints), p.box.Size()
	for len(starts) < mostStarts && len(samples) > 0 {
		best := slices.MinFunc(samples, byValue).at
		starts = append(starts, best)
		samples = slices.DeleteFunc(samples, func(s sample) bool {
			near := func(axis int) bool { return math.Abs(s.at[axis]-best[axis]) <= size[axis]/8 }
			return near(0) && near(1) && near(2)
		})
	}
	return starts
}

// climb alternates two moves: sideways to the lowest value of the field nearby, and then up or down
// to the surface. It gives the point at which that stops rising, or false if it never does.
func (p *hillClimber) climb(at [3]float64) (peak [3]float64, found bool) {
	const mostRounds, zooms, points = 12, 9, 9
	plane, height, side := p.height(p.box), math.Inf(-1), p.box.Size()[p.axis]
	for range mostRounds {
		at = p.atHeight(at, plane)
		for zoom, share := 0, 4.0/firstPoints; zoom < zooms; zoom, share = zoom+1, share/4 {
			at = slices.MinFunc(p.sampleSquare(at, share, points), byValue).at
		}
		top := p.surfaceHeight(at)
		if top > height {
			peak = p.atHeight(at, top)
		}
		switch {
		case top > height+0x1p-22*side:
			plane, height = top, top
		case height > math.Inf(-1):
			return peak, true
		default: // it went down an edge; in a plane that cuts the shape, the lowest value is inside
			plane -= side / 64
		}
	}
	return peak, false
}

// surfaceHeight is the height of the highest point inside, over a place and near the face, or minus infinity.
func (p *hillClimber) surfaceHeight(at [3]float64) float64 {
	const zooms, depth = 5, 1.0 / 8
	var samples [32]sample
	top, step := p.height(p.box), depth*p.box.Size()[p.axis]
	for range zooms {
		step /= float64(len(samples))
		for i := range samples {
			samples[i].at = p.atHeight(at, top-step*float64(i+1))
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
