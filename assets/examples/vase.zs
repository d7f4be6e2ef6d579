# A square, twisted on its way up, and hollowed.
param twist = 120 in 0..360

outline = rect(44, 44, round: 10)
swell = 7 * sin(z / 18)
solid = outline.extrude(100, twist: twist)
  .displace(swell)
hollow = outline.offset(-2)
  .extrude(120, twist: 1.2twist).displace(swell)

vase = (solid - (hollow & z > 3)) & 0 < z < 100
dusk = [0.2, 0.35, 0.7]
vase.color(mix(dusk, [0.95, 0.6, 0.5], z / 100))
  .material("ceramic")
