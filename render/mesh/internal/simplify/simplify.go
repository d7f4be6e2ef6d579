// Package simplify decimates a valid mesh by half-edge collapse, and leaves it valid.
//
// A collapse slides a vertex onto a neighbour, so the vertices that remain are where they were:
// on the surface, on its creases and at its corners. The error is a one-sided Hausdorff distance.
// Each vertex that has gone is "carried" by a triangle, and no later collapse may take that
// triangle further from it than its "slack", which is its own bound on the error.
//
// Space is cut into blocks, which are decimated in parallel while their borders stay fixed.
// The next round has larger blocks with other borders. A block's collapses are only checked
// locally. Then what is left is searched for self-intersections, and the collapses that made
// them are undone.
package simplify

import (
	"context"
	"slices"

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
	// Slack is how far the result may be from each vertex.
	Slack []float32
	// The mesh lies within Side of Origin, upwards along each axis, and its edges are about
	// a Cell long. Detail no larger than Noise has no shape worth keeping.
	Origin            [3]float64
	Side, Cell, Noise float64
	// Tolerance is how far an edge may sag, going by the normals at its ends.
	Tolerance float64

	Threads int
	// Advance is told each share of the work that is done.
	Advance func(share float64)
}

const (
	firstBlock = 64 // cells
	// A block with more triangles than this, after two rounds, has little to gain from a third.
	crowded = 300_000
	chunk   = 1024
	none    = ^uint32(0)
)

type simplifier struct {
	Job
	// carried is the first vertex that each triangle carries, and nextCarried leads to the rest.
	carried, nextCarried []uint32
	// settled says which vertices cannot go until a neighbour does.
	settled []bool
	// restored says which were removed and put back. A triangle carries them still.
	restored []bool
}

// Run returns the triangles that remain, in the memory of the job's.
func Run(ctx context.Context, job Job) ([][3]uint32, error) {
	s := &simplifier{
		Job: job, carried: slices.Repeat([]uint32{none}, len(job.Triangles)),
		nextCarried: make([]uint32, len(job.Vertices)), settled: make([]bool, len(job.Vertices)), restored: make([]bool, len(job.Vertices)),
	}
	share, size := 0.8, firstBlock*job.Cell
	for round := 0; ; round++ {
		// A third of a block puts no border where the last round had one.
		shift := size / 3 * float64(round%3)
		if size > job.Side {
			shift, size = 0, 2*size
		}
		blocks, total := s.partition(size, shift)
		err := parallel.Each(ctx, job.Threads, len(blocks), func() func(int) error {
			b := &block{simplifier: s, ctx: ctx, local: map[uint32]uint32{}}
			return func(i int) error {
				if round < 2 || blocks[i].count <= crowded {
					b.simplify(blocks[i])
				}
				job.Advance(share * float64(blocks[i].count) / float64(total))
				return nil
			}
		})
		if err != nil {
			return nil, err
		}
		if s.dropRemoved(); size > job.Side {
			return s.Triangles, nil
		}
		share, size = share/5, size*float64(min(2+2*round, 4))
	}
}

// A region is a block's place, and the triangles that may reach into it.
type region struct {
	place   [3]int32
	placeOf func(p [3]float32) [3]int32
	// Its list grows by chunks, since a slice that doubles would leave as much again behind.
	chunks [][]uint32
	count  int
}

func (r *region) add(triangle uint32) {
	if r.count%chunk == 0 {
		r.chunks = append(r.chunks, make([]uint32, 0, chunk))
	}
	r.chunks[r.count/chunk] = append(r.chunks[r.count/chunk], triangle)
	r.count++
}

// partition lists the largest first, so that no thread is left with one at the end.
func (s *simplifier) partition(size, shift float64) (regions []*region, total int) {
	x, y, z, scale := s.Origin[0]-shift, s.Origin[1]-shift, s.Origin[2]-shift, 1/size
	placeOf := func(p [3]float32) [3]int32 {
		return [3]int32{int32((float64(p[0]) - x) * scale), int32((float64(p[1]) - y) * scale), int32((float64(p[2]) - z) * scale)}
	}
	found := map[[3]int32]*region{}
	var last *region
	for i, t := range s.Triangles {
		a, b, c := placeOf(s.Vertices[t[0]]), placeOf(s.Vertices[t[1]]), placeOf(s.Vertices[t[2]])
		var at [3]int32
		for at[2] = min(a[2], b[2], c[2]); at[2] <= max(a[2], b[2], c[2]); at[2]++ {
			for at[1] = min(a[1], b[1], c[1]); at[1] <= max(a[1], b[1], c[1]); at[1]++ {
				for at[0] = min(a[0], b[0], c[0]); at[0] <= max(a[0], b[0], c[0]); at[0]++ {
					if last == nil || last.place != at {
						if last = found[at]; last == nil {
							last = &region{place: at, placeOf: placeOf}
							found[at], regions = last, append(regions, last)
						}
					}
					last.add(uint32(i))
					total++
				}
			}
		}
	}
	slices.SortStableFunc(regions, func(a, b *region) int { return b.count - a.count })
	return regions, total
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
