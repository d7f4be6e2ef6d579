# A mug, with its handle blended on.
param radius = 40 in 20..60
param wall = 3 in 1..6 step 0.5

outside = cylinder(radius, 90, round: 1.5)
inside = cylinder(radius - wall, 90)
  .move(z: wall)
handle = torus(25, 5).rotate(x: 90)
  .move(x: radius)

mug = union(outside, handle, blend: 4) - inside
mug.color("#c8553d").material("ceramic")
