package meshsdf

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// Bodies that find no room share the last layer, where the sign is still right.
	maxLayers       = 16
	maxSortedBodies = 2_000
	// maxNestingTests is a few seconds' worth.
	maxNestingTests = 50_000_000
)

// A shell is faces that are joined by edges.
type shell struct {
	volume   float64 // negative if it faces inwards
	bounds   box
	extremes [6]point // the vertices that touch the bounds

	isCavity bool
	layer    int
}

func (s *surface) findShells() {
	joined := newSets(len(s.faces))
	for sides := range s.edges {
		for _, side := range sides[1:] {
			joined.join(faceOf(sides[0]), faceOf(side))
		}
	}
	s.shellOf = make([]int32, len(s.faces))
	for f := range int32(len(s.faces)) {
		t, first := &s.triangles[f], joined.find(f)
		if s.shellOf[f] = s.shellOf[first]; first == f {
			s.shellOf[f] = int32(len(s.shells))
			s.shells = append(s.shells, shell{bounds: boxAt(t[0])})
		}
		sh := &s.shells[s.shellOf[f]]
		sh.volume += normal(t).Dot(geom.Of(t[0]).Sub(geom.Of(s.triangles[first][0]))) / 6
		for _, p := range t {
			sh.bounds.add(&p)
			for axis, at := range p {
				if at == sh.bounds.lo[axis] {
					sh.extremes[axis] = p
				}
				if at == sh.bounds.hi[axis] {
					sh.extremes[3+axis] = p
				}
			}
		}
	}
}

// layers turns each body to face outwards, and sorts them so that none in a layer overlap.
// A shell is a cavity if it lies wholly within one that faces the other way.
func (s *surface) layers() ([]*tree, error) {
	whole, err := newTree(s.triangles)
	if err != nil {
		return nil, err
	}
	order := newSets(len(s.shells))
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(math.Abs(s.shells[b].volume), math.Abs(s.shells[a].volume)) })
	if size := whole.bounds.size().Len(); math.Abs(s.shells[order[0]].volume) <= 1e-15*size*size*size {
		return nil, errors.New("the mesh is flat, so it has no inside")
	}
	hasInward := slices.ContainsFunc(s.shells, func(sh shell) bool { return sh.volume < 0 })
	ray := probe{tree: whole, shellOf: s.shellOf, shells: map[int32]int{}}
	var placed [maxLayers][]box
	for rank, i := range order {
		sh := &s.shells[i]
		if hasInward && rank > 0 {
			if outer := s.container(&ray, i); outer != nil && !outer.isCavity {
				sh.isCavity, sh.layer = true, outer.layer
				continue
			} else if ray.tests > maxNestingTests {
				return nil, errors.New("it has too many shells within one another")
			}
		}
		touches := func(b box) bool { return b.gap(&sh.bounds) == 0 }
		for sh.layer < maxLayers-1 && (rank >= maxSortedBodies || slices.ContainsFunc(placed[sh.layer], touches)) {
			sh.layer++
		}
		placed[sh.layer] = append(placed[sh.layer], sh.bounds)
	}
	if !slices.ContainsFunc(s.shells, func(sh shell) bool { return sh.layer > 0 || sh.isBackwards() }) {
		return []*tree{whole}, nil
	}
	return s.layerTrees()
}

func (sh *shell) isBackwards() bool { return sh.isCavity != (sh.volume < 0) }

// container is the smallest shell that faces the other way and holds shell i, or nil.
func (s *surface) container(ray *probe, i int32) (smallest *shell) {
	var holders map[int32]int
	inner := &s.shells[i]
	ray.own = i
	for _, p := range inner.extremes {
		if ray.escape(geom.Of(p)); ray.grazes {
			continue
		}
		if holders == nil {
			holders = maps.Clone(ray.shells)
		}
		maps.DeleteFunc(holders, func(other int32, _ int) bool { return ray.shells[other] == 0 })
	}
	for _, other := range slices.Sorted(maps.Keys(holders)) {
		outer := &s.shells[other]
		if outer.volume/inner.volume < -1 && (smallest == nil || math.Abs(outer.volume) < math.Abs(smallest.volume)) {
			smallest = outer
		}
	}
	return smallest
}

func (s *surface) layerTrees() (trees []*tree, err error) {
	var layers [maxLayers][]triangle
	for f, t := range s.triangles {
		sh := &s.shells[s.shellOf[f]]
		if sh.isBackwards() {
			t[0], t[1] = t[1], t[0]
		}
		layers[sh.layer] = append(layers[sh.layer], t)
	}
	for _, triangles := range layers {
		if len(triangles) > 0 {
			t, err := newTree(triangles)
			if err != nil {
				return nil, err
			}
			trees = append(trees, t)
		}
	}
	return trees, nil
}
