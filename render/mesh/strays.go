package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render/mesh/internal/simplify"
)

const (
	// inset is the weight of the far corner in a sample by the middle of a side. On the side itself, a crease would hide the triangle's own sheet.
	inset = 0.1
	// The field's value is trusted up to this share of the tolerance. Beyond it, signs have to agree.
	trustedShare = 0.6
	// On creases and small features, the peak of the error is likelier to fall between samples. So they may use only this share.
	detailShare = 0.8
	// A triangle is on a small feature if the normals of its samples differ by more than this cosine.
	detailCosine = 0.95
	// An uneven triangle is sampled on a grid that cuts each side into so many.
	gridSteps = 6
)

// A suspect is a point of a triangle that signs must show to be near the surface.
type suspect struct {
	at, normal, facing geom.Vec
	isInside           bool
	owner
}

// An owner is the trial that a sample is of, and how far the surface may be from that.
type owner struct {
	trial int32
	limit float64
}

// findStrays takes four samples of each triangle, and more if the surface over it is not a quadric.
func (g *gauge) findStrays(group []member) {
	const perTriangle = 4
	g.uneven, g.suspects = g.uneven[:0], g.suspects[:0]
	for _, m := range group {
		a, b, c := g.cornersOf(m.trial)
		sum := a.Add(b).Add(c)
		for _, far := range [...]geom.Vec{c, a, b} {
			g.ask(sum.Scale((1-inset)/2).AddScaled(far, inset-(1-inset)/2))
		}
		g.ask(geom.Of(m.center))
	}
	samples := g.answerNear(simplify.MeasuredShare * g.tolerance)
	for k, m := range group {
		g.fit(m.trial, samples[perTriangle*k:][:perTriangle])
	}
	g.sampleMore(group)
	g.measureCreases(group)
	g.measureSides()
	g.clearSuspects()
}

// fit finds the quadric through the surface's heights over a triangle's corners and sides. The triangle is uneven
// unless that is within the limit, with room for as much as the slopes and the centre disagree with it.
func (g *gauge) fit(trial int32, samples []sample) {
	var normals [4]geom.Vec
	var above [4]float64
	worst := 0
	for k := range samples {
		scale := 1 / samples[k].gradient.Len()
		if normals[k], above[k] = samples[k].gradient.Scale(scale), -samples[k].value*scale; math.Abs(above[k]) > math.Abs(above[worst]) {
			worst = k
		}
	}
	var at [3]geom.Vec
	var corner, sag [3]float64
	for k, v := range g.trials[trial].Corners {
		at[k] = geom.Of(g.points[v])
		corner[k] = geom.Of(g.homes[v]).Sub(at[k]).Dot(normals[3])
	}
	// A sample has these shares of the sag of its own side, and of each of the others.
	const own, others = (1 - inset) * (1 - inset), 2 * inset * (1 - inset)
	corners := corner[0] + corner[1] + corner[2]
	sags := (above[0] + above[1] + above[2] - corners) / (own + 2*others)
	for k := range sag {
		far := corner[(k+2)%3]
		sag[k] = (above[k] - (corners-far)*(1-inset)/2 - far*inset - others*sags) / (own - others)
	}
	most, misfit := math.Abs(above[3]), math.Abs(above[3]-corners/3-sags*geom.CenterSag)
	for k := range sag {
		next, far := (k+1)%3, (k+2)%3
		// Along a side, from -1 to 1, the height is middle + rise t - sag t².
		rise, middle := (corner[next]-corner[k])/2, (corner[next]+corner[k])/2+sag[k]
		if math.Abs(rise) < 2*math.Abs(sag[k]) {
			middle += rise * rise / (4 * sag[k])
		}
		most = max(most, math.Abs(middle))
		misfit = max(misfit, math.Abs(rise+2*inset*(sag[next]-sag[far])+normals[k].Dot(at[next].Sub(at[k]))/2))
	}
	o := owner{trial, simplify.MeasuredShare * g.tolerance}
	if min(normals[0].Dot(normals[1]), normals[1].Dot(normals[2]), normals[2].Dot(normals[0])) < detailCosine {
		o.limit = detailShare * g.tolerance
	}
	if most+misfit <= o.limit && !g.hasFalseSlopes {
		g.judge(o, &samples[worst])
	} else {
		g.uneven = append(g.uneven, o)
	}
}

// judge makes a suspect of a sample, unless its value puts it well within the tolerance.
func (g *gauge) judge(o owner, s *sample) {
	if trusted := trustedShare * g.tolerance; !(s.value*s.value <= trusted*trusted*s.gradient.Dot(s.gradient)) {
		g.suspects = append(g.suspects, suspect{s.at, s.gradient.Unit(), geom.Normal(g.cornersOf(o.trial)).Unit(), s.isInside(), o})
	}
}

// sampleMore takes the trials' own spots, and a grid on each uneven triangle.
func (g *gauge) sampleMore(group []member) {
	g.owners = g.owners[:0]
	for _, m := range group {
		for _, spot := range g.trials[m.trial].Spots {
			g.ask(spot)
			g.owners = append(g.owners, owner{m.trial, detailShare * g.tolerance})
		}
	}
	for _, o := range g.uneven {
		a, b, c := g.cornersOf(o.trial)
		u, v := b.Sub(a).Scale(1.0/gridSteps), c.Sub(a).Scale(1.0/gridSteps)
		for i := range gridSteps {
			for j := range min(gridSteps+1-i, gridSteps) {
				if i+j > 0 {
					g.ask(a.AddScaled(u, float64(i)).AddScaled(v, float64(j)))
					g.owners = append(g.owners, o)
				}
			}
		}
	}
	samples := g.answerNear(trustedShare * g.tolerance)
	for k := range samples {
		g.judge(g.owners[k], &samples[k])
	}
}

// clearSuspects looks for the other sign near each suspect. The gradient leads there, unless a crease is in the
// way or the field jumps, so each try leans further towards the triangle's own normal.
func (g *gauge) clearSuspects() {
	for _, lean := range [...]float64{0, 0.2, 0.5, 1} {
		for i := range g.suspects {
			d, step := &g.suspects[i], g.suspects[i].limit
			if !d.isInside {
				step = -step
			}
			g.ask(d.at.AddScaled(d.normal.Scale(1-lean).AddScaled(d.facing, lean).Unit(), step))
		}
		left := g.suspects[:0]
		for i, isInside := range g.answerSigns() {
			if isInside == g.suspects[i].isInside {
				left = append(left, g.suspects[i])
			}
		}
		g.suspects = left
	}
	for i := range g.suspects {
		g.strays[g.suspects[i].trial] = true
	}
}
