package meshsdf

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
)

const (
	// Bodies that find no room share the last group, where the sign is still right.
	maxGroups       = 16
	maxSortedBodies = 2_000
	// maxNestingTests is a few seconds' worth.
	maxNestingTests = 20_000_000
)

// A shell is a connected component: faces that are joined by edges.
type shell struct {
	volume   float64 // negative if it faces inwards
	bounds   geom.Box
	extremes [6]point // the vertices that touch the bounds

	isCavity bool
	group    int
}

// findShells labels the faces by union-find, and sums each shell's signed volume from tetrahedra.
func (s *surface) findShells() {
	joined := geom.NewUnionFind[int32](len(s.faces))
	for halfEdges := range s.edges {
		for _, halfEdge := range halfEdges[1:] {
			joined.Union(faceOf(halfEdges[0]), faceOf(halfEdge))
		}
	}
	s.shellOf = make([]int32, len(s.faces))
	for f := range int32(len(s.faces)) {
		t, first := &s.triangles[f], joined.Find(f)
		s.shellOf[f] = s.shellOf[first]
		if first == f {
			s.shellOf[f] = int32(len(s.shells))
			s.shells = append(s.shells, shell{bounds: geom.Around(geom.Of(t[0]), 0), extremes: [6]point{t[0], t[0], t[0], t[0], t[0], t[0]}})
		}
		sh := &s.shells[s.shellOf[f]]
		sh.volume += normal(t).Dot(geom.Of(t[0]).Sub(geom.Of(s.triangles[first][0]))) / 6
		for _, p := range t {
			for axis, at := range p {
				if at < sh.extremes[axis][axis] {
					sh.extremes[axis] = p
				}
				if at > sh.extremes[3+axis][axis] {
					sh.extremes[3+axis] = p
				}
			}
		}
	}
	for i := range s.shells {
		for _, p := range s.shells[i].extremes {
			s.shells[i].bounds = s.shells[i].bounds.With(geom.Of(p))
		}
	}
}

// groups turns each body to face outwards, and sorts the bodies so that the AABBs in a group do not overlap.
// It gives a BVH for each group. A shell is a cavity if it lies wholly within one that faces the other way.
func (s *surface) groups(ctx context.Context) ([]*bvh.Tree, error) {
	whole, err := bvh.New(ctx, s.triangles)
	if err != nil {
		return nil, err
	}
	order := make([]int32, len(s.shells)) // largest first
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(math.Abs(s.shells[b].volume), math.Abs(s.shells[a].volume)) })
	if size := whole.Bounds.Size().Len(); math.Abs(s.shells[order[0]].volume) <= 1e-15*size*size*size {
		return nil, errors.New("the mesh is flat, so it has no inside")
	}
	hasInward := slices.ContainsFunc(s.shells, func(sh shell) bool { return sh.volume < 0 })
	ray := nestingRay{Query: whole.Query(), windings: map[int32]int32{}}
	defer ray.Release()
	var placed [maxGroups][]geom.Box
	for rank, i := range order {
		sh := &s.shells[i]
		if hasInward && rank > 0 {
			if outer := s.container(&ray, i); outer != nil && !outer.isCavity {
				sh.isCavity, sh.group = true, outer.group
				continue
			} else if ray.tests > maxNestingTests {
				return nil, errors.New("it has too many shells within one another")
			}
		}
		touches := func(b geom.Box) bool { return b.Gap(sh.bounds) == 0 }
		for sh.group < maxGroups-1 && (rank >= maxSortedBodies || slices.ContainsFunc(placed[sh.group], touches)) {
			sh.group++
		}
		placed[sh.group] = append(placed[sh.group], sh.bounds)
	}
	if !slices.ContainsFunc(s.shells, func(sh shell) bool { return sh.group > 0 || sh.isBackwards() }) {
		return []*bvh.Tree{whole}, nil
	}
	return s.groupTrees(ctx)
}

func (sh *shell) isBackwards() bool { return sh.isCavity != (sh.volume < 0) }

// A nestingRay finds the winding number of each shell round a point.
type nestingRay struct {
	*bvh.Query
	windings map[int32]int32
	tests    int
}

// container is the smallest shell that faces the other way and holds shell i, or nil. It casts a ray from
// each of the extreme vertices.
func (s *surface) container(ray *nestingRay, i int32) (smallest *shell) {
	var holders map[int32]int32
	inner := &s.shells[i]
	shellOf := func(triangle int32) int32 { return s.shellOf[ray.Sources[triangle]] }
	isOwn := func(triangle int32) bool {
		ray.tests++
		return shellOf(triangle) == i
	}
	for _, p := range inner.extremes {
		clear(ray.windings)
		crossed, ok := ray.Crossings(geom.Of(p), isOwn)
		if !ok {
			continue
		}
		for _, c := range crossed {
			ray.windings[shellOf(c.Triangle)] += c.Way
		}
		if holders == nil {
			holders = maps.Clone(ray.windings)
		}
		maps.DeleteFunc(holders, func(other, _ int32) bool { return ray.windings[other] == 0 })
	}
	for _, other := range slices.Sorted(maps.Keys(holders)) {
		outer := &s.shells[other]
		if outer.volume/inner.volume < -1 && (smallest == nil || math.Abs(outer.volume) < math.Abs(smallest.volume)) {
			smallest = outer
		}
	}
	return smallest
}

func (s *surface) groupTrees(ctx context.Context) (trees []*bvh.Tree, err error) {
	var groups [maxGroups][]triangle
	for f, t := range s.triangles {
		sh := &s.shells[s.shellOf[f]]
		if sh.isBackwards() {
			t[0], t[1] = t[1], t[0]
		}
		groups[sh.group] = append(groups[sh.group], t)
	}
	for _, triangles := range groups {
		if len(triangles) > 0 {
			t, err := bvh.New(ctx, triangles)
			if err != nil {
				return nil, err
			}
			trees = append(trees, t)
		}
	}
	return trees, nil
}
