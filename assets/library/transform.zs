# Transforms. Each moves a shape by asking for its field at other coordinates.
# _lone is true in a call with just a shape and one unnamed argument.

# Shifts a shape, by up to three distances or a list. Example: sphere(5).move(z: 10)
fn move(s, x = 0, y = 0, z = 0) { remap(s, p - _three(x, y, z, 0)) }

# Turns a shape about x, then y, then z, in degrees. A lone number is z.
# Example: box(20, 10, 5).rotate(x: 90)
fn rotate(s, x = 0, y = 0, z = 0) {
  angle = if _lone & _is_list(x) == false { [0, 0, x] } else { _three(x, y, z, 0) }
  # One matrix, since intervals grow with each turn that they go through.
  xy = _turned([1, 0, 0], [0, 1, 0], angle.z)
  zx = _turned([0, 0, 1], xy[0], angle.y)
  yz = _turned(xy[1], zx[0], angle.x)
  remap(s, for row in [zx[1], yz[0], yz[1]] { sum(_weigh(row, p)) })
}

# Resizes a shape about the origin: by one factor, which keeps distances true, or
# by one for each axis, which makes them a bound. Example: sphere(5).scale(z: 2)
fn scale(s, x = 1, y = 1, z = 1, k = 1) {
  factors = k * if _lone & _is_list(x) == false { [x, x, x] } else { _three(x, y, z, 1) }
  for factor in factors {
    if _is(factor, 0) { _fail("a factor cannot be 0", "a factor of 1 leaves an axis as it is") }
  }
  _reshape(remap(s, p / factors), fn(f) { f * min(abs(factors)) })
}

# The mirror image along "x", "y" or "z", without the original.
# Example: sphere(5).move(x: 10).mirror("x")
fn mirror(s, axis = "x") {
  remap(s, if _is(axis, "x") | _is(axis, "X") { [-x, y, z] }
    else if _is(axis, "y") | _is(axis, "Y") { [x, -y, z] }
    else if _is(axis, "z") | _is(axis, "Z") { [x, y, -z] }
    else { _fail("the axis must be \"x\", \"y\" or \"z\"", "write it in quotes: mirror(s, \"x\")") })
}

# Three amounts, from three arguments or from a list of two or three in the first.
fn _three(x, y, z, rest) {
  amounts = if _is_list(x) == false { [x, y, z] }
    else if len(x) == 3 & _is(y, rest) & _is(z, rest) { x }
    else if len(x) == 2 & _is(y, rest) { [x[0], x[1], z] }
    else { _fail("it takes up to three amounts, or one list of two or three", "for example: (1, 2, 3), (z: 3) or ([1, 2, 3])") }
  for amount in amounts {
    if _is_list(amount) { _fail("an amount cannot be a list", "for example: (1, 2, 3), (z: 3) or ([1, 2, 3])") }
    field(amount)
  }
}

# The coordinates u and v, in a frame turned by angle degrees from u towards v.
fn _turned(u, v, angle) {
  t = _turn(angle)
  [_weigh(t.x, u) + _weigh(t.y, v), _weigh(t.x, v) - _weigh(t.y, u)]
}
