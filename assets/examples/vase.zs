# A square, twisted on its way up, then hollowed.
param twist = 120 in 0..360

outline = rect(44, 44, round: 10)
solid = outline.extrude(100, twist: twist)
  .displace(7 * sin(z / 18))
hollow = outline.offset(-2).extrude(120, twist: 1.2twist)
  .displace(7 * sin(z / 18))

vase = (solid - (hollow & z > 3)) & 0 < z < 100
vase.color(mix([0.2, 0.35, 0.7], [0.95, 0.6, 0.5], z / 100))
