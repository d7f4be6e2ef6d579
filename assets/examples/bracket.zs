# A shelf bracket, with a rib and four screw holes.
param thick = 5 in 3..8

leg = rect(60, 40, round: 6).move(x: 24).extrude(thick) & x > 0
holes = for side in [-1, 1] { circle(2.5).move(42, 11side) }
base = leg - holes
back = base.remap([z, y, x])
rib = box(80, 4, 80) & x > 1 & z > 1 & (x + z) / sqrt(2) < 30

union(base + back, rib, round: 2.5).color("#8d99ae")
