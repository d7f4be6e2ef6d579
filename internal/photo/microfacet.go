package photo

import (
	"math"
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/material"
)

// Directions here are in a frame whose z is the normal, and point away from the surface.

// A ggx is the distribution of microfacets that has this alpha.
type ggx float64

func ggxOf(roughness float64) ggx {
	const smoothest = 1e-3
	return ggx(greater(roughness*roughness, smoothest))
}

func (g ggx) density(cos float64) float64 {
	aa := float64(g * g)
	d := cos*cos*(aa-1) + 1
	return aa / (math.Pi * d * d)
}

// unmasked is Smith's G1.
func (g ggx) unmasked(cos float64) float64 {
	aa := float64(g * g)
	return 2 * cos / (cos + math.Sqrt(aa+(1-aa)*cos*cos))
}

// visible samples the normals that are seen from a direction, by a spherical cap (Dupuy and Benyoub 2023).
func (g ggx) visible(from vec, u, v float64) vec {
	a := float64(g)
	from = unit(vec{X: a * from.X, Y: a * from.Y, Z: from.Z})
	h := inCone(1+from.Z, u, v).Add(from)
	return unit(vec{X: a * h.X, Y: a * h.Y, Z: h.Z})
}

func reflected(from, normal vec) vec { return normal.Scale(2 * from.Dot(normal)).Sub(from) }

// fresnel is the share that a dielectric reflects, and the cosine of the refracted ray. Eta is the far side's index over the near side's.
func fresnel(cos, eta float64) (share, cosBeyond float64) {
	squared := 1 - (1-cos*cos)/(eta*eta)
	if squared <= 0 {
		return 1, 0
	}
	cosBeyond = math.Sqrt(squared)
	s, p := (cos-eta*cosBeyond)/(cos+eta*cosBeyond), (eta*cos-cosBeyond)/(eta*cos+cosBeyond)
	return (s*s + p*p) / 2, cosBeyond
}

func refracted(from, normal vec, eta, cosBeyond float64) vec {
	return normal.Scale(from.Dot(normal)/eta-cosBeyond).AddScaled(from, -1/eta)
}

// A substance is a material, with the directional albedo of its microfacets.
type substance struct {
	material.Material
	isMetal, isGlass bool
	// depth is Depth for one that scatters the light that it passes, and otherwise 0.
	depth float64
	// albedos are for light from outside, and for glass also from inside.
	albedos [2]*albedos
}

var substances = func() (all [material.Count]func() *substance) {
	for kind := range all {
		all[kind] = sync.OnceValue(func() *substance {
			m := material.Kind(kind).Material()
			s := &substance{Material: m, isMetal: m.Metallic > 0, isGlass: m.Transmission > 0}
			if !s.isGlass {
				s.depth = float64(m.Depth)
			}
			if s.albedos[0] = s.integrate(float64(m.IOR)); s.isGlass {
				s.albedos[1] = s.integrate(1 / float64(m.IOR))
			}
			return s
		})
	}
	return all
}()

const roughnessSteps, cosineSteps = 20, 24

// albedos has a row for each roughness: the share of the light that microfacets send on, at each cosine, and then its mean over the hemisphere.
type albedos [roughnessSteps + 1][cosineSteps + 2]float32

func (s *substance) integrate(eta float64) *albedos {
	const samples = 256
	a := new(albedos)
	var points [samples]point
	for i := range points {
		points[i] = sobol(i, 0)
	}
	for r := range a {
		g, row := ggxOf(float64(r)/roughnessSteps), &a[r]
		for c := range cosineSteps + 1 {
			cos, sum := greater(float64(c)/cosineSteps, leastCosine), 0.0
			from := vec{X: math.Sqrt(1 - cos*cos), Z: cos}
			for _, p := range &points {
				u, v := p.at(0, 0)
				h := g.visible(from, u, v)
				share, cosBeyond := fresnel(from.Dot(h), eta)
				switch up := reflected(from, h).Z; {
				case s.isMetal:
					sum += g.unmasked(greater(up, 0))
				case !s.isGlass:
					sum += share * g.unmasked(greater(up, 0))
				default:
					sum += (1 + share*math.Copysign(1, up) - (1-share)*math.Copysign(1, refracted(from, h, eta, cosBeyond).Z)) / 2
				}
			}
			row[c] = float32(sum / samples)
		}
		for c := range cosineSteps {
			row[cosineSteps+1] += (row[c] + row[c+1]) * (float32(c) + 0.5) / (cosineSteps * cosineSteps)
		}
	}
	return a
}

// An albedoRow is the table at one roughness, which is between two rows.
type albedoRow struct {
	below, above *[cosineSteps + 2]float32
	share        float32
}

func (a *albedos) row(roughness float64) albedoRow {
	r := min(int(roughness*roughnessSteps), roughnessSteps-1)
	return albedoRow{&a[r], &a[r+1], float32(roughness*roughnessSteps - float64(r))}
}

func (r *albedoRow) column(c int) float32 { return r.below[c] + r.share*(r.above[c]-r.below[c]) }

func (r *albedoRow) at(cos float64) float64 {
	c := min(int(cos*cosineSteps), cosineSteps-1)
	low := r.column(c)
	return float64(low + float32(cos*cosineSteps-float64(c))*(r.column(c+1)-low))
}

func (r *albedoRow) mean() float64 { return float64(r.column(cosineSteps + 1)) }
