# Lists, fields and names

# The point at which a field is taken: [x, y, z].
# Example: length(p) - 10
# Built in: p

# Numbers from one up to another, which is left out. range(n) is 0 to n - 1.
# Example: for i in range(5) { circle(1 + i).move(x: 9i) }
# Built in: range(from, to, step = 1)

# How many items a list has, or characters a string.
# Example: sizes = [2, 3, 5]; for i in range(len(sizes)) { circle(sizes[i]).move(x: 9i) }
# Built in: len(list)

# A shape's field, to do arithmetic on. It is below zero inside.
# Example: abs(field(rect(30, 20)) - 4) < 1
# Built in: field(s)

# Paints a shape. c is a CSS name, "#rrggbb", or a list of red, green and blue from 0 to 1, which
# may be fields; the three may also be given one by one.
# Example: torus(20, 7).color(0.5 + x / 50, 0.4, 0.5 - x / 50)
# Built in: color(s, c, green, blue)

# Says what a shape is made of, for pictures and GLB files: "plastic", which is the default, "matte", "glossy",
# "ceramic", "rubber", "steel", "aluminium", "brass", "gold", "silver", "glass", "frosted" or "glow".
# The shape's colour, if it has one, tints it. roughness is from 0, for a mirror's finish, to 1.
# Example: torus(20, 7).material("brass", roughness: 0.2)
# Built in: material(s, name, roughness)

# Says how the model is shown. The camera is at an azimuth and an elevation, in degrees, and distance from
# the target, round which the picture's shorter side spans size. What is left out is fitted to the model.
# A photograph's lighting is "studio", "soft", "dramatic", "sunset", "backlit" or "bulb".
# Example: view(azimuth: 20, elevation: 15); torus(20, 7)
# Built in: view(azimuth = 45, elevation = 35.26439, target, size, distance, ortho = false, lighting = "studio")

# Names a shape, so that it is exported as an object or a layer of its own.
# Example: cylinder(20, 20).color("teal").part("jar")
# cylinder(21, 4).move(z: 20).color("gold").part("lid")
# Built in: part(s, name)

# The shape whose field at a point is that of s at other coordinates, given as a list of two or three.
# Example: box(60, 20, 3).remap([x, y, z - 4sin(x / 5)])
# Built in: remap(s, coordinates)

# Shows values: on standard error from a command, and under the text in the window.
# Example: plate = rect(30, 20); print("from", bounds(plate)[0]); plate
# Built in: print(values…)
