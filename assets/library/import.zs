# Drawings and meshes
#
# A path is relative to the script. A file is read again whenever it changes.

# What an SVG drawing paints, at its real size, or scaled to the width that you give. Fills and
# strokes are material, white takes material away, and a hairline gives what it encloses.
# It is centred, unless center is false: then it keeps the file's own origin, so that drawings
# saved from one page line up.
# Curves are followed to a 10,000th of the drawing's size.
# Example: svg("sample:logo.svg", width: 30).extrude(3)
fn svg(path, width = "own", center = true) {
  drawing = _svg(path, _is(width, "own"))
  low = drawing[1]
  high = drawing[2]
  placed = if center { move(drawing[0], -(low.x + high.x) / 2, -(low.y + high.y) / 2) } else { drawing[0] }
  if _is(width, "own") { placed } else { scale(placed, _positive(width, "width") / (high.x - low.x)) }
}

# The solid that an STL or OBJ file encloses, such as a scan. It stays where the file has it,
# and a unit is a millimetre. The mesh must be closed.
# Example: stone = mesh("sample:pebble.stl")
#   stone.color("slategray")
#   (stone.offset(3) - stone.offset(1)) & z < 0
fn mesh(path) { _mesh(path) }
