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
