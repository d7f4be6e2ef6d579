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
# too. They may differ in place, size and outline. Both are measured, so sliders that change
# them run the script again. For a hollow one, loft solid outlines and then use shell.
# Example: loft(rect(50, 30, round: 4), circle(10).move(x: 20), 40)
fn loft(a, b, h) {
  t = clamp(z / _positive(h, "h"), 0, 1)
  ends = for end in [a, b] { _profile(end).remap([x, y, 0]) }
  spreads = for end in ends { _spread(end) }
  if len(spreads[0]) == 0 | len(spreads[1]) == 0 { spreads = [[[0, 0], [1, 1]], [[0, 0], [1, 1]]] }
  # A blend of fields is good only where they are alike, so at each height both ends are first
  # brought to one centre and one size.
  change = spreads[1] - spreads[0]
  size = spreads[0][1] + _weigh(change[1], t)
  q = ([x, y] - (spreads[0][0] + _weigh(change[0], t))) / size
  stretches = for own in spreads { size / own[1] }
  gains = for stretch in stretches { sum(stretch) / 2 }
  fitted = for i in [0, 1] { _reshape(ends[i].remap(spreads[i][0] + q * spreads[i][1]), fn(f) { f * gains[i] }) }
  # The slopes are worked out as if the outline faced the way that an ellipse does.
  outwards = square(q / size) + 1e-6 / square(size)
  normal = q / size / sqrt(sum(outwards))
  share = outwards / sum(outwards)
  slopes = for i in [0, 1] { gains[i] * sqrt(sum(share / square(stretches[i]))) }
  slope = clamp(mix(slopes[0], slopes[1], t), 0.5, 8)
  _reshape(morph(fitted[0], fitted[1], t), fn(f) {
    spreading = sum(_weigh(change[0], normal) + _weigh(change[1], normal * q - f / slope * share / size))
    lean = clamp(((field(fitted[1]) - field(fitted[0])) / slope - spreading) / h, -4, 4)
    _corner(f / (slope * sqrt(1 + square(lean))), abs(z - h / 2) - h / 2)
  })
}

# The 2D shape in which the level plane at height z cuts s. It is taken a hair above z, so
# that a base at that height counts. To offset or extrude a slice, take it well away from
# level faces.
# Example: torus(20, 8).rotate(x: 20).slice(3)
fn slice(s, z = 0) { _solid(s).remap([x, y, _number(z, "z") + 2e-6 * (abs(z) + 5)]) }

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
