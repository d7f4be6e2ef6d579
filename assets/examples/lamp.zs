# A gyroid lamp shade. Print it upside down.
param thick = 2.4 in 1.6..3.2  # wall at the foot
param thin = 1.2 in 0.8..2     # wall at the top
param socket = 40 in 26..44
height = 160
view(lighting: "bulb")

# Twenty cells of 20 mm go once round a drum.
wall = mix(thick, thin, z / height)
drum = circle(70).shell(10) & 3 < z < height - 3
lace = gyroid(20, wall, around: 20) & drum

rim = rect(13, 5, round: 1).move(65, 2.5).revolve()
rims = rim + rim.move(z: height - 5)

# Three spokes hold the socket's ring.
spokes = rect(62, 8).move(x: 31).polar(3)
hub = union(circle(socket / 2 + 8), spokes, blend: 8)
spider = (hub - circle(socket / 2))
  .extrude(4).move(z: height - 4)

frame = (rims + spider).material("brass")
union(lace.color("#f6ead2"), frame, blend: 0.5)
