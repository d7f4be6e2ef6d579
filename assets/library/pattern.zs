# Patterns
#
# Each is the union of whole copies, which may overlap, and keep their colours and parts.

# n copies of a shape, evenly spaced round the z axis. The first is the shape itself.
# Example: cylinder(20, 6) - cylinder(4, 8).move(x: 20).polar(9)
fn polar(s, n) {
  count = _whole(n, "n", 1)
  if count > _most_copies { _fail("n cannot be " + count, "it is at most " + _most_copies) }
  whole = _solid(s)
  union(for i in range(count) { _rigid(whole, _turned(x, y, 360i / count)) })
}

# A row, grid or block of copies, centred where the shape is. counts is a number, for a row
# along x, or a list of two or three. spacing, from one copy to the next, is a number or a
# list like counts.
# Example: box(64, 44, 4, round: 1) - circle(3).array([6, 4], 10)
fn array(s, counts, spacing) {
  n = for count in _per_axis(counts, "counts", 1, 1) { _whole(count, "a count", 1) }
  steps = _spacings(spacing)
  whole = _solid(s)
  ends = if n.x * n.y * n.z > _few_copies { _rough_extent(whole) } else { [] }
  copies = 1
  for axis in if n.z > 1 { _axes_of(whole) } else { [0, 1] } {
    if n[axis] > 1 & _is(steps[axis], 0) {
      _fail("the spacing along " + _axis_name(axis) + " cannot be 0", "give a spacing for each count, or one for all")
    }
    reach = if len(ends) > 0 & n[axis] > 2 { _neighbours(ends, axis, steps[axis]) } else { n[axis] }
    copies = _affordable(copies * min(reach, n[axis]))
    whole = if reach < n[axis] { _folded(whole, ends, axis, steps[axis], n[axis]) }
      else { union(for i in range(n[axis]) { _along(whole, axis, p[axis] - _weigh(i - (n[axis] - 1) / 2, steps[axis])) }) }
  }
  whole
}

# Copies without end, one of them where the shape is. spacing is one number for every axis
# that the shape has, or a list of two or three, in which 0 leaves an axis alone.
# Example: cylinder(30, 4) - (rect(5, 5).rotate(45).repeat(9) & circle(26))
fn repeat(s, spacing) {
  steps = _spacings(spacing)
  whole = _solid(s)
  axes = for axis in _axes_of(whole) { if steps[axis] != 0 { axis } }
  ends = _rough_extent(whole)
  copies = 1
  for axis in if len(ends) > 0 { axes } else { [] } {
    _ending(ends, [axis], "give a list of spacings, with 0 for that axis, or trim the shape")
    copies = _affordable(copies * _neighbours(ends, axis, steps[axis]))
    whole = _folded(whole, ends, axis, steps[axis], 0)
  }
  whole
}

# Up to _few_copies, plain copies are drawn faster than folded ones, and need no bounds.
_few_copies = 100
_most_copies = 10000

fn _affordable(copies) {
  if copies > _most_copies {
    _fail("more than " + _most_copies + " copies overlap", "use a wider spacing, or a shape that ends sooner")
  }
  copies
}

# Three values, from a list of one to three, or from one value and what goes with it.
fn _per_axis(v, name, beside_one, missing) {
  if _is_list(v) == false { [v, beside_one, beside_one] }
  else if len(v) < 1 | len(v) > 3 { _fail(name + " must be a number, or a list of two or three", "for example: [4, 3]") }
  else { for axis in range(3) { if axis < len(v) { v[axis] } else { missing } } }
}

fn _spacings(spacing) { for step in _per_axis(spacing, "spacing", spacing, 0) { _size(step, "spacing") } }

fn _axes_of(s) { range(if _is_flat(s) { 2 } else { 3 }) }

fn _along(s, axis, coordinate) { _rigid(s, for k in range(3) { if k == axis { coordinate } else { p[k] } }) }

# How many copies in a row must be looked at, so that the nearest surface is among them.
fn _neighbours(ends, axis, step) { ceil((ends[1][axis] - ends[0][axis]) / step) + 1 }

# A row of count copies, or an endless one for 0. It is dealt out to several rows, whose
# copies are so far apart that space can be folded between them.
fn _folded(s, ends, axis, step, count) {
  _copying(s, fn(s) { _rows(s, ends, axis, step, count) }, _exceeds(step, ends[1][axis] - ends[0][axis]))
}

fn _rows(s, ends, axis, step, count) {
  middle = (ends[0][axis] + ends[1][axis]) / 2
  clear = (ends[1][axis] - ends[0][axis]) / 2 + step / 4
  rows = _neighbours(ends, axis, step)
  period = rows * step
  union(for row in range(rows) {
    u = p[axis] - (middle + step * (row - max(count - 1, 0) / 2))
    last = period * floor((count - 1 - row) / rows)
    among = if count == 0 { u } else { clamp(u, 0, last) }
    beyond = if count == 0 { 0 } else { min(u, 0) + max(u - last, 0) }
    copy = _along(s, axis, mod(among + period / 2, period) + (middle - period / 2) + beyond)
    # Across a fold, mod's interval is a whole period. This one is tight, and is never above the distance.
    gap = (cos(clear * tau / period) - cos(among * (tau / period))) * (period / tau)
    _reshape(copy, fn(f) { max(f, min(gap, _steep * gap)) })
  })
}
