# 3D shapes
#
# Each is centred on the origin, with its axis along z.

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
