package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render/mesh/internal/simplify"
)

const (
	// A crease's two sheets are sampled so many tolerances from it, at most.
	creaseInset = 2
	// A crease is blunt if the normals of its triangles have a larger cosine than this.
	bluntCosine = 0.94
)

// A fold is a side of a trial that is a crease. Each of the pairs is for its own triangle, and the one across.
type fold struct {
	owner
	from, side geom.Vec
	// insets lead from the side to where the sheets are sampled. A facing is zero if its triangle is too narrow for that.
	insets, facings [2]geom.Vec
	// cosine is that of the angle between the triangles: 1 if they are back to back.
	cosine float64
}

// foldShares are where a fold is sampled.
var foldShares = [...]float64{0.1, 0.3, 0.5, 0.7, 0.9}

func (g *gauge) foldOf(trial int32, k int) fold {
	t := &g.trials[trial]
	f := fold{owner: owner{trial, detailShare * g.tolerance}, from: geom.Of(g.points[t.Corners[k]])}
	f.side = geom.Of(g.points[t.Corners[(k+1)%3]]).Sub(f.from)
	for i, far := range [...]uint32{t.Corners[(k+2)%3], t.Across[k]} {
		normal := f.side.Cross(geom.Of(g.points[far]).Sub(f.from))
		if f.insets[i] = normal.Cross(f.side).Unit(); normal.Len() > f.limit*f.side.Len() {
			f.facings[i] = normal.Unit().Scale(float64(1 - 2*i))
		}
	}
	inset := creaseInset * g.tolerance
	if f.cosine = f.insets[0].Dot(f.insets[1]); f.cosine > -0.5 { // a tight curve's planes are truer, and so sharp a crease hides neither sheet
		inset /= 2
	}
	f.insets = [2]geom.Vec{f.insets[0].Scale(inset), f.insets[1].Scale(inset)}
	return f
}

// measureCreases finds each crease where the tangent planes of its two sheets meet. A side may be
// near both sheets and yet far from that, the more so the sharper the crease is.
func (g *gauge) measureCreases(group []member) {
	g.folds, g.sideSpots = g.folds[:0], g.sideSpots[:0]
	for _, m := range group {
		for k, isCrease := range g.trials[m.trial].IsCrease {
			if isCrease {
				g.askFold(g.foldOf(m.trial, k))
			}
		}
	}
	samples := g.answer()
	for i := range g.folds {
		f := &g.folds[i]
		for _, share := range foldShares {
			g.judgeCrease(f.owner, f.from.AddScaled(f.side, share), &samples[0], &samples[1])
			g.judgeHidden(f, 0, &samples[0])
			g.judgeHidden(f, 1, &samples[1])
			samples = samples[2:]
		}
	}
}

func (g *gauge) askFold(f fold) {
	if f.cosine < -bluntCosine {
		g.sideSpots = append(g.sideSpots, sideSpot{sample{at: f.from.AddScaled(f.side, 0.5)}, f.owner})
		return
	}
	g.folds = append(g.folds, f)
	for _, share := range foldShares {
		at := f.from.AddScaled(f.side, share)
		if f.cosine > featherCosine {
			g.sideSpots = append(g.sideSpots, sideSpot{sample{at: at}, f.owner})
		}
		g.ask(at.Add(f.insets[0]))
		g.ask(at.Add(f.insets[1]))
	}
}

// judgeHidden leaves it to signs if a sample of one of a fold's triangles does not see that one's sheet. The other
// may hide it, being on another scale. Or there is none, and the triangle is a fin over a flush cut, where the field is zero.
func (g *gauge) judgeHidden(f *fold, which int, s *sample) {
	facing := f.facings[which]
	if facing == (geom.Vec{}) || s.gradient.Dot(facing) > facingCosine*s.gradient.Len() {
		return
	}
	// From outside a feather edge, one step could pass right through it.
	if isConvex := f.insets[1-which].Dot(facing) < 0; f.cosine < featherCosine || s.isInside() == isConvex {
		aslant := facing.AddScaled(nudge, 0.1).Unit() // off any seam
		g.suspects = append(g.suspects, suspect{s.at, aslant, facing, s.isInside(), owner{f.trial, simplify.MeasuredShare * g.tolerance}})
	}
}

// A sideSpot is on a side between two triangles that are nearly back to back, or nearly in one plane.
type sideSpot struct {
	sample
	owner
}

// measureSides is for feather edges and blunt creases, whose sheets' planes tell too little of where they meet.
func (g *gauge) measureSides() {
	for i := range g.sideSpots {
		g.ask(g.sideSpots[i].at)
	}
	for i, s := range g.answer() {
		g.sideSpots[i].sample = s
	}
	for _, spot := range g.sideSpots {
		g.strays[spot.trial] = g.strays[spot.trial] || g.isBeyondWedge(spot.sample, spot.limit)
	}
}

// judgeCrease measures from a point to where two samples' planes meet.
func (g *gauge) judgeCrease(o owner, at geom.Vec, s, t *sample) {
	const parallel = 0.999
	first, _ := s.landing()
	second, _ := t.landing()
	h1, h2, cosine := first.at.Sub(at).Dot(first.normal), second.at.Sub(at).Dot(second.normal), first.normal.Dot(second.normal)
	// The way there is a sum of the normals. If their weights differ in sign, the side lies along one sheet,
	// and the crease is as far from the mesh as the other sheet is.
	w1, w2 := h1-cosine*h2, h2-cosine*h1
	way := first.normal.Scale(w1).AddScaled(second.normal, w2).Scale(1 / (1 - cosine*cosine))
	if math.Abs(h1) < math.Abs(h2) {
		h1, h2 = h2, h1
	}
	switch margin := g.tolerance / 16; {
	case w1*w2 < 0 && math.Abs(h1) < simplify.MeasuredShare*g.tolerance:
	case math.Abs(cosine) > parallel || !(way.Len() > o.limit):
	case h1*h2 > 0 || math.Abs(h2) < margin/2: // signs will tell if the sheets curve, and so meet sooner
		// The way may run along one sheet, so it is moved a little towards the side that the other is on.
		convexity := second.at.Sub(first.at).Dot(second.normal.Sub(first.normal))
		out, start := way.Scale(h1).Unit(), at.AddScaled(first.normal.Add(second.normal).Unit(), math.Copysign(margin, -convexity))
		g.suspects = append(g.suspects, suspect{start, out, out, h1 > 0, o})
	default:
		g.strays[o.trial] = true
	}
}
