# A teapot. Change any number, and the
# picture follows.
param belly = 42 in 30..55
param ribs = 18 in 0..30 step 1

fluting = 0.7 * cos(ribs * atan2(y, x))
fade = smoothstep(30, 12, abs(z))
body = sphere(belly).scale(z: 0.8)
  .displace(fluting * fade)

bend = torus(34, 6).rotate(x: 90)
  & x > 0 & z < -4
spout = bend.move(x: belly - 10, z: 26)

handle = torus(19, 3.6).rotate(x: 90)
  .move(x: -belly - 2, z: 4)
foot = cylinder(24, 6, round: 2)
  .move(z: 2 - 0.8belly)

pot = union(body, spout, handle, foot, blend: 4)
bore = torus(34, 3.6).rotate(x: 90)
  .move(x: belly - 10, z: 26) & x > belly
(pot - bore).color("#2a9d8f").material("ceramic")

lid = union(
  sphere(22).scale(z: 0.35),
  sphere(5.5).move(z: 13),
  blend: 3)
lid.move(z: 0.8belly - 3).material("gold")
