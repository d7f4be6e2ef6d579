// Package simplify decimates a valid mesh by half-edge collapse, and leaves it valid.
//
// A collapse slides a vertex onto a neighbour, so the vertices that remain keep their homes:
// on the surface, on its creases and at its corners. Each vertex that has gone is "carried" by
// a triangle, and no later collapse may take that triangle further from it than its "slack".
// That keeps the surface near the mesh. A [Gauge] samples the field, to keep the mesh near the surface.
//
// Space is cut into blocks, which are decimated in parallel while their borders stay fixed.
// The next round has larger blocks with other borders. A block's collapses are only checked
// locally, and then its vertices are moved off the surface, to centre the error of their triangles.
// The result is measured against the true surface and searched for self-intersections, and
// the collapses and moves that spoiled it are undone. So the mesh is valid after each block.
package simplify

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

// A Rank says what a vertex lies on. It slides only onto one that ranks as high.
type Rank uint8

// The ranks.
const (
	Curved Rank = iota
	Flat
	Crease
	Corner
)

// A Job is a mesh, with what is known of each vertex.
type Job struct {
	Vertices  [][3]float32
	Triangles [][3]uint32
	// Normals are zero where a vertex has none, or several.
	Normals [][3]float32
	Ranks   []Rank
	// The first so many vertices are on the surface. The rest may be only near it.
	Exact int
	// Slack is how far the result may be from each vertex.
	Slack []float32
	// Landmarks are more points of the surface that the result must pass near.
	Landmarks []Landmark
	// Detail no larger than Noise has no shape worth keeping. No vertex may leave Within.
	Noise  float64
	Within geom.Box
	// Tolerance is how far a triangle may be from the surface.
	Tolerance float64
	// NewGauge makes one for each goroutine.
	NewGauge func() Gauge

	Threads int
	// Advance is told each share of the work that is done.
	Advance func(share float64)
}

// A Landmark is near one of a job's triangles.
type Landmark struct {
	At       [3]float32
	Slack    float32
	Triangle uint32
}

// A Gauge measures triangles against the true surface. A result lasts until its next call.
type Gauge interface {
	// Focus says that all triangles are within a box, until it is called again.
	Focus(box geom.Box)
	// Land samples the centre of each.
	Land(points [][3]float32, trials []Trial) []Landing
	// Strays says which are beyond the tolerance. Each point has a home on the surface.
	Strays(points, homes [][3]float32, trials []Trial) []bool
}

// A Landing is the surface's unit normal by a point, and how far above the point it is.
type Landing struct {
	Normal geom.Vec
	Height float64
}

// A Trial is a triangle to be measured, or one point three times.
type Trial struct {
	Corners [3]uint32
	// The side that starts at a corner may be a crease. Then Across is the far corner of the triangle on its other side.
	IsCrease [3]bool
	Across   [3]uint32
	// Spots are points of it to be sampled besides.
	Spots []geom.Vec
}

// MeasuredShare is how much of the tolerance may be used. Between the points that are measured, the surface may be a little further off.
const MeasuredShare = 0.9

const none = ^uint32(0)

type simplifier struct {
	Job
	relics []relic
	// centered says which vertices have been, since their triangles last changed.
	centered []bool
	// carried is the first vertex that each triangle carries.
	carried []uint32
	// settled says which vertices cannot go until a neighbour does.
	settled []bool
	blocks  []*block
}

// Run returns the triangles that remain, in the memory of the job's. It moves the job's vertices.
func Run(ctx context.Context, job Job) ([][3]uint32, error) {
	s := &simplifier{
		Job: job, relics: make([]relic, len(job.Vertices), len(job.Vertices)+len(job.Landmarks)), centered: make([]bool, len(job.Vertices)),
		carried: slices.Repeat([]uint32{none}, len(job.Triangles)),
		settled: make([]bool, len(job.Vertices)),
	}
	s.Tolerance *= MeasuredShare
	for v := range s.Slack {
		s.Slack[v] *= MeasuredShare
		s.relics[v].home = s.Vertices[v]
	}
	for _, l := range job.Landmarks {
		s.relics = append(s.relics, relic{home: l.At, slack: l.Slack, isRough: true, next: s.carried[l.Triangle], isCarried: true})
		s.carried[l.Triangle] = uint32(len(s.relics) - 1)
	}
	// Each round cuts at another share, so that its borders are not the last round's. The third is only for a mesh that is still shrinking.
	for i, round := range [...]struct{ cut, share float64 }{{0.5, 0.7}, {0.37, 0.1}, {0.58, 0.05}} {
		before := len(s.Triangles)
		regions, total := s.partition(blockSize(before, i), round.cut)
		err := s.each(ctx, len(regions), func(b *block, i int) {
			b.simplify(&regions[i])
			job.Advance(round.share * float64(len(regions[i].triangles)) / float64(total))
		})
		if err != nil {
			return nil, err
		}
		if s.dropRemoved(); i > 0 && (len(regions) == 1 || len(s.Triangles) > before*9/10) {
			break
		}
	}
	return s.Triangles, ctx.Err()
}

// blockSize gives even a small mesh a few blocks, for threads to share. Larger ones leave less to the later rounds.
func blockSize(triangles, round int) int {
	const least, usual, most = 2_500, 12_000, 60_000
	return max(min(triangles/3, usual), min(triangles/12, most), least) << round
}

// each lends each goroutine a block, which keeps its memory from one call to the next.
func (s *simplifier) each(ctx context.Context, jobs int, do func(b *block, job int)) error {
	threads := max(min(parallel.Threads(s.Threads), jobs), 1)
	for len(s.blocks) < threads {
		s.blocks = append(s.blocks, &block{simplifier: s, ctx: ctx, gauge: s.NewGauge()})
	}
	var next atomic.Int32
	return parallel.Each(ctx, threads, jobs, func() func(int) error {
		b := s.blocks[next.Add(1)-1]
		return func(job int) error {
			do(b, job)
			return nil
		}
	})
}

func (s *simplifier) dropRemoved() {
	kept := 0
	for i, t := range s.Triangles {
		if t[0] != none {
			s.Triangles[kept], s.carried[kept] = t, s.carried[i]
			kept++
		}
	}
	s.Triangles, s.carried = s.Triangles[:kept], s.carried[:kept]
}
