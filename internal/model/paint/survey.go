package paint

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/vm"
)

// Colours are sampled beneath the true surface, since two shapes that share a face would take turns
// on it. The depths that are tried for a face are rungs, and these are in tolerances.
const (
	rungs               = 6
	firstRung, rungStep = 0.05, 0.25
	// depthMargin allows for the places between those that are tried.
	depthMargin = 0.2
	maxDepth    = firstRung + (rungs-1)*rungStep + depthMargin
)

// A surveyor finds the looks and the plans of faces, for one goroutine.
type surveyor struct {
	*painter
	*sampler
	ctx context.Context
	// run is the job in hand. signs is pruned for it, once that is needed.
	run          []uint32
	signs        *vm.Tape
	signsStorage level
	// The rest is for the face in hand.
	frame frame
	depth float64
	scan
	borders
	gradient
}

// runs shares out the faces in jobs. Each has faces that are near each other, and little of the area.
func (p *painter) runs() (runs [][]uint32) {
	const mostFaces, fewestRuns = 256, 64
	order := mortonOrder(p.mesh.Vertices, p.mesh.Triangles)
	areas, total := make([]float64, len(order)), 0.0
	for i := range areas {
		_, areas[i] = p.mesh.Facing(i)
		total += areas[i]
	}
	start, area := 0, 0.0
	for at, i := range order {
		if area += areas[i]; area > total/fewestRuns || at+1 == start+mostFaces || at+1 == len(order) {
			runs, start, area = append(runs, order[start:at+1]), at+1, 0
		}
	}
	return runs
}

// survey fills in the faces.
func (p *painter) survey(ctx context.Context, runs [][]uint32) error {
	p.faces = make([]face, len(p.mesh.Triangles))
	return parallel.Each(ctx, p.Threads, len(runs), func() func(int) error {
		s := &surveyor{painter: p, sampler: newSampler(p.Color), ctx: ctx}
		return func(job int) error {
			s.run, s.signs = runs[job], nil
			return s.surveyGroups(p.Color.Tape(), s.run)
		}
	})
}

// boxAround holds every point at which some faces may be sampled.
func (p *painter) boxAround(faces []uint32) vm.Box {
	b := boxOf(p.mesh.Vertices[p.mesh.Triangles[faces[0]][0]])
	for _, i := range faces {
		for _, v := range p.mesh.Triangles[i] {
			include(&b, &p.mesh.Vertices[v], &p.mesh.Vertices[v])
		}
	}
	grown := geom.Box{Lo: geom.Of(b.Lo), Hi: geom.Of(b.Hi)}.Grown(maxDepth * p.Tolerance)
	return vm.Box{Lo: grown.Lo.Float32(), Hi: grown.Hi.Float32()}
}

// surveyGroups takes a group of faces in each lane.
func (s *surveyor) surveyGroups(t *vm.Tape, faces []uint32) error {
	l := s.push()
	defer s.pop()
	group := func(lane int) []uint32 { return faces[lane*vm.Lanes : min((lane+1)*vm.Lanes, len(faces))] }
	n := (len(faces) + vm.Lanes - 1) / vm.Lanes
	for lane := range n {
		s.boxes.Set(lane, s.boxAround(group(lane)))
	}
	bounds := s.boundBoxes(t, n, s.painter, &l.trace)
	for lane, b := range bounds[:n] {
		if b.look == varied {
			// The patch of a face reaches beyond the box, but only what is on the face counts.
			if err := s.surveyFaces(l.trace.Simplify(lane, &l.tape), group(lane)); err != nil {
				return err
			}
			continue
		}
		for _, i := range group(lane) {
			s.faces[i] = face{look: b.look, color: b.color}
		}
	}
	return nil
}

// surveyFaces takes a face in each lane.
func (s *surveyor) surveyFaces(t *vm.Tape, faces []uint32) error {
	l := s.push()
	defer s.pop()
	var frames [vm.Lanes]frame
	var patches [vm.Lanes]patch
	for lane, i := range faces {
		frames[lane] = s.frameOf(i)
		patches[lane] = frames[lane].patch(geom.Box2{Hi: frames[lane].size}, 0, maxDepth*s.Tolerance)
	}
	bounds := s.boundPatches(t, patches[:len(faces)], s.painter, &l.trace)
	for lane, i := range faces {
		if s.faces[i] = (face{look: bounds[lane].look, color: bounds[lane].color}); bounds[lane].look == varied {
			s.frame = frames[lane]
			if err := s.study(l.trace.Simplify(lane, &l.tape), i); err != nil {
				return err
			}
		}
	}
	return nil
}

// study makes the plan for a face that its bounds did not settle.
func (s *surveyor) study(t *vm.Tape, i uint32) error {
	f := &s.faces[i]
	f.depth = float32(s.findDepth())
	s.depth = float64(f.depth)
	if err := s.scanFace(t); err != nil {
		return err
	}
	plan := s.traceBorders(i)
	if err := s.spend(0, len(plan.points)-s.junctions); err != nil {
		return err
	}
	if f.look = stepped; s.isSmooth {
		if f.look = varied; len(s.nodes) == 0 {
			f.look = blended
		}
		if err := s.fitGradient(t, f.look, &plan); err != nil {
			return err
		}
	}
	if len(plan.points) > 0 {
		f.plan = &plan
	}
	return nil
}

// probes are places in a face, as the weights of its second and third corners: by the corners, by the
// middles of the sides, and within.
var probes = [...][2]float64{
	{0.02, 0.02}, {0.96, 0.02}, {0.02, 0.96}, {0.49, 0.02}, {0.02, 0.49}, {0.49, 0.49},
	{0.2, 0.2}, {0.6, 0.2}, {0.2, 0.6}, {1.0 / 3, 1.0 / 3},
}

// findDepth goes no deeper than it takes to be inside the solid all over the face, so that a thin
// inlay shows. A probe that is never inside is beside a sharp edge, and does not count.
func (s *surveyor) findDepth() float64 {
	if s.signs == nil {
		s.signs = s.prune(s.Signs.Tape(), s.boxAround(s.run), &s.signsStorage)
	}
	depth := func(rung int) float64 { return (firstRung + float64(rung)*rungStep) * s.Tolerance }
	var points [len(probes) * rungs][3]float32
	f := &s.frame
	for i, weights := range probes {
		on := f.beneath(f.corners[0].Add(f.side(0).Scale(weights[0])).Sub(f.side(2).Scale(weights[1])), 0)
		for rung := range rungs {
			points[i*rungs+rung] = on.AddScaled(f.normal, -depth(rung)).Float32()
		}
	}
	s.batch(s.signs, points[:])
	deepest := 0
	for i := range probes {
		for rung := range rungs {
			if s.values[0].IsInside(i*rungs + rung) {
				deepest = max(deepest, rung)
				break
			}
		}
	}
	return depth(deepest) + depthMargin*s.Tolerance
}
