# A part whose name ends in the value that its field has at the origin.
fn at(name, s, point, want) { s.move(-point).part(name + " = " + want) }

# The same for a number, or for a field at (1, 2, 3).
fn is(name, value, want) { at(name, value + 0x < 0, [1, 2, 3], want) }
