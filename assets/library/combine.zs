# Combining
#
# Each takes shapes, or lists of them. a + b and a | b are unions, a & b is an intersection, and
# a - b is a difference.

# All that is in any of the shapes. Where colours overlap, the later one is on top. round fills
# each seam with a fillet of that radius, and chamfer with a flat that reaches that far along
# each face. blend is a soft, cheap merge for organic work, which also mixes the colours.
# Example: union(box(40, 40, 6), cylinder(8, 30).move(z: 12), round: 6)
# Built in: union(shapes…, round = 0, chamfer = 0, blend = 0)

# What is in all of the shapes. round, chamfer and blend soften the edges where they cross.
# Example: intersection(box(30, 30, 30), sphere(20), round: 1)
# Built in: intersection(shapes…, round = 0, chamfer = 0, blend = 0)

# The first shape without the others. round, chamfer and blend soften the edges of the cut, whose
# faces take the colour of the first.
# Example: difference(box(30, 30, 30), sphere(19), chamfer: 1)
# Built in: difference(shapes…, round = 0, chamfer = 0, blend = 0)

# The convex hull: the least shape with no dents or holes that holds all of the shapes. They are
# all 2D or all 3D. Each place takes the colour of the nearest; name the hull to make it a part.
# Example: hull(cylinder(12, 4), sphere(5).move(20, 0, 15))
# Built in: hull(shapes…)

# All that is outside a shape.
# Example: inverse(circle(8)) & rect(30, 20)
# Built in: inverse(s)
