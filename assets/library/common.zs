# What the other files share. Names that start with _ are hidden from scripts.

# Times this, a field is a gate: min(f, _steep * g) is f wherever g is above zero,
# and out of the way of a max elsewhere. A tile on one side of the gate drops the
# other from its tape.
_steep = 4096

# Not zero, and too small to move any ordinary value.
_tiny = 1e-20

# The distance to where two square-on fields are both below zero. It is written as
# max(a, b), mended round the corner, so that only signs are needed on the faces.
fn _corner(a, b) { max(min(length(max([a, b], 0)), _steep * min(a, b)), a, b) }

# The shape of a field that is the distance to a path, less a radius. Inside a bend, that is not the distance to the surface.
fn _swept(f, path, r) { if len(path) == 2 { _convex(f, [path, r]) } else { _exact_outside(f, [path, r]) } }

# A rounding no larger than the shape has room for.
fn _rounding(round, half) { if _is(round, 0) { 0 } else { min(_size(round, "round"), min(half)) } }

# A distance d with the sign of a simpler field, side, which is then all that a picture
# has to work out. Right on the surface, where d has no slope, side lends its own.
fn _signed(side, d) { max(min(_steep * side, max(d, min(side, _tiny))), -d - _tiny) }

# How far the 2D point q is to the right of the line from a to b, and the square of its
# distance from the stretch between them. Along and across are apart, for tight intervals.
# It makes few lists, since a polygon calls it for every edge.
fn _edge(q, a, b) {
  dx = b.x - a.x
  dy = b.y - a.y
  size = sqrt(dx * dx + dy * dy)
  none = 1 - _compare(size, 0) # so that a lone point has a direction
  dx = (dx + none) / (size + none)
  dy = dy / (size + none)
  side = _weigh(dy, q.x) - _weigh(dx, q.y) - (dy * a.x - dx * a.y)
  along = _weigh(dx, q.x) + _weigh(dy, q.y) - (dx * a.x + dy * a.y + size / 2)
  [side, square(side) + square(max(abs(along) - size / 2, 0))]
}

# The point q, mirrored into the wedge from the x axis to 180 / n degrees. Each mirror
# halves the wedge, which needs no angle, and so leaves no seam.
fn _kaleidoscope(q, n) { _halve([q.x, abs(q.y)], n, 180 / n, 0) }

fn _halve(q, wedges, angle, passed) {
  if wedges == 1 & passed % 2 == 0 { q } else {
    half = ceil(wedges / 2)
    turned = _turned(q.x, q.y, half * angle)
    _halve([turned.x, abs(turned.y)], half, angle, passed + half)
  }
}

# The distance from q to an ellipse or an ellipsoid. That is the most that q is beyond any
# tangent. Newton's method finds the best one, and an error in it counts only as its square.
fn _oval(q, radii) {
  least = min(radii)
  r = radii / least
  at = abs(q) / least + 1e-6
  spread = square(r) - 1
  reach = r * at
  isLong = sign(spread)
  # The best s makes the squares of reach / (s + spread) add up to 1. Each guess is below it.
  fn better(s, counted) {
    w = _weigh(counted, square(reach / (s + spread)))
    total = sum(w)
    s + max(sqrt(total) - 1, 0) * total / max(sum(w / (s + spread)), _tiny)
  }
  s = max(max(reach - spread), 1e-6)
  if len(q) == 3 { s = better(s, isLong) }
  # Newton creeps near the shortest axis's pole, so that is solved with the rest taken as straight.
  long = _weigh(isLong, square(reach / (s + spread)))
  short = sum(_weigh(1 - isLong, square(reach)))
  s = max(s, min(sqrt(short / max(2 - 2sum(long), 1e-9)), exp(ln(short / max(4sum(long / (s + spread)), 1e-9)) / 3)))
  for axis in q { s = better(s, 1) }
  normal = at / (s + spread)
  d = least * (sum(normal * (at - 1e-6)) - length(normal * r)) / max(length(normal), _tiny)
  # A stretched ball has the same sign, and limits the distance both ways.
  side = length(q / radii) - 1
  near = abs(side * least)
  max(min(side * max(radii), max(d, near)), min(d, -near) - _tiny)
}
