package photo

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A beam is a sample of a light, as seen from some point.
type beam struct {
	light             int
	direction         vec
	distance, density float64
	radiance          vec
	// face and at are for a glowing face, whose radiance is found later.
	face int32
	at   vec
}

// sampleLight leaves the density 0 if it finds none.
func (t *tracer) sampleLight(p *path, from vec, b *beam) {
	u, v := t.numbers(p, dimLight)
	b.density = 0
	switch b.light, u = p.chances.pick(u); b.light {
	case lightCount:
		return
	case lightBulb:
		bulb := &t.lights.bulb
		cone, axes := bulb.cone(from), frameOf(unit(bulb.center.Sub(from)))
		b.direction, b.radiance = axes.world(inCone(cone, u, v)), bulb.radiance
		b.distance, b.density = bulb.distance(from, b.direction), 1/(2*math.Pi*cone)
	case lightGlow:
		b.face, b.at = t.scene.glow.sample(u, v)
		flat := geom.Of(t.scene.faces[b.face].normal)
		to := b.at.AddScaled(flat, gap).Sub(from)
		b.distance = to.Len()
		b.direction, b.radiance = to.Scale(1/b.distance), grey(1)
		if cos := -flat.Dot(b.direction); cos > 0 {
			b.density = t.scene.glow.density(b.face, b.distance, cos)
		}
	default:
		lamp := &t.lights.lamps[b.light]
		b.direction, b.density = lamp.sample(u, v)
		if b.radiance, b.distance = lamp.radiance, endless; t.hasFloor && b.direction.Z < 0 {
			b.density = 0
		}
	}
	b.density *= p.chances[b.light]
}

// addShadow takes the BSDF's value and density for a beam.
func (t *tracer) addShadow(p *path, from vec, b *beam, value vec, density float64) {
	if !(density > 0) {
		return
	}
	t.batch.Add(from, b.direction, b.distance)
	t.shadows = t.shadows[:len(t.shadows)+1]
	s := &t.shadows[len(t.shadows)-1]
	s.path, s.light = p, times(times(p.weight, value), b.radiance).Scale(weigh(b.density, density)/b.density)
	s.isOpen, s.isGlow = p.isFloor && t.bounce == 0 && b.light < maxLamps, b.light == lightGlow
	if s.isGlow {
		t.painter.ask(b.face, b.at, &s.surface, false)
	}
}

// scatter lights a path's vertex on the model, and sends it on.
func (t *tracer) scatter(p *path) {
	s := &p.surface
	if t.bounce == 0 {
		p.see(s.guide(), vec{X: p.normal.Dot(t.lens.right), Y: -p.normal.Dot(t.lens.up), Z: t.lens.depth(p.normal)}, t.lens.depth(p.at)/t.lens.pixel)
	}
	if s.Emission > 0 && !p.isInside {
		density := 0.0
		if p.chances[lightGlow] > 0 {
			density = p.chances[lightGlow] * t.scene.glow.density(p.hit.Triangle, p.distance, -p.flat.Dot(p.direction))
		}
		t.gather(p, times(p.weight, s.color).Scale(float64(s.Emission)*weigh(p.density, density)), t.bounce <= 1)
	}
	axes := frameOf(p.normal)
	var b bsdf
	b.set(s, axes.local(p.direction).Scale(-1), p.isInside, p.passes)
	front, back := p.at.AddScaled(p.flat, gap), p.at.AddScaled(p.flat, -gap)
	if !s.isGlass {
		front = t.clear(p.at, p.flat)
	}
	// towards mirrors a direction that the field's normal allows, if it would go through the face the wrong way.
	towards := func(to vec) (from, direction vec) {
		direction = axes.world(to)
		if cos := direction.Dot(p.flat); cos*to.Z < 0 && s.isGlass {
			direction = direction.AddScaled(p.flat, -2*cos)
		}
		if to.Z < 0 {
			return back, direction
		}
		return front, direction
	}

	if p.chances = (chances{}); !b.isMirror() {
		behind := 2 * p.passes
		if s.isGlass {
			behind = 1
		}
		var light beam
		t.lights.choose(&p.chances, p.at, p.normal, behind)
		if t.sampleLight(p, front, &light); light.density > 0 {
			if to := axes.local(light.direction); to.Z < 0 && p.passes > 0 {
				value, density := b.evalPassed(light.direction.Dot(p.exitNormal))
				light.distance -= p.exit.Sub(front).Dot(light.direction)
				t.addShadow(p, p.exit, &light, value, density)
			} else {
				from, _ := towards(to)
				value, density := b.eval(to)
				t.addShadow(p, from, &light, value, density)
			}
		}
	}

	u, v := t.numbers(p, dimScatter)
	w := 0.0
	if s.isGlass {
		w, _ = t.numbers(p, dimLight)
		if !b.isMirror() { // those numbers are spent
			w = t.random(p, 1)
		}
	}
	var value vec
	switch to, how := b.sample(u, v, w); how {
	case absorbed:
		return
	case passed:
		beyond := frameOf(p.exitNormal)
		p.from, p.direction = p.exit, beyond.world(to)
		if value, p.density = b.evalPassed(to.Z); p.direction.Dot(p.normal) > 0 { // no light is sampled that way
			p.chances = chances{}
		}
		p.scatterings++
	default:
		p.from, p.direction = towards(to)
		value, p.density = b.eval(to)
		if how == diffused || s.roughness > 0.35 {
			p.scatterings++
		}
		if cos := p.direction.Dot(p.flat); cos < 0 && !s.isGlass {
			p.direction = p.direction.AddScaled(p.flat, -2*cos)
		}
	}
	if p.density > 0 {
		p.weight = times(p.weight, value).Scale(1 / p.density)
		t.goOn(p)
	}
}

// scatterFromFloor is scatter for the floor, which is diffuse. To the camera it is white, since its light is laid on the background.
func (t *tracer) scatterFromFloor(p *path) {
	if t.bounce > 0 {
		p.weight = times(p.weight, t.floorColor)
	}
	var light beam
	t.lights.choose(&p.chances, p.at, vec{Z: 1}, 0)
	if t.sampleLight(p, p.at, &light); light.density > 0 {
		density := light.direction.Z * (1 / math.Pi)
		t.addShadow(p, p.at, &light, grey(density), density)
	}
	p.from, p.direction = p.at, cosineWeighted(t.numbers(p, dimScatter))
	p.density = p.direction.Z * (1 / math.Pi)
	p.scatterings++
	t.goOn(p)
}

// random is a number that is not stratified.
func (t *tracer) random(p *path, which int) float64 {
	return float64(hash(hash(p.seed+uint64(which)<<60)^uint64(t.points[0][p.sample]))>>11) * 0x1p-53
}

// goOn plays Russian roulette with a path that is already blurred.
func (t *tracer) goOn(p *path) {
	if p.scatterings >= 2 || t.bounce >= 8 {
		chance := lesser(brightest(p.weight), 1)
		if !(t.random(p, 0) < chance) {
			return
		}
		p.weight = p.weight.Scale(1 / chance)
	}
	t.alive = append(t.alive, p)
}
