# Modifying and blending

# Grows a shape by d all round, which rounds its outer edges, or shrinks it if d is negative.
# d may be a field.
# Example: box(20, 20, 5).offset(2)
fn offset(s, d) { _offset(_solid(s), _amount(d, "d")) }

# Hollows a shape, leaving a wall of that thickness inside its surface. The wall may be a field.
# Example: sphere(20).shell(2) & z < 0
fn shell(s, wall) {
  whole = _solid(s)
  whole - _offset(whole, -_size(wall, "wall"))
}

# The distance from each point to a shape's surface, as a field. It is below zero inside.
# Example: plate = rect(30, 20) + circle(8).move(x: 18)
# plate & sin(2distance(plate)) < 0
fn distance(s) { _distance(_solid(s)) }

# Pushes the surface out where a field is positive, and in where it is negative.
# Distance: approximate: off by as much as the field slopes.
# Example: sphere(20).displace(sin(x) * sin(y))
fn displace(s, field) { offset(s, _amount(field, "field")) }

# Shape a when t is 0, and b when t is 1. t may be a field, to blend from place to place.
# Distance: a bound: for a number t from 0 to 1. With a field it is approximate.
# Example: morph(box(20, 20, 20), sphere(12), 0.5)
fn morph(a, b, t) {
  _shape(mix(_shape(a), _shape(b), _amount(t, "t"))).color(mix(_colors(a), _colors(b), clamp(t, 0, 1)))
}

fn _amount(v, name) {
  if _is_list(v) { _fail("expected a number or a field, not a list", "give one amount") }
  _number(field(v), name)
}

# The union of two fields with a blend of radius r, a circular arc where they meet
# square on. The gate takes the fillet out of every tile that is away from the seam.
fn _blend_union(a, b, r) {
  fillet = max(min(a, b), r) - length(max(r - [a, b], 0))
  min(max(fillet, _steep * (max(a, b) - r)), a, b)
}

# The union of two fields with a bevel that reaches c along each.
fn _chamfer_union(a, b, c) { min((a + b - c) * sqrt(0.5), a, b) }
