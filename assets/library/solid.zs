# 3D shapes
#
# Each is centred on the origin, with its axis along z, unless it is made from points.
# A point is [x, y, z], or [x, y] for one at z = 0.

# A ball of radius r.
# Example: sphere(10)
fn sphere(r) { _convex(length(p) - _size(r, "r"), r) }

# A box w along x, d along y and h along z, with edges of radius round.
# Example: box(30, 20, 10, round: 2)
fn box(w, d, h, round = 0) {
  half = [_size(w, "w"), _size(d, "d"), _size(h, "h")] / 2
  r = _rounding(round, half)
  q = abs(p) - (half - r)
  _convex(_corner(_corner(q.x, q.y), q.z) - r, [half, r])
}

# A cylinder of radius r and height h, with rims of radius round.
# Example: cylinder(10, 30, round: 2)
fn cylinder(r, h, round = 0) {
  half = [_size(r, "r"), _size(h, "h") / 2]
  rim = _rounding(round, half)
  q = [length([x, y]), abs(z)] - (half - rim)
  _convex(_corner(q.x, q.y) - rim, [half, rim])
}

# A cone of height h, with radius r1 at the bottom and r2 at the top.
# Example: cone(10, 0, 20)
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
  _convex(max(max(rims), side, abs(z) - h / 2), [r1, r2, h])
}

# A ring: a tube of radius minor round a circle of radius major.
# Example: torus(20, 5)
fn torus(major, minor) {
  _exact(length([length([x, y]) - _size(major, "major"), z]) - _size(minor, "minor"), [major, minor])
}

# A rod of radius r with round ends, whose centres are the points a and b.
# Example: capsule([0, 0, 0], [20, 0, 15], 5)
fn capsule(a, b, r) { tube([_point(a, 3, "a"), _point(b, 3, "b")], r) }

# A solid wire of radius r through two or more points, with round ends and bends. The list
# may hold other lists of points. For a pipe, subtract a thinner and longer one.
# Example: tube(for i in range(97) { [12cos(i / 5), 12sin(i / 5), i / 3] }, 2)
fn tube(points, r) {
  path = _points(points, 3, 2)
  d = _wire(path)
  if _is(d, false) { d = _to_path(path) }
  _swept(d - _size(r, "r"), path, r)
}

fn _to_path(path) {
  squares = for i in range(len(path) - 1) {
    span = path[i + 1] - path[i]
    size = length(span)
    none = 1 - sign(size) # so that a lone point has a direction
    u = (span + [none, 0, 0]) / (size + none)
    q = p - (path[i] + span / 2)
    across = _weigh([u.z, u.x, u.y], [q.y, q.z, q.x]) - _weigh([u.y, u.z, u.x], [q.z, q.x, q.y])
    sum(square(across)) + square(max(abs(sum(_weigh(u, q))) - size / 2, 0))
  }
  sqrt(min(squares))
}

# A stretched ball that reaches rx, ry and rz along the axes.
# Example: ellipsoid(24, 16, 10).shell(1.5) & z < 3
fn ellipsoid(rx, ry, rz) { _shape(_oval(p, [_positive(rx, "rx"), _positive(ry, "ry"), _positive(rz, "rz")])) }
