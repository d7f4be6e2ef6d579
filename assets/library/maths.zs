# Maths
#
# Each function takes numbers, fields, shapes (for their fields) and lists of them. Angles are radians.

# 3.14159…, half a turn.
# Example: y = sin(pi * x)
# Built in: pi

# A whole turn: 2pi.
# Example: y = sin(tau * x / 5)
tau = 2pi

# 2.71828…, the base of ln.
# Example: y = e^x
# Built in: e

# One inch in millimetres.
# Example: circle(2inch)
inch = 25.4

# The size of a, without its sign.
# Example: abs(x) + abs(y) < 5
# Built in: abs(a)

# The square root.
# Example: y = sqrt(x)
# Built in: sqrt(a)

# a times itself.
# Example: y = square(x)
# Built in: square(a)

# The same as base^exponent.
# Example: y = pow(2, x)
# Built in: pow(base, exponent)

# e to the power a.
# Example: y = exp(-x^2)
# Built in: exp(a)

# The natural logarithm.
# Example: y = ln(x)
# Built in: ln(a)

# The logarithm to base 10.
# Example: y = log10(x)
# Built in: log10(a)

# The sine.
# Example: y = sin(x)
# Built in: sin(a)

# The cosine.
# Example: y = cos(x)
# Built in: cos(a)

# The tangent.
# Example: y = tan(x)
# Built in: tan(a)

# The angle whose sine is a.
# Example: y = asin(x)
# Built in: asin(a)

# The angle whose cosine is a.
# Example: y = acos(x)
# Built in: acos(a)

# The angle whose tangent is a.
# Example: y = atan(x)
# Built in: atan(a)

# The angle of the point (x, y), from -pi to pi.
# Example: length([x, y]) < 6 + cos(5atan2(y, x))
# Built in: atan2(y, x)

# Rounds down.
# Example: y < floor(x)
# Built in: floor(a)

# Rounds up.
# Example: y < ceil(x)
# Built in: ceil(a)

# Rounds to the nearest whole number; halves go away from zero.
# Example: y < round(x)
# Built in: round(a)

# The remainder of a over b, never negative. The same as a % b.
# Example: y < mod(x, 3)
# Built in: mod(a, b)

# The least of several values, or of one list.
# Example: y = min(x, 2, 5 - x)
# Built in: min(values…)

# The greatest of several values, or of one list.
# Example: max(abs([x, y])) < 5
# Built in: max(values…)

# The total of several values, or of one list.
# Example: y = sum(for k in range(1, 20, 2) { sin(k * x) / k })
# Built in: sum(values…)

# The hyperbolic sine.
# Example: y = sinh(x)
fn sinh(a) { (exp(a) - exp(-field(a))) / 2 }

# The hyperbolic cosine.
# Example: y = cosh(x)
fn cosh(a) { (exp(a) + exp(-field(a))) / 2 }

# The hyperbolic tangent.
# Example: y = tanh(x)
fn tanh(a) { 1 - 2 / (exp(2field(a)) + 1) }

# What is left after rounding down.
# Example: y = fract(x)
fn fract(a) { mod(a, 1) }

# -1, 0 or 1.
# Example: y < sign(x)
fn sign(a) { _compare(a, 0) }

# a, kept from low to high.
# Example: y = clamp(x, -1, 1)
fn clamp(a, low, high) { min(max(a, low), high) }

# a when t is 0, and b when t is 1.
# Example: y = mix(1, 3, x)
fn mix(a, b, t) { field(a) * (1 - field(t)) + field(b) * field(t) }

# Rises smoothly from 0 at low to 1 at high.
# Example: y = smoothstep(0, 2, x)
fn smoothstep(low, high, a) {
  t = clamp((field(a) - field(low)) / (field(high) - field(low)), 0, 1)
  square(t) * (3 - 2t)
}

# The length of a vector.
# Example: length(p) - 10
fn length(v) { sqrt(sum(square(v))) }

# The dot product.
# Example: dot(p, [1, 1, 1]) < 0
fn dot(a, b) { sum(field(a) * field(b)) }

# The cross product of two vectors of three.
# Example: length(cross(p, [1, 1, 1])) - 2
fn cross(a, b) {
  a = field(a)
  b = field(b)
  if len(a) != 3 | len(b) != 3 { _fail("it takes two lists of three", "for 2D points, write a.x * b.y - a.y * b.x") }
  [a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x]
}

# The vector of length 1 in the same direction.
# Example: normalize(p).z < 0.5
fn normalize(v) { field(v) / length(v) }

# An angle in degrees as radians.
# Example: y = sin(radians(30x))
fn radians(angle) { field(angle) * (pi / 180) }

# An angle in radians as degrees.
# Example: degrees(atan2(y, x)) < 30
fn degrees(angle) { field(angle) * (180 / pi) }

# Smooth random hills from -1 to 1, about one unit across, over one, two or three
# coordinates.
# Example: sphere(20).displace(2noise(p / 6))
fn noise(p, seed = 0) {
  at = field(if _is_list(p) { p } else { [p] })
  if len(at) < 1 | len(at) > 3 { _fail("it takes one, two or three coordinates", "for example: noise(p / 5)") }
  if _is_field(seed) { _fail("seed must be a number, not a field", "the coordinates go in one list, as in noise([x, y])") }
  _number(seed, "seed")
  # A half is added so that no key is zero, whose two signs hash differently.
  clamp(2.4 * _hills(floor(at) + 0.5, fract(at), len(at) - 1, [], seed), -1, 1)
}

# Blends the random slopes at the corners of a cell, one axis at a time.
fn _hills(cell, within, axis, corner, seed) {
  if axis < 0 {
    slope = for k in range(len(cell)) { _random(seed, cell + corner, k + 0.5) - 0.5 }
    dot(slope, within - corner)
  } else {
    sides = for side in [0, 1] {
      longer = for k in range(len(corner) + 1) { if k == 0 { side } else { corner[k - 1] } }
      _hills(cell, within, axis - 1, longer, seed)
    }
    t = within[axis]
    mix(sides[0], sides[1], t^3 * (t * (6t - 15) + 10))
  }
}
