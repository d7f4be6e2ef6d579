# From 2D to 3D, and back

# The 2D shape s, raised from z = 0 to h. On the way it turns by twist degrees, and
# grows by the factor scale.
# Distance: kept. With a twist or a scale it is approximate.
# Example: rect(20, 20).extrude(40, twist: 90, scale: 0.5)
fn extrude(s, h, twist = 0, scale = 1) {
  rise = clamp(z / _size(h, "h"), 0, 1)
  k = if _is(scale, 1) { 1 } else { max(1 + (_size(scale, "scale") - 1) * rise, 1e-6) }
  q = _turned(x, y, _weigh(_number(twist, "twist"), rise)) / k
  _reshape(_profile(s).remap([q.x, q.y, 0]), fn(f) { _corner(f * k, abs(z - h / 2) - h / 2) })
}

# A 2D shape spun round z, with its x as the radius and its y as the height. What lies
# at x below zero is left out.
# Distance: kept, for a shape that stays at x above zero or is the same on both sides.
# Example: circle(5).move(x: 20).revolve()
fn revolve(s) { _profile(s).remap([length([x, y]), z, 0]) }

# A solid that is the 2D shape a at z = 0, and turns smoothly into b at z = h; colours blend
# too. The two should overlap, as seen from above, or the middle may be empty.
# Distance: approximate: corrected for the lean of the sides, so a shell is close to its thickness.
# Example: loft(rect(40, 40, round: 4), circle(12), 40)
fn loft(a, b, h) {
  bottom = _profile(a).remap([x, y, 0])
  top = _profile(b).remap([x, y, 0])
  lean = clamp((field(top) - field(bottom)) / _positive(h, "h"), -4, 4)
  blend = morph(bottom, top, clamp(z / h, 0, 1))
  _reshape(blend, fn(f) { _corner(f / sqrt(1 + square(lean)), abs(z - h / 2) - h / 2) })
}

# The 2D shape in which the level plane at height z cuts s. It is taken a hair above z, so
# that a base at that height counts. To offset or extrude a slice, take it well away from
# level faces.
# Distance: a bound: it is the distance in 3D, which may be to a surface above or below.
# Example: torus(20, 8).rotate(x: 20).slice(3)
fn slice(s, z = 0) { _solid(s).remap([x, y, _number(z, "z") + 2e-6 * (abs(z) + 5)]) }

# A shape that is meant to be 2D.
fn _profile(s) {
  whole = _solid(s)
  if _is_flat(whole) == false {
    _warn("this shape is 3D, so only its slice at z = 0 is used",
      "give a 2D shape, or slice(s, z); to trim a shape that changes with z, write s & 0 < z < h")
  }
  whole
}
