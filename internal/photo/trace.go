package photo

import (
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/photo/rays"
)

const (
	// A wave is the paths that are traced together: so many samples of each pixel of a tile.
	tileWidth, tileHeight = 16, 8
	waveSamples           = rays.Capacity / (tileWidth * tileHeight)

	maxBounces = 64
	// gap keeps a ray clear of the face that it leaves.
	gap = 2e-5
)

// A path is one sample of a pixel.
type path struct {
	// seed is the pixel's. Sample counts from the wave's first.
	seed   uint64
	sample int
	pixel  *pixel

	from, direction vec
	// weight is the throughput, and light what has been gathered so far.
	weight, light vec
	// guide is that of the first surface.
	guide vec
	// density and chances are those of the last bounce, for MIS.
	density float64
	chances chances
	// scatterings counts the bounces that blur what is seen.
	scatterings int
	// isFloor says that the camera sees the floor. Light is then what the model adds to that of an empty floor, and so below zero in a shadow.
	isFloor bool

	vertex
}

// A vertex is where a path meets the model or the floor.
type vertex struct {
	at vec
	// flat is the face's normal and normal the field's, both on the side that the ray came from.
	flat, normal vec
	hit          rays.Hit
	distance     float64
	isInside     bool
	surface      surface
	// passes is the share of the light that goes through the wall, to exit, where its normal is exitNormal.
	passes           float64
	exit, exitNormal vec
}

// A shadow is light that a path gets if nothing is in its way.
type shadow struct {
	path  *path
	light vec
	// isOpen says that an empty floor has the light too, so that it counts only if it is lost.
	isOpen bool
	// isGlow says that light is still to be multiplied by what a surface gives off.
	isGlow  bool
	surface surface
}

// A tracer is one goroutine's memory. It takes all the paths of a wave a bounce at a time, so that their rays are cast together.
type tracer struct {
	*Photo
	painter *painter
	batch   rays.Batch
	paths   [rays.Capacity]path
	alive   []*path
	onModel []*path
	onFloor []*path
	probed  []*path
	shadows []shadow
	bounce  int
	points  [dimsPerBounce][waveSamples]point

	floorLimit    float64
	brightness    float64
	causticLights lights
}

func newTracer(p *Photo) *tracer {
	return &tracer{Photo: p, painter: newPainter(p.scene), shadows: make([]shadow, 0, rays.Capacity), floorLimit: min(max(2*mean(p.openFloor), 0.2), 1)}
}

// wave adds some samples to each pixel of a tile, which has had some.
func (t *tracer) wave(area image.Rectangle, had, samples int) {
	// A rare bright path would be a firefly. The limit grows with the samples, so the picture still converges.
	t.brightness = 3 * math.Sqrt(float64(had+waveSamples))
	// So would a caustic, which no sample of a light can find. It sees wider lamps, which narrow likewise.
	t.causticLights.widen(t.lights, t.brightness/2)
	t.setPoints(had, dimPixel)
	t.alive = t.alive[:0]
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			for sample := range samples {
				p := &t.paths[len(t.alive)]
				p.seed, p.sample, p.pixel = uint64(y)<<20|uint64(x), sample, &t.film[y*t.Size.X+x]
				p.weight, p.light, p.density, p.chances, p.scatterings, p.isFloor = grey(1), vec{}, 1, chances{}, 0, false
				dx, dy := t.points[dimPixel][sample].at(p.seed, dimPixel)
				u, v := t.points[dimLens][sample].at(p.seed, dimLens)
				p.from, p.direction = t.lens.ray(float64(x)+0.5+tent(dx), float64(y)+0.5+tent(dy), u, v)
				t.alive = append(t.alive, p)
			}
		}
	}
	paths := t.paths[:len(t.alive)]
	for t.bounce = 0; len(t.alive) > 0 && t.bounce < maxBounces; t.bounce++ {
		t.setPoints(had, dimLight+dimsPerBounce*t.bounce)
		t.findVertices()
		t.probeWalls()
		t.alive = t.alive[:0]
		for _, p := range t.onModel {
			t.scatter(p)
		}
		for _, p := range t.onFloor {
			t.scatterFromFloor(p)
		}
		t.castShadows()
	}
	for i := range paths {
		paths[i].record(t.openFloor)
	}
}

func (t *tracer) setPoints(had, dim int) {
	for k := range t.points {
		for sample := range t.points[k] {
			t.points[k][sample] = sobol(had+sample, dim+k)
		}
	}
}

// numbers are for dimLight or dimScatter, at this bounce.
func (t *tracer) numbers(p *path, dim int) (u, v float64) {
	return t.points[dim-dimLight][p.sample].at(p.seed, dim+dimsPerBounce*t.bounce)
}

// gather adds light that has reached a path's last vertex.
func (t *tracer) gather(p *path, light vec, isDirect bool) {
	limit := t.brightness
	if p.isFloor { // a dim floor shows up any bright sample
		limit *= t.floorLimit
	}
	if peak := brightest(light); !isDirect && peak > limit {
		light = light.Scale(limit / peak)
	}
	p.light = p.light.Add(light)
}

// findVertices follows each path's ray to the model, the floor, the bulb or the sky.
func (t *tracer) findVertices() {
	for _, p := range t.alive {
		t.batch.Add(p.from, p.direction, endless)
	}
	t.onModel, t.onFloor = t.onModel[:0], t.onFloor[:0]
	hits := t.batch.First(t.scene.tree)
	for i := range hits { // a short loop waits for many faces at once, which the long one would fetch in turn
		if face := hits[i].Triangle; face != rays.Miss {
			t.alive[i].flat = geom.Of(t.scene.faces[face].normal)
		}
	}
	for i, p := range t.alive {
		hit, isDirect := &hits[i], t.bounce <= 1
		if p.distance = endless; hit.Triangle != rays.Miss {
			p.distance = float64(hit.Distance)
		}
		isFromFloor := p.isFloor && t.bounce == 1
		if b := &t.lights.bulb; b.radius > 0 && b.distance(p.from, p.direction) < p.distance {
			p.distance, hit.Triangle = 0, rays.Miss
			t.gather(p, times(p.weight, b.radiance).Scale(weigh(p.density, p.chances[lightBulb]/(2*math.Pi*b.cone(p.from)))), isDirect)
			if t.bounce == 0 {
				p.see(grey(1), vec{Z: 1}, t.lens.depth(b.center)/t.lens.pixel)
			}
		}
		if isFromFloor && p.distance < endless {
			p.light = p.light.Sub(times(p.weight, t.lights.beyond(p.direction, p.density, &p.chances)))
		}
		switch {
		case hit.Triangle != rays.Miss:
			t.meet(p, hit)
		case p.distance < endless, isFromFloor:
		case t.hasFloor && p.direction.Z < 0:
			p.at = p.from.AddScaled(p.direction, lesser((t.floor-p.from.Z)/p.direction.Z, endless))
			p.at.Z, p.isFloor, t.onFloor = t.floor, p.isFloor || t.bounce == 0, append(t.onFloor, p)
		case t.bounce == 0:
			p.isFloor = true
		case p.scatterings > 0 && p.chances == chances{}:
			t.gather(p, times(p.weight, t.causticLights.beyond(p.direction, p.density, &p.chances)), isDirect)
		default:
			t.gather(p, times(p.weight, t.lights.beyond(p.direction, p.density, &p.chances)), isDirect)
		}
	}
	t.painter.finish()
}

func (t *tracer) meet(p *path, hit *rays.Hit) {
	f := &t.scene.faces[hit.Triangle]
	p.at, p.hit, p.normal = f.onto(p.from.AddScaled(p.direction, p.distance)), *hit, f.shadingNormal(hit)
	if p.isInside = p.flat.Dot(p.direction) > 0; p.isInside {
		p.flat, p.normal = p.flat.Scale(-1), p.normal.Scale(-1)
	}
	if cos := -p.normal.Dot(p.direction); cos < leastCosine {
		p.normal = unit(p.normal.AddScaled(p.direction, cos-leastCosine))
	}
	t.painter.ask(hit.Triangle, p.at, &p.surface, p.scatterings > 0)
	t.onModel = append(t.onModel, p)
}

// probeWalls finds how thick the solid is at each vertex. A wall passes up to half of the light, which falls off exponentially with that.
func (t *tracer) probeWalls() {
	const lastScattering = 1 // later in a path a wall is taken to be opaque, which is not seen
	inwards := func(p *path) vec { return unit(p.direction.Sub(p.flat)) }
	t.probed = t.probed[:0]
	for _, p := range t.onModel {
		if p.passes = 0; p.surface.depth > 0 && !t.scene.faces[p.hit.Triangle].isThick && !p.isInside && p.scatterings <= lastScattering {
			t.batch.Add(p.at.AddScaled(p.flat, -gap/8), inwards(p), thickestWall*t.scene.depthOf(&p.surface))
			t.probed = append(t.probed, p)
		}
	}
	hits := t.batch.First(t.scene.tree)
	for i, p := range t.probed {
		hit := &hits[i]
		if hit.Triangle == rays.Miss {
			continue
		}
		f, way := &t.scene.faces[hit.Triangle], inwards(p)
		depth := t.scene.depthOf(&p.surface)
		length := float64(hit.Distance) / depth
		p.exit, p.exitNormal = t.clear(f.onto(p.at.AddScaled(way, float64(hit.Distance))), geom.Of(f.normal)), f.shadingNormal(hit)
		// A face at right angles, as round any edge, is no wall's far side.
		if opposite := -p.exitNormal.Dot(p.normal); opposite > 0 && way.Dot(geom.Of(f.normal)) > 0 {
			thickness := float64(hit.Distance)*greater(way.Dot(p.exitNormal), 0.5) + t.scene.sagAt(&p.hit) + t.scene.sagAt(hit)
			p.passes = 0.5 * math.Exp(-greater(thickness, 0)/depth) * lesser(thickestWall-length, 1) * lesser(4*opposite, 1)
		}
	}
}

// clear moves a point of the mesh out to where rays start. The mesh's facets would otherwise shade each other from a low light.
func (t *tracer) clear(at, flat vec) vec {
	at = at.AddScaled(flat, gap+t.scene.tolerance/2)
	at.Z = greater(at.Z, t.floor+gap/2)
	return at
}

func (t *tracer) castShadows() {
	t.painter.finish()
	for i, hit := range t.batch.Any(t.scene.tree) {
		s := &t.shadows[i]
		isSeen, p := hit.Triangle == rays.Miss, s.path
		switch {
		case s.isGlow && isSeen:
			t.gather(p, times(s.light, s.surface.color).Scale(float64(s.surface.Emission)), t.bounce == 0)
		case isSeen && !s.isOpen:
			t.gather(p, s.light, t.bounce == 0)
		case !isSeen && s.isOpen:
			p.light = p.light.Sub(s.light)
		}
	}
	t.shadows = t.shadows[:0]
}
