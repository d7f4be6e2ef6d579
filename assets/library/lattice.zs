# Lattices
#
# Each is an endless sheet that divides space into two mazes; trim it with &. Given around, its
# cells are laid round the z axis with no seam, as for a lamp shade. They are then cubes at the
# radius around * cell / tau, and wider or narrower elsewhere; the wall keeps its thickness
# from 0.7 to 1.5 times that radius, to within 5% for a wall of a tenth of the cell.

# The gyroid, which prints without supports. It repeats every cell millimetres, and wall is its
# true thickness, which may be a field. around, if given, is the number of cells round the z axis.
# A wall of up to a fifth of the cell is within 3% of its thickness.
# Example: gyroid(20, 1.5) & sphere(24)
fn gyroid(cell, wall, around = 0) {
  _sheet(cell, wall, around, 0.73, fn(s, c) {
    [dot(s, _next(c)), c * _next(c) - s * _next(_next(s))]
  })
}

# Schwarz's P surface: chambers that open into each other along the axes. It repeats every cell
# millimetres, and wall is its true thickness, which may be a field. around, if given, is the
# number of cells round the z axis.
# A wall of up to a fifth of the cell is within 6% of its thickness.
# Example: schwarz(20, 1.5) & box(40, 40, 40)
fn schwarz(cell, wall, around = 0) { _sheet(cell, wall, around, 0.33, fn(s, c) { [sum(c), s] }) }

# Schwarz's diamond surface, the densest of the three. It repeats every cell millimetres, and
# wall is its true thickness, which may be a field. around, if given, is the number of cells
# round the z axis.
# A wall of up to a fifth of the cell is within 7% of its thickness.
# Example: diamond(20, 1.5) & box(40, 40, 40)
fn diamond(cell, wall, around = 0) {
  _sheet(cell, wall, around, 0.87, fn(s, c) {
    sines = _next(s) * _next(_next(s))
    cosines = _next(c) * _next(_next(c))
    [c.x * cosines.x - s.x * sines.x, s * cosines + c * sines]
  })
}

fn _next(v) { [v.y, v.z, v.x] }

# A wall about the zero of a wave. From the sines and cosines of three phases, form gives the
# wave and its slopes, whose signs do not matter. The wave over its slope is the distance, close
# by; bow is fitted to make up for how the wave levels off further out.
fn _sheet(cell, wall, around, bow, form) {
  k = tau / _positive(cell, "cell")
  turns = _whole(around, "around", 0)
  radius = max(length([x, y]), 1e-3)
  phase = if turns == 0 { p * k } else { [radius * k, turns * atan2(y, x), z * k] }
  wave = form(sin(phase), cos(phase))
  slopes = if turns == 0 { wave[1] } else { wave[1] * [1, turns / k / radius, 1] }
  _shape(abs(wave[0]) / sqrt(sum(square(slopes)) + bow * square(wave[0])) / k - _size(wall, "wall") / 2)
}
