# Primitives: true distances, centred on the origin, with their axes along z.

# Times this, a field is a gate: min(f, _steep * g) is f wherever g is above zero,
# and out of the way of a max elsewhere. A tile on one side of the gate drops the
# other from its tape.
_steep = 4096

# The distance to where two square-on fields are both below zero. It is written as
# max(a, b), mended round the corner, so that only signs are needed on the faces.
fn _corner(a, b) { max(min(length(max([a, b], 0)), _steep * min(a, b)), a, b) }

# A disc of radius r. Example: circle(10)
fn circle(r) { _shape(length([x, y]) - _size(r, "r")) }

# A rectangle, with corners of radius round. Example: rect(30, 20, round: 4)
fn rect(w, h, round = 0) {
  half = [_size(w, "w"), _size(h, "h")] / 2
  r = _rounding(round, half)
  q = abs([x, y]) - (half - r)
  _shape(_corner(q.x, q.y) - r)
}

# A ball of radius r. Example: sphere(10)
fn sphere(r) { _shape(length(p) - _size(r, "r")) }

# A box w along x, d along y and h along z, with edges of radius round.
# Example: box(30, 20, 10, round: 2)
fn box(w, d, h, round = 0) {
  half = [_size(w, "w"), _size(d, "d"), _size(h, "h")] / 2
  r = _rounding(round, half)
  q = abs(p) - (half - r)
  _shape(_corner(_corner(q.x, q.y), q.z) - r)
}

# A cylinder of radius r and height h, with rims of radius round.
# Example: cylinder(10, 30, round: 2)
fn cylinder(r, h, round = 0) {
  half = [_size(r, "r"), _size(h, "h") / 2]
  rim = _rounding(round, half)
  q = [length([x, y]), abs(z)] - (half - rim)
  _shape(_corner(q.x, q.y) - rim)
}

# A cone of radius r1 at the bottom and r2 at the top. Example: cone(10, 0, 20)
fn cone(r1, r2, h) {
  q = [length([x, y]), z]
  bottom = [_size(r1, "r1"), -_size(h, "h") / 2]
  top = [_size(r2, "r2"), h / 2]
  along = normalize(top - bottom)
  side = dot(q - bottom, [along.y, -along.x])
  rims = for end in [[bottom, -1], [top, 1]] {
    d = q - end[0]
    min(length(d), _steep * min(d.x, end[1] * dot(d, along)))
  }
  _shape(max(max(rims), side, abs(z) - h / 2))
}

# A ring: a tube of radius minor round a circle of radius major. Example: torus(20, 5)
fn torus(major, minor) {
  _shape(length([length([x, y]) - _size(major, "major"), z]) - _size(minor, "minor"))
}

# A rounding no larger than the shape has room for.
fn _rounding(round, half) { if _is(round, 0) { 0 } else { min(_size(round, "round"), min(half)) } }

# A 2D shape raised from z = 0 to h. On the way it turns by twist degrees, and
# grows by the factor scale; with either, the field is no longer a true distance.
# Example: rect(20, 20).extrude(40, twist: 90, scale: 0.5)
fn extrude(s, h, twist = 0, scale = 1) {
  rise = clamp(z / _size(h, "h"), 0, 1)
  k = if _is(scale, 1) { 1 } else { max(1 + (_size(scale, "scale") - 1) * rise, 1e-6) }
  q = _turned(x, y, _weigh(twist, rise)) / k
  _reshape(_solid(s).remap([q.x, q.y, 0]), fn(f) { _corner(f * k, abs(z - h / 2) - h / 2) })
}

# A 2D shape spun round z, with its x as the radius and its y as the height.
# Example: circle(5).move(x: 20).revolve()
fn revolve(s) { _solid(s).remap([length([x, y]), z, 0]) }
