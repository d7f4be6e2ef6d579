# From 2D to 3D, and back

# A 2D shape raised from z = 0 to h. On the way it turns by twist degrees, and
# grows by the factor scale; with either, the field is no longer a true distance.
# Example: rect(20, 20).extrude(40, twist: 90, scale: 0.5)
fn extrude(s, h, twist = 0, scale = 1) {
  rise = clamp(z / _size(h, "h"), 0, 1)
  k = if _is(scale, 1) { 1 } else { max(1 + (_size(scale, "scale") - 1) * rise, 1e-6) }
  q = _turned(x, y, _weigh(twist, rise)) / k
  _reshape(_solid(s).remap([q.x, q.y, 0]), fn(f) { _corner(f * k, abs(z - h / 2) - h / 2) })
}

# A 2D shape spun round z, with its x as the radius and its y as the height.
# Example: circle(5).move(x: 20).revolve()
fn revolve(s) { _solid(s).remap([length([x, y]), z, 0]) }
