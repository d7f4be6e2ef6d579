# Rounding edges
#
# Each works on the finished solid, however it was made, and in 2D on its corners. edges is "inner",
# "outer" or "all". where is a shape, and picks each edge that is mostly within it. An edge that has
# no room gets the largest size that fits, with a warning.

# Rounds a shape's edges with circular arcs of radius r.
# Example: (box(40, 30, 8) + box(16, 12, 12).move(z: 10)).fillet(2)
# Built in: fillet(s, r, edges = "all", where = everywhere)

# Bevels a shape's edges with flats that reach c along each face.
# Example: (box(30, 30, 10) - cylinder(8, 20)).chamfer(1.5)
# Built in: chamfer(s, c, edges = "all", where = everywhere)
