# Asking where a shape is
#
# These search for the shape's faces. The script runs again when a slider that the shape
# depends on is moved.

# The lowest and highest corners of the box round a shape, as [low, high]. For a 2D shape,
# z is 0 in both. It is within the tolerance of an export, and nearly always right to six digits.
# Example: egg = sphere(10).scale(x: 2); b = bounds(egg); egg + box(2b[1].x, 2b[1].y, 2).move(z: b[0].z)
fn bounds(s) { _ending(_extent(s), [0, 1, 2]) }

# Moves a shape so that one side of it is at zero. Each of x, y and z is "min", "center" or
# "max"; along an axis that is left out, the shape stays where it is, and may be endless.
# Example: box(40, 40, 2).align(z: "max") + torus(12, 4).rotate(x: 90).align(z: "min")
fn align(s, x = "keep", y = "keep", z = "keep") {
  sides = [x, y, z]
  asked = for axis in range(3) { if _is(sides[axis], "keep") == false { axis } }
  ends = _ending(_extent(s), asked)
  move(s, for axis in range(3) {
    side = sides[axis]
    if _is(side, "keep") { 0 }
    else if _is(side, "min") { -ends[0][axis] }
    else if _is(side, "max") { -ends[1][axis] }
    else if _is(side, "center") | _is(side, "centre") { -(ends[0][axis] + ends[1][axis]) / 2 }
    else { _fail(_axis_name(axis) + " must be \"min\", \"center\" or \"max\"", "for example: align(s, z: \"min\")") }
  })
}

# An extent, if it has ends along those axes.
fn _ending(ends, axes, hint = "trim it first, as in s & box(100, 100, 100)") {
  if len(ends) == 0 { _fail("the shape is empty", "draw it alone: look for a cut that takes all of it, or shapes that do not meet") }
  for axis in axes {
    if _is_endless(ends, axis) { _fail("the shape is endless along " + _axis_name(axis) + ", or cannot be shown to end", hint) }
  }
  ends
}

fn _is_endless(ends, axis) { ends[1][axis] - ends[0][axis] > 1e9 }

fn _axis_name(axis) { ["x", "y", "z"][axis] }
