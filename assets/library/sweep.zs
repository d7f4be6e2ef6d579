# From 2D to 3D, and back

# The 2D shape s, raised from z = 0 to h. On the way it turns by twist degrees, and
# grows by the factor scale.
# Example: rect(20, 20).extrude(40, twist: 90, scale: 0.5)
fn extrude(s, h, twist = 0, scale = 1) {
  rise = clamp(z / _size(h, "h"), 0, 1)
  k = if _is(scale, 1) { 1 } else { max(1 + (_size(scale, "scale") - 1) * rise, 1e-6) }
  q = _turned(x, y, _weigh(_number(twist, "twist"), rise)) / k
  fn raised(profile) { _reshape(profile.remap([q.x, q.y, 0]), fn(f) { _corner(f * k, abs(z - h / 2) - h / 2) }) }
  if _is(twist, 0) & _is(scale, 1) & _is_field(h) == false { _keeping(_profile(s), raised) } else { raised(_profile(s)) }
}

# A 2D shape spun round z, with its x as the radius and its y as the height. What lies
# at x below zero is left out.
# Example: circle(5).move(x: 20).revolve()
fn revolve(s) { _revolved(_profile(s), fn(profile) { profile.remap([length([x, y]), z, 0]) }) }

# A solid that is the 2D shape a at z = 0, and turns smoothly into b at z = h; colours blend
# too. They may differ in place, size and outline. Holes turn into holes, and a wall that is the
# same at both ends stays straight. Sliders that change a or b run the script again.
# Example: loft(rect(50, 30, round: 4), circle(10).move(x: 20), 40)
fn loft(a, b, h) {
  t = clamp(z / _positive(h, "h"), 0, 1)
  section = []
  for layer in _loft_layers(_profile(a), _profile(b)) {
    between = _between(layer[0], layer[1], t)
    section = if layer[2] { [section[0] - between] } else { [union(section, between)] }
  }
  _reshape(section[0], fn(f) { _corner(f, abs(z - h / 2) - h / 2) })
}

# A blend of distances is good only where they are alike, so at each height both ends are first
# brought to one centre and one size.
fn _between(ends, spreads, t) {
  change = spreads[1] - spreads[0]
  size = spreads[0][1] + _weigh(change[1], t)
  q = ([x, y] - (spreads[0][0] + _weigh(change[0], t))) / size
  fitted = for i in [0, 1] {
    own = spreads[i]
    _reshape(ends[i].remap(own[0] + q * own[1]), fn(f) { f * (sum(size / own[1]) / 2) })
  }
  morph(fitted[0], fitted[1], t)
}

# The most that a point is beyond any tangent of an arc, whose normals are within half of the angle facing.
fn _beyond_fan(center, r, facing, half) {
  q = _turned(x - center.x, y - center.y, facing)
  if _is(half, 0) { q.x } else {
    last = _turned(q.x, abs(q.y), half)
    length([max(last.x, 0), min(last.y, 0)]) + min(last.x, 0) - r
  }
}

# The 2D shape in which the level plane at height z cuts s. It is taken a hair above z, so
# that a base at that height counts.
# Example: torus(20, 8).rotate(x: 20).slice(3)
fn slice(s, z = 0) { _solid(s).remap([x, y, _number(z, "z") + 2e-6 * (abs(z) + 50)]) }

# The 2D shape that s covers, seen from above. For another side, rotate s first.
# Example: (torus(20, 5).rotate(x: 60) + box(70, 4, 4)).shadow()
# Built in: shadow(s)

# A shape that is meant to be 2D.
fn _profile(s) {
  whole = _solid(s)
  if _is_flat(whole) == false {
    _warn("this shape is 3D, so only its slice at z = 0 is used",
      "give a 2D shape, or slice(s, z); to trim a shape that changes with z, write s & 0 < z < h")
    whole = whole.remap([x, y, 0])
  }
  whole
}
