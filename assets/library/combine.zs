# Combining
#
# Each takes shapes, or lists of them. a + b and a | b are unions, a & b is an intersection, and
# a - b is a difference.

# All that is in any of the shapes. round fills each seam with a fillet of that radius, and
# chamfer with a bevel that reaches that far. blend merges them softly, and mixes their colours.
# Where colours overlap, the later one is on top.
# Faces that are flush get a low ridge along the seam; trim it with &.
# Distance: a bound: exact outside, and too small inside where shapes overlap.
# Example: union(box(40, 40, 6), cylinder(8, 30).move(z: 12), round: 6)
# Built in: union(shapes…, round = 0, chamfer = 0, blend = 0)

# What is in all of the shapes. round and chamfer soften the edges where they cross.
# Distance: a bound: exact inside, and too small outside near the edges.
# Example: intersection(box(30, 30, 30), sphere(20), round: 1)
# Built in: intersection(shapes…, round = 0, chamfer = 0, blend = 0)

# The first shape without the others. round and chamfer soften the edges of the cut, whose faces
# take the colour of the first.
# Distance: a bound: exact inside, and too small outside near the edges.
# Example: difference(box(30, 30, 30), sphere(19), chamfer: 1)
# Built in: difference(shapes…, round = 0, chamfer = 0, blend = 0)

# All that is outside a shape.
# Distance: kept.
# Example: inverse(circle(8)) & rect(30, 20)
# Built in: inverse(s)
