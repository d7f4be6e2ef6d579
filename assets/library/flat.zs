# 2D shapes
#
# Each is centred on the origin, unless it is made from points. A point is [x, y]. A list of
# points may hold other lists of them, so curves and corners join up: [[0, 0], arc(9, 0, 90)].

# A disc of radius r.
# Example: circle(10)
fn circle(r) { _convex(length([x, y]) - _size(r, "r"), r) }

# A rectangle w along x and h along y, with corners of radius round.
# Example: rect(30, 20, round: 4)
fn rect(w, h, round = 0) {
  half = [_size(w, "w"), _size(h, "h")] / 2
  r = _rounding(round, half)
  q = abs([x, y]) - (half - r)
  _convex(_corner(q.x, q.y) - r, [half, r])
}

# An oval that reaches rx along x and ry along y.
# Example: ellipse(20, 10).shell(2)
fn ellipse(rx, ry) { _convex(_oval([x, y], [_positive(rx, "rx"), _positive(ry, "ry")]), [rx, ry]) }

# A regular polygon with n corners at radius r, one of them on the x axis. A hexagon that
# is w across its flats has r = w / sqrt(3).
# Example: ngon(6, 10) - circle(5)
fn ngon(n, r) {
  n = _whole(n, "n", 3)
  q = _kaleidoscope([x, y], n)
  flat = _turned(q.x, q.y, 180 / n) + _turn(180 / n) * [-_size(r, "r"), r]
  _convex(max(flat.x, min(length([flat.x, min(flat.y, 0)]), _steep * flat.x)), r)
}

# A star with n tips at radius outer, one of them straight up, and notches at radius inner.
# Example: star(5, 20, 9).offset(1)
fn star(n, outer, inner) {
  n = _whole(n, "n", 2)
  tip = [_positive(outer, "outer"), 0]
  edge = _edge(_kaleidoscope([y, x], n), tip, _positive(inner, "inner") * _turn(180 / n))
  _exact(_signed(edge[0], sqrt(edge[1])), [outer, inner])
}

# What lies within three or more points, joined in order and back to the first. They may
# run either way round. Where the outline crosses itself, what it goes round twice is a hole.
# Example: polygon([[0, 0], [30, 0], [30, 6], arc(8, 270, 180, center: [14, 14]), [6, 24], [0, 24]])
fn polygon(points) {
  corners = _points(points, 2, 3)
  table = _long_polygon(corners)
  if _is(table, false) { _short_polygon(corners) } else { _exact(table) }
}

fn _short_polygon(corners) {
  edges = for i in range(len(corners)) { _edge([x, y], corners[i], corners[(i + 1) % len(corners)]) }
  side = _enclose(corners, for edge in edges { edge[0] })
  _exact(_signed(side, sqrt(min(for edge in edges { edge[1] }))))
}

# A line of the given width through two or more points, with round ends and corners.
# To close it, end with the first point.
# Example: stroke([[-20, 0], [-10, 14], arc(8, 180, 400, center: [8, 6])], 3)
fn stroke(points, width) {
  path = _points(points, 2, 2)
  d = _wire(path)
  if _is(d, false) { d = sqrt(min(for i in range(len(path) - 1) { _edge([x, y], path[i], path[i + 1])[1] })) }
  _swept(d - _size(width, "width") / 2, path, width)
}

# Points along a Bézier curve, for polygon, stroke or tube. It runs from the first of the
# given points to the last, in that many straight steps, and those between pull it their way.
# Four points make the curve of a drawing program. They may be 2D or 3D.
# Example: polygon([bezier([[0, -14], [30, 8], [8, 24], [0, 9]]), bezier([[0, 9], [-8, 24], [-30, 8], [0, -14]])])
fn bezier(points, steps = 32) {
  controls = _points(points, 0, 2)
  degree = len(controls) - 1
  _at_least(100, degree + 1, "a curve has at most 100 points, not {limit}", "join several curves in a list")
  steps = _whole(steps, "steps", 1)
  for i in range(steps + 1) {
    t = i / steps
    weight = 1
    point = controls[0]
    for k in range(1, degree + 1) {
      weight = weight * t * (degree + 1 - k) / k
      point = point * (1 - t) + controls[k] * weight
    }
    point
  }
}

# Points along a circle of radius r round center, for polygon, stroke or tube. They go from
# one angle to another, clockwise if the second is less, in that many straight steps.
# Example: polygon([[0, 0], arc(15, 30, 330)])
fn arc(r, from, to, center = [0, 0], steps = 64) {
  middle = _point(center, 2, "center")
  sweep = _number(to, "to") - _number(from, "from")
  steps = _whole(steps, "steps", 1)
  _size(r, "r")
  for i in range(steps + 1) { middle + r * _turn(from + sweep * (i / steps)) }
}
