# A shelf bracket, with a rib and screw holes.
param thick = 5 in 3..8

plate = rect(60, 40, round: 6).move(x: 24)
holes = for side in [-1, 1] {
  circle(2.5).move(42, 11side)
}
base = (plate - holes).extrude(thick) & x > 0
back = base.remap([z, y, x])
rib = abs(y) < 2 & x > 2.5 & z > 2.5
  & (x + z) / sqrt(2) < 30

union(base + back, rib, round: 2.5)
  .material("steel", roughness: 0.45)
