# What the other files share. Names that start with _ are hidden from scripts.

# Times this, a field is a gate: min(f, _steep * g) is f wherever g is above zero,
# and out of the way of a max elsewhere. A tile on one side of the gate drops the
# other from its tape.
_steep = 4096

# The distance to where two square-on fields are both below zero. It is written as
# max(a, b), mended round the corner, so that only signs are needed on the faces.
fn _corner(a, b) { max(min(length(max([a, b], 0)), _steep * min(a, b)), a, b) }

# A rounding no larger than the shape has room for.
fn _rounding(round, half) { if _is(round, 0) { 0 } else { min(_size(round, "round"), min(half)) } }
