# Modifying and blending

# Grows a shape by d all round, which rounds its outer edges, or shrinks it if d is negative.
# d may be a field.
# Example: box(20, 20, 5).offset(2)
fn offset(s, d) { _offset(_solid(s), _amount(d, "d")) }

# Hollows a shape, leaving a wall of that thickness inside its surface. The wall may be a field.
# open leaves a side without one: "top", "bottom", "left", "right", "front" or "back". It may also
# be a shape, for the surface that lies in that, or a list of those.
# Example: cone(14, 20, 30).shell(2, open: "top")
fn shell(s, wall, open = []) {
  whole = _solid(s)
  openings = for side in if _is_list(open) { open } else { [open] } { _opening(whole, side, _size(wall, "wall")) }
  covers = for o in openings { if len(o.x) > 0 { o.x[0] } }
  cavity = _offset(if len(covers) == 0 { whole } else { union(whole, covers) }, -_size(wall, "wall"))
  mouths = for o in openings { for mouth in o.y { mouth(cavity) } }
  whole - if len(covers) == len(openings) { cavity } else { union(cavity, mouths) }
}

# Two lists, of which one has an item. That is a shape that covers a side of s, so that the side is no surface of
# the two together; or else a function that carries the cavity on through the side.
fn _opening(s, side, wall) {
  if _is_text(side) == false { [[_solid(side)], []] } else {
    names = [["left", "right"], ["front", "back"], ["bottom", "top"]]
    if _is_flat(s) { names = [["left", "right"], ["bottom", "top"]] }
    found = for axis in range(len(names)) { for end in [0, 1] { if names[axis][end] == side { [axis, end] } } }
    found = for ends in found { if len(ends) > 0 { ends[0] } }
    if len(found) == 0 { _fail("there is no side \"" + side + "\"", "open is \"top\", \"bottom\", \"left\", \"right\", in 3D \"front\" or \"back\", or a shape") }
    _cap(s, side, found[0][0], found[0][1], len(names), wall)
  }
}

fn _cap(s, side, axis, end, axes, wall) {
  ends = _ending(_extent(s), range(axes))
  size = max(ends[1] - ends[0])
  depth = (2end - 1) * (ends[end][axis] - p[axis])
  lid = fn(thickness) { intersection(for k in range(axes) { abs(p[k] - (ends[0][k] + ends[1][k]) / 2) < size }, depth < thickness) }
  face = _rough_extent(s & lid(size / 4096))
  across = for k in range(axes) { if k != axis & len(face) > 0 { k } }
  for k in across {
    if _exceeds(2wall, face[1][k] - face[0][k]) {
      _fail("the " + side + " has no flat face that is wider than two walls", "cut one first with &, or give open a shape, such as z > 10")
    }
  }
  # Where the face runs into a rounded edge, the shape widens fast below it. A wall that went round the end of that edge would be a lip.
  shoulder = _rough_extent(s & lid(size / 4096 + wall / 25))
  rounded = for k in across { if _exceeds(max(face[0][k] - shoulder[0][k], shoulder[1][k] - face[1][k]), wall / 16) { k } }
  level = wall + size / 2048
  mouth = fn(cavity) {
    cavity.remap(for k in range(3) { if k == axis { ends[end][axis] - (2end - 1) * level } else { p[k] } }) & lid(level + size / 2048)
  }
  if len(rounded) > 0 { [[], [mouth]] } else { [[lid(size / 4096)], []] }
}

# The distance from each point to a shape's surface, as a field. It is below zero inside.
# Example: plate = rect(30, 20) + circle(8).move(x: 18)
# plate & sin(2distance(plate)) < 0
fn distance(s) { _distance(_solid(s)) }

# Pushes the surface out where a field is positive, and in where it is negative. It is for
# textures, and only takes the one field from the other. For exact millimetres, use offset.
# Example: sphere(20).displace(sin(x) * sin(y))
fn displace(s, field) { _reshape(_solid(s), fn(f) { f - _amount(field, "field") }) }

# Shape a when t is 0, and b when t is 1. t may be a field, to blend from place to place.
# Example: morph(box(20, 20, 20), sphere(12), 0.5)
fn morph(a, b, t) {
  _morphed(mix(_shape(a), _shape(b), _amount(t, "t")), mix(_colors(a), _colors(b), clamp(t, 0, 1)), t - 0.5, a, b)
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

# A flat that reaches c along each of two faces, if they meet square on.
fn _rough_chamfer(a, b, c) { (max(a, 0) + max(b, 0) - c) * sqrt(0.5) }
