# Transforms
#
# Each gives a changed copy of a shape, with its colours and parts.

# Shifts a shape by the distances x, y and z, or by a list of them.
# Example: box(20, 20, 4) + sphere(5).move(z: 10)
fn move(s, x = 0, y = 0, z = 0) { _rigid(s, p - _three(x, y, z, 0), [x, y, z]) }

# Turns a shape about x, then y, then z, in degrees. A lone number is z.
# Example: box(30, 20, 2) + box(30, 20, 2).rotate(x: 60)
fn rotate(s, x = 0, y = 0, z = 0) {
  # _lone is true in a call with just a shape and one unnamed argument.
  angle = if _lone & _is_list(x) == false { [0, 0, _number(x, "the angle")] } else { _three(x, y, z, 0) }
  # One matrix, since intervals grow with each turn that they go through.
  xy = _turned([1, 0, 0], [0, 1, 0], angle.z)
  zx = _turned([0, 0, 1], xy[0], angle.y)
  yz = _turned(xy[1], zx[0], angle.x)
  _rigid(s, for row in [zx[1], yz[0], yz[1]] { sum(_weigh(row, p)) })
}

# Resizes a shape about the origin: by one factor k, or by the factors x, y and z.
# Example: sphere(5).scale(z: 2)
fn scale(s, x = 1, y = 1, z = 1, k = 1) {
  factors = _number(k, "k") * if _lone & _is_list(x) == false { [_number(x, "k"), x, x] } else { _three(x, y, z, 1) }
  for factor in factors {
    if _is(factor, 0) { _fail("a factor cannot be 0", "a factor of 1 leaves an axis as it is") }
  }
  # A 2D shape is the same at any height, so its z does not count.
  isEven = _is_field(factors.x) == false & _is(factors.x, factors.y) & (_is(factors.x, factors.z) | _is_flat(s))
  if isEven & _is(factors.x, factors.z) == false { factors = [factors.x, factors.x, factors.x] }
  if isEven { _keeping(s, fn(s) { _scaled(s, factors) }) } else { _scaled(s, factors) }
}

fn _scaled(s, factors) { _reshape(remap(s, p / factors), fn(f) { f * min(abs(factors)) }) }

# The mirror image along "x", "y" or "z", without the original.
# Example: horn = cone(5, 1, 20).rotate(y: 30).move(x: 10); horn + horn.mirror("x").color("gold")
fn mirror(s, axis = "x") {
  _rigid(s, if _is(axis, "x") | _is(axis, "X") { [-x, y, z] }
    else if _is(axis, "y") | _is(axis, "Y") { [x, -y, z] }
    else if _is(axis, "z") | _is(axis, "Z") { [x, y, -z] }
    else { _fail("the axis must be \"x\", \"y\" or \"z\"", "write it in quotes: mirror(s, \"x\")") })
}

# Winds a shape round the z axis, like a label on a can of radius r. Its x becomes the length
# round the can, from the front; its y becomes the height; and its z, the distance out from
# the can. So extruded text stands out, and reads from outside. A 2D shape reaches from the
# axis outwards without end, ready to cut with. A shape that is longer than one turn goes on
# over itself; of one that is endless along x, the turn round x = 0 is taken.
# Example: (rect(20tau, 14) - circle(4).array(10, 2tau)).extrude(2).wrap(20)
fn wrap(s, r) {
  quarter = _positive(r, "r") * pi / 2
  whole = _solid(s)
  ends = if _ends_along_x(whole) { _rough_extent(whole) } else { [] }
  reach = if len(ends) > 0 { [ends[0].x, ends[1].x] / quarter } else { [-1, 1] }
  middle = round(sum(reach) / 2)
  turns = ceil(max(abs(reach - middle)) / 2 + 0.1)
  if turns > _most_turns {
    _fail("the shape goes round more than " + _most_turns + " times", "use a larger r, or a shorter shape")
  }
  q = _turned(x, y, 90middle)
  _coiled(whole, q.x, -q.y, turns, fn(angle) { [angle * r + _weigh(middle, quarter), z, length([x, y]) - r] })
}

# Curves a shape's x axis into an arc, so that a length of width turns through angle degrees.
# The line x = z = 0 stays where it is, and the ends go down, or up for a negative angle;
# lengths are kept at z = 0. A 2D shape bends in its own plane, with y in place of z.
# Without a width the shape's own is found, and sliders that change the shape run the script again.
# Example: (box(100, 40, 3) - circle(5).array([6, 2], 16)).bend(120)
fn bend(s, angle, width = "own") {
  _at_least(360, abs(_number(angle, "angle")), "it cannot bend by {limit} degrees", "360 closes a ring; for more turns, use wrap")
  whole = _solid(s)
  if _is(width, "own") {
    ends = _ending(_extent(whole), [0], "give a width, as in bend(s, 90, 100)")
    width = ends[1].x - ends[0].x
    depth = if _is_flat(whole) { [ends[0].y, ends[1].y] } else { [ends[0].z, ends[1].z] }
    if _exceeds(max(-depth * radians(angle)), 1.001width) {
      _warn("the shape reaches past the centre of the bend, and is cut off there",
        "it is bent along x: lay an upright shape down first, with rotate(y: 90), or bend it less")
    }
  }
  # Any straighter, and the centre would be too far away for float32.
  r = _positive(width, "width") / radians(max(abs(angle), 0.1))
  side = sign(sign(angle) + 0.5)
  flat = _is_flat(whole)
  ahead = r + side * if flat { y } else { z }
  height = side * (length([x, ahead]) - r)
  if _is(angle, 0) { whole }
  else { _coiled(whole, x, ahead, 1, fn(a) { if flat { [a * r, height] } else { [a * r, y, height] } }) }
}

# Twists a shape about the z axis. It stays as it is up to the height from, and is turned by
# angle degrees at the height to and above. Those are its own bottom and top unless given.
# Example: box(24, 10, 60, round: 2).twist(180)
fn twist(s, angle, from = "min", to = "max") {
  remap(_solid(s), _turned(x, y, _weigh(_number(angle, "angle"), _rise(s, from, to))))
}

# Narrows or widens a shape about the z axis. It stays as it is up to the height from, and is
# scale times as wide at the height to and above. Those are its own bottom and top unless
# given. scale may be a list of two, for x and y.
# Example: box(30, 30, 40, round: 4).taper(0.4)
fn taper(s, scale, from = "min", to = "max") {
  factors = if _is_list(scale) { scale } else { [scale, scale] }
  if len(factors) != 2 { _fail("scale must be a number, or a list of two", "for example: 0.5, or [1, 0.5] to narrow only y") }
  rise = _rise(s, from, to)
  k = for factor in factors { max(1 + (_size(factor, "scale") - 1) * rise, 1e-6) }
  _reshape(remap(_solid(s), [x, y] / k), fn(f) { f * clamp(min(k), 0.25, 1) })
}

_most_turns = 500

# From 0 at one height to 1 at another. "min" and "max" stand for those of the shape.
fn _rise(s, from, to) {
  if _is(from, "min") | _is(to, "max") {
    if _is_flat(s) { _fail("a 2D shape has no height", "use extrude(s, h, twist: 90, scale: 0.5), or give from and to") }
    ends = _ending(_extent(s), [2], "give the heights, as in from: 0, to: 50")
    if _is(from, "min") { from = ends[0].z }
    if _is(to, "max") { to = ends[1].z }
  }
  _above(_number(to, "to"), _number(from, "from"), "to is {v}, which is not above from, {limit}", "give the lower height first")
  clamp((z - from) / (to - from), 0, 1)
}

# A shape seen at the coordinates that place gives for the angle from ahead towards across,
# over some half turns each way. Each half turn is a copy, whose angle jumps only where the
# copy is switched off; so there is no jump for intervals to trip on.
fn _coiled(s, across, ahead, halves, place) {
  overlap = 0.01
  snug = 1 - 4e-6 # so that ends that meet leave no crack
  union(for half in range(-halves, halves) {
    side = 1 - 2mod(half, 2)
    angle = (half + 0.5) * pi - atan2(side * ahead, side * across)
    _reshape(remap(s, place(snug * angle)), fn(f) { max(f, -_steep * (side * across + overlap)) })
  })
}

# Three amounts, from three arguments or from a list of two or three in the first.
fn _three(x, y, z, rest) {
  amounts = if _is_list(x) == false { [x, y, z] }
    else if len(x) == 3 & _is(y, rest) & _is(z, rest) { x }
    else if len(x) == 2 & _is(y, rest) { [x[0], x[1], z] }
    else { _fail("it takes up to three amounts, or one list of two or three", "for example: (1, 2, 3), (z: 3) or ([1, 2, 3])") }
  [_number(amounts.x, "x"), _number(amounts.y, "y"), _number(amounts.z, "z")]
}

# The coordinates u and v, in a frame turned by angle degrees from u towards v.
fn _turned(u, v, angle) {
  t = _turn(angle)
  [_weigh(t.x, u) + _weigh(t.y, v), _weigh(t.x, v) - _weigh(t.y, u)]
}
