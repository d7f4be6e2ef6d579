# A potter's stamp, with a mark from an SVG drawing.
param size = 32 in 20..50
param depth = 2 in 1..4

# Mirrored, so that it reads true in the clay.
logo = svg("sample:logo.svg", width: 0.52size).mirror("x")
ring = circle(size / 2 - 1.5).shell(0.8)

# Its sides slope, so that it comes out cleanly.
draft = 0.2 * max(depth - z, 0)
mark = (logo + ring).offset(draft) & -1 < z < depth

head = cylinder(size / 2, 5, round: 1).move(z: -2.5)
neck = cylinder(4, 20).move(z: -13)
knob = sphere(9).move(z: -26) & z > -32
handle = union(head, neck, knob, blend: 6) & z < 0

handle.color("#b9855a")
mark.color("#8c2f39").material("rubber")
