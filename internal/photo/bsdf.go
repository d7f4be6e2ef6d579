package photo

import "math"

// leastCosine keeps a shading normal facing the ray.
const leastCosine = 0.02

// A bsdf says how one point scatters the light that leaves it in one direction. It is one of three:
//
//   - a metal: GGX, with Schlick's Fresnel term;
//   - glass: GGX, which reflects and refracts (Walter and others 2007);
//   - any other: GGX over a diffuse base, which gets what that does not reflect (Kelemen and Szirmay-Kalos 2001).
//     A thin wall passes some of the base's light, and scatters that from its far side.
//
// Metal and glass are scaled to make up for the light that bounces among the microfacets (Turquin 2019). So if white, none loses any.
// Glass has no masking of the ray that leaves, since over its many bounces that and the scale would make the weights of paths differ widely.
type bsdf struct {
	*surface
	from vec
	ggx  ggx
	row  albedoRow
	// seen is G1 over the cosine, for from.
	seen float64
	eta  float64
	// tint scales the metal, the glass's refraction, or the base. Passes is the share of the base that goes through.
	tint   vec
	passes float64
	// shine is the chance of sampling the microfacets, or for glass their scale.
	shine float64
}

func (b *bsdf) set(s *surface, from vec, isInside bool, passes float64) {
	side, eta := 0, float64(s.IOR)
	if isInside && s.isGlass {
		side, eta = 1, 1/eta
	}
	b.surface, b.from, b.ggx, b.row, b.eta, b.passes = s, from, ggxOf(s.roughness), s.albedos[side].row(s.roughness), eta, passes
	b.seen = b.ggx.unmasked(from.Z) / from.Z
	switch albedo := b.row.at(from.Z); {
	case s.isMetal:
		b.tint = grey(1).AddScaled(s.color, 1/albedo-1)
	case s.isGlass: // a ray crosses two faces
		b.tint, b.shine = vec{X: math.Sqrt(s.color.X), Y: math.Sqrt(s.color.Y), Z: math.Sqrt(s.color.Z)}, 1/albedo
	default:
		const leastShine = 0.2 // lamps in a mirror are much brighter than the base
		b.tint = s.color.Scale((1 - albedo) / (1 - b.row.mean()))
		b.shine = greater(albedo/(albedo+brightest(b.tint)), leastShine*(1-s.roughness))
	}
}

// isMirror reports whether only its own samples can find a light.
func (b *bsdf) isMirror() bool { return b.ggx < 0.03 && (b.isMetal || b.isGlass) }

// reflection is the chance that the visible normals reflect towards a direction, and the cosine on the facet that does.
func (b *bsdf) reflection(to vec) (density, cos float64) {
	h := unit(b.from.Add(to))
	return b.ggx.density(h.Z) * b.seen / 4, h.Dot(to)
}

// eval gives the BSDF times the cosine, and the density with which [bsdf.sample] gives that direction.
func (b *bsdf) eval(to vec) (value vec, density float64) {
	switch {
	case b.isGlass:
		return b.evalGlass(to)
	case to.Z <= 0:
		return vec{}, 0
	}
	density, cos := b.reflection(to)
	mirrored := density * b.ggx.unmasked(to.Z)
	if b.isMetal {
		k := 1 - cos
		return times(b.color.AddScaled(grey(1).Sub(b.color), k*k*k*k*k), b.tint).Scale(mirrored), density
	}
	share, _ := fresnel(cos, b.eta)
	diffuse := to.Z * (1 - b.passes) * (1 / math.Pi)
	return grey(share*mirrored).AddScaled(b.tint, diffuse*(1-b.row.at(to.Z))), b.shine*density + (1-b.shine)*diffuse
}

// evalPassed is eval for the light that goes through a wall, at some cosine from its far side.
func (b *bsdf) evalPassed(cos float64) (value vec, density float64) {
	diffuse := greater(cos, 0) * b.passes * (1 / math.Pi)
	return times(b.tint, b.color).Scale(diffuse * (1 - b.row.mean())), (1 - b.shine) * diffuse
}

func (b *bsdf) evalGlass(to vec) (value vec, density float64) {
	if to.Z > 0 {
		density, cos := b.reflection(to)
		share, _ := fresnel(cos, b.eta)
		return grey(share * density * b.shine), share * density
	}
	h := b.from.AddScaled(to, b.eta)
	squared := h.Dot(h)
	h = h.Scale(math.Copysign(1/math.Sqrt(squared), h.Z))
	near, far := h.Dot(b.from), -h.Dot(to)
	if !(near > 0 && far > 0) {
		return vec{}, 0
	}
	share, _ := fresnel(near, b.eta)
	density = (1 - share) * b.ggx.density(h.Z) * b.seen * near * far * b.eta * b.eta / squared
	return b.tint.Scale(density * b.shine), density
}

// A lobe is how a sample was scattered.
type lobe uint8

const (
	absorbed lobe = iota
	shiny
	diffused
	// passed is diffused from the far side of a wall, and its direction is about that side's normal.
	passed
)

// sample takes a third number only for glass, since the first two choose the facet.
func (b *bsdf) sample(u, v, w float64) (to vec, how lobe) {
	if !b.isGlass && !b.isMetal {
		if u >= b.shine {
			u = (u - b.shine) / (1 - b.shine)
			if u < b.passes {
				return cosineWeighted(u/b.passes, v), passed
			}
			return cosineWeighted((u-b.passes)/(1-b.passes), v), diffused
		}
		u /= b.shine
	}
	h := b.ggx.visible(b.from, u, v)
	if b.isGlass {
		if share, cosBeyond := fresnel(h.Dot(b.from), b.eta); w >= share {
			if to = refracted(b.from, h, b.eta, cosBeyond); to.Z < 0 {
				return to, shiny
			}
			return to, absorbed
		}
	}
	if to = reflected(b.from, h); to.Z > 0 {
		return to, shiny
	}
	return to, absorbed
}
