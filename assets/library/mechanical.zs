# Threads and gears

# A right-handed threaded rod with the ISO metric profile: flanks at 60°, flat crests and
# flat roots. diameter is over the crests, and pitch is the rise of one turn, so an M8 bolt
# is thread(8, 1.25, length). It is centred on the origin, along z.
# clearance grows it all round: subtract that from a solid, and the plain rod screws in with
# that gap. 0.2 to 0.3 suits most printers.
# Whatever its length, a crest crosses the x axis at z = 0. So two threads mate if they are
# a whole number of pitches apart, or if one that is moved up by d is also turned by
# 360 * d / pitch. Turning one over with rotate(x: 180) changes nothing.
# Example: thread(12, 1.75, 20) + ngon(6, 11).extrude(7).move(z: -17)
fn thread(diameter, pitch, length, clearance = 0) {
  depth = _positive(pitch, "pitch") * (5 / 16 * sqrt(3))
  _above(_size(diameter, "diameter"), 2depth, "a diameter of {v} leaves no core at this pitch",
    "it must be above {limit}; the order is thread(diameter, pitch, length)")
  crest = [diameter / 2, pitch / 16]
  root = [crest.x - depth, pitch * (3 / 8)]
  # Seen from a frame that turns with the thread, the angle has no seam.
  q = _turned(x, y, z * (360 / pitch))
  r = sqrt(x^2 + y^2)
  rise = atan2(abs(q.y), q.x) * (pitch / tau)
  flank = _edge([r, rise], crest, root)
  side = min(r - root.x, max(r - crest.x, flank[0]))
  flats = [square(r - crest.x) + square(max(rise - crest.y, 0)), square(r - root.x) + square(max(root.y - rise, 0))]
  d = sqrt(min(flank[1], min(flats)))
  rod = max(_signed(side, d), -root.x, abs(z) - _size(length, "length") / 2)
  _shape(rod - _number(clearance, "clearance"))
}

# A 2D spur gear with involute teeth, the first of which points along x. module is the size
# of a tooth: the pitch circle has radius teeth * module / 2, the tips are one module outside
# it, and the roots 1.25 inside. pressure is the angle of the flanks there.
# Gears mesh if they have the same module and pressure, and their pitch circles touch. Two
# that are given the same backlash have that much play along those circles. A small gear's
# teeth are undercut, to let any mate's tips pass.
# To mesh with one on its left, turn a gear by 180 + 180 / teeth.
# Example: gear(24, 2) - circle(4)
#   gear(11, 2).rotate(180 + 180 / 11).move(x: 35) - circle(3).move(x: 35)
fn gear(teeth, module, pressure = 20, backlash = 0) {
  teeth = _whole(teeth, "teeth", 4)
  usual = "it is in degrees, from 10 to 30; 20 is usual"
  _at_least(_number(pressure, "pressure"), 10, "pressure cannot be {v}", usual)
  _at_least(30, pressure, "pressure cannot be {limit}", usual)
  slope = radians(pressure)
  pitch = teeth / 2 * _positive(module, "module")
  base = pitch * cos(slope)
  tip = pitch + module
  root = pitch - 1.25module

  # Angles are in radians from the middle of a tooth. The involute leaves the base circle at start.
  start = pi / (2teeth) - _size(backlash, "backlash") / (4pitch) + tan(slope) - slope
  fn flank(r) { start - _involute(r, base) }
  cut = _undercut(teeth / 2, slope)
  low = max(cut.x * module, root)
  neck = flank(root) - cut.z
  _above(min(flank(tip), neck), 0, "the teeth are too thin to reach their tips", "use less backlash, less pressure or more teeth")
  fn at(r, angle) { r * [cos(angle), sin(angle)] }

  q = _kaleidoscope([x, y], teeth)
  r = length([x, y])
  angle = atan2(q.y, q.x)
  # An involute's normals are tangents of the base circle, and the distance lies along one.
  across = (angle - flank(r)) * base
  foot = _leg(r, base) - across
  beyond = max(base - r, _leg(low, base) - foot, foot - _leg(tip, base))
  knee = at(max(cut.y * module, root), neck)
  slant = _edge(q, at(low, flank(low)), knee)
  radial = _edge(q, knee, at(root, neck))
  side = min(r - root, max(r - tip, across, min(slant[0], dot(q, [-sin(neck), cos(neck)]))))
  curves = [
    max(abs(across), _steep * beyond),
    max(abs(r - tip), _steep * tip * (angle - flank(tip))),
    max(abs(r - root), _steep * root * (neck - angle))]
  corner = sum(square(q - at(tip, flank(tip))))
  _exact(_signed(side, min(min(curves), sqrt(min(slant[1], radial[1], corner)))), [module, pressure, backlash])
}

# The third side of a right triangle. It stops short of zero, where it would have no slope.
fn _leg(long, short) { sqrt(max(square(long) - square(short), 1e-8 * square(short))) }

# How far round its base circle an involute is at radius r. That is tan(a) - a, where cos(a) is
# base / r, but the intervals of a difference are loose. This is a sum, from the continued
# fraction of atan, in u = tan(a / 2)².
fn _involute(r, base) {
  u = max(1 - 2base / (r + base), 1e-12)
  rest = 13
  for k in range(6, 1, -1) { rest = 2k - 1 + k^2 * u / rest }
  u * sqrt(u) * (r / base + 1 + 2 / (rest + u))
}

# The tip of a rack cuts a loop out of a small gear, and no mate's cuts more. Two lines go round
# that loop. For a module of 1, this gives the radius at which the first leaves the involute, the
# radius at which the second runs straight in, and the angle that they take off the tooth.
fn _undercut(pitch, slope) {
  base = pitch * cos(slope)
  depth = max(1, pitch * square(sin(slope))) # or that at which a rack would begin to cut
  fn taken(r) {
    run = _leg(r, pitch - depth)
    tan(slope) - slope + atan2(run, pitch - depth) - (run + depth * tan(slope)) / pitch
  }
  deepest = sqrt(pitch * (pitch - depth))
  step = (base - deepest) / 2
  top = base + step
  for i in range(12) {
    step = step / 2
    top = top + step * sign(taken(top) - _involute(top, base))
  }
  [top + step, mix(deepest, top, 0.6), taken(deepest)]
}
