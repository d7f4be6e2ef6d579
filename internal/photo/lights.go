package photo

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/photo/rays"
	"github.com/zeroset3d/zeroset/render"
)

// The lights that are sampled are the lamps and then these. The sky is found only by scattered rays.
const (
	lightBulb = maxLamps + iota
	lightGlow
	lightCount
)

// endless is the length of a ray that leaves the scene.
const endless = 1e6

// Lights are a rig as it stands round a scene.
type lights struct {
	*Rig
	lamps []softbox
	bulb  bulb
	glow  *glowingFaces
}

// A softbox is a rectangle in the plane z = 1 of its frame.
type softbox struct {
	frame
	halfWidth, halfHeight float64
	radiance              vec
	// strength is the mean of its light, and reach the sine of the angle from its centre to a corner.
	strength, reach float64
}

type bulb struct {
	center, radiance vec
	// radius is 0 if there is none.
	radius float64
}

func newLights(s *Scene, rig *Rig, azimuth float64) *lights {
	l := &lights{Rig: rig, glow: &s.glow}
	for _, lamp := range rig.Lamps {
		right, up, forward := render.Camera{Azimuth: azimuth + lamp.Azimuth, Elevation: lamp.Elevation}.Axes()
		w, h := math.Tan(lamp.Width*math.Pi/360), math.Tan(lamp.Height*math.Pi/360)
		l.lamps = append(l.lamps, softbox{
			frame{geom.FromArray(right), geom.FromArray(up), geom.FromArray(forward).Scale(-1)}, w, h,
			lamp.Light.Scale(math.Pi / solidAngle(w, h)), mean(lamp.Light), math.Sqrt((w*w + h*h) / (1 + w*w + h*h)),
		})
	}
	if rig.Bulb != (vec{}) {
		l.bulb.center, l.bulb.radius = s.roomForBulb()
		l.bulb.radiance = rig.Bulb.Scale(1 / (l.bulb.radius * l.bulb.radius))
	}
	return l
}

// solidAngle is that of a softbox.
func solidAngle(w, h float64) float64 { return 4 * math.Asin(w*h/math.Sqrt((1+w*w)*(1+h*h))) }

// widen copies the sky and the lamps of other lights. A lamp that is brighter than a limit is spread out to about that, and keeps its power.
func (l *lights) widen(other *lights, limit float64) {
	l.Rig, l.lamps = other.Rig, append(l.lamps[:0], other.lamps...)
	for i := range l.lamps {
		b := &l.lamps[i]
		before, scale := solidAngle(b.halfWidth, b.halfHeight), math.Sqrt(max(brightest(b.radiance)/limit, 1))
		b.halfWidth, b.halfHeight = b.halfWidth*scale, b.halfHeight*scale
		b.radiance = b.radiance.Scale(before / solidAngle(b.halfWidth, b.halfHeight))
	}
}

// roomForBulb finds the free place on the vertical axis that is nearest the middle, or else one above the model.
func (s *Scene) roomForBulb() (center vec, radius float64) {
	const usual, least, steps = 0.07, 0.03, 16
	batch := new(rays.Batch)
	for i := range 2 * steps {
		center.Z, radius = float64((i+1)/2*(i%2*2-1))/steps, usual
		var directions [rays.Capacity]vec
		for k := range directions {
			u, v := sobol(k, 0).at(0, 0)
			directions[k] = inCone(2, u, v)
			batch.Add(center, directions[k], endless)
		}
		for k, hit := range batch.First(s.tree) {
			if hit.Triangle != rays.Miss {
				radius = min(radius, float64(hit.Distance)/2)
				if geom.Of(s.faces[hit.Triangle].normal).Dot(directions[k]) > 0 { // from inside
					radius = 0
				}
			}
		}
		if radius = min(radius, (center.Z-s.bottom)/2); radius >= least {
			return center, radius
		}
	}
	return vec{Z: 1 + 2*usual}, usual
}

func (l *lights) sky(direction vec) vec {
	if direction.Z < 0 {
		return l.Horizon.AddScaled(l.Horizon.Sub(l.Nadir), direction.Z)
	}
	return l.Horizon.AddScaled(l.Zenith.Sub(l.Horizon), direction.Z)
}

// density is that of [softbox.sample], for a direction at some cosine from the lamp's centre.
func (b *softbox) density(cos float64) float64 {
	return 1 / (4 * b.halfWidth * b.halfHeight * cos * cos * cos)
}

func (b *softbox) sample(u, v float64) (direction vec, density float64) {
	at := vec{X: (2*u - 1) * b.halfWidth, Y: (2*v - 1) * b.halfHeight, Z: 1}
	squared := at.Dot(at)
	length := math.Sqrt(squared)
	return b.world(at).Scale(1 / length), squared * length / (4 * b.halfWidth * b.halfHeight)
}

// weigh is the power heuristic of multiple importance sampling (MIS).
func weigh(own, other float64) float64 { return own * own / (own*own + other*other) }

// chances has that of sampling each light, at some point.
type chances [lightCount]float64

// beyond is the radiance from a direction, weighted for a ray that was scattered there with some density.
func (l *lights) beyond(direction vec, density float64, c *chances) vec {
	radiance := l.sky(direction)
	for i := range l.lamps {
		b := &l.lamps[i]
		if cos := direction.Dot(b.z); math.Abs(direction.Dot(b.x)) < cos*b.halfWidth && math.Abs(direction.Dot(b.y)) < cos*b.halfHeight {
			radiance = radiance.AddScaled(b.radiance, weigh(density, c[i]*b.density(cos)))
		}
	}
	return radiance
}

// choose shares out the chances by about what each light gives a point, which takes a share of the light from behind it too.
func (l *lights) choose(c *chances, at, normal vec, behind float64) {
	facing := func(direction vec, reach float64) float64 {
		cos := direction.Dot(normal)
		return greater(greater(cos+reach, behind*(reach-cos)), 0)
	}
	total := 1e-30
	for i := range l.lamps {
		b := &l.lamps[i]
		c[i] = b.strength * facing(b.z, b.reach)
		total += c[i]
	}
	if l.bulb.radius > 0 {
		to := l.bulb.center.Sub(at)
		nearness := 1 / to.Len()
		c[lightBulb] = mean(l.Bulb) * nearness * nearness * facing(to.Scale(nearness), l.bulb.radius*nearness)
		total += c[lightBulb]
	}
	if g := l.glow; g.power > 0 {
		to := g.center.Sub(at)
		c[lightGlow] = g.power / (4 * math.Pi * (to.Dot(to) + g.spread))
		total += c[lightGlow]
	}
	total = 1 / total
	for i := range c {
		c[i] *= total
	}
}

// pick gives a light, or lightCount for none, and makes u uniform again.
func (c *chances) pick(u float64) (light int, again float64) {
	for i, chance := range c {
		if u < chance {
			return i, u / chance
		}
		u -= chance
	}
	return lightCount, 0
}

// cone is 1 less the cosine of the half angle that the bulb spans.
func (b *bulb) cone(from vec) float64 {
	to := b.center.Sub(from)
	squared := lesser(b.radius*b.radius/to.Dot(to), 1)
	return squared / (1 + math.Sqrt(1-squared))
}

// distance is endless for a ray that misses.
func (b *bulb) distance(from, direction vec) float64 {
	to := b.center.Sub(from)
	along := to.Dot(direction)
	if squared := b.radius*b.radius - to.Dot(to) + along*along; squared > 0 && along > 0 {
		return along - math.Sqrt(squared)
	}
	return endless
}

// onFloor is the irradiance over π that the sky and the lamps give a floor with nothing on it.
func (l *lights) onFloor() vec {
	const steps = 48
	light := l.Horizon.Scale(1.0/3).AddScaled(l.Zenith, 2.0/3)
	for _, b := range l.lamps {
		for i := range steps * steps {
			direction, density := b.sample((float64(i/steps)+0.5)/steps, (float64(i%steps)+0.5)/steps)
			light = light.AddScaled(b.radiance, max(direction.Z, 0)/(density*math.Pi*steps*steps))
		}
	}
	return light
}
