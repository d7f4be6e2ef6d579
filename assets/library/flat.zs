# 2D shapes
#
# Each is centred on the origin.

# A disc of radius r. Example: circle(10)
fn circle(r) { _shape(length([x, y]) - _size(r, "r")) }

# A rectangle, with corners of radius round. Example: rect(30, 20, round: 4)
fn rect(w, h, round = 0) {
  half = [_size(w, "w"), _size(h, "h")] / 2
  r = _rounding(round, half)
  q = abs([x, y]) - (half - r)
  _shape(_corner(q.x, q.y) - r)
}
