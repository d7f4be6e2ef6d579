# Two gears for a laser cutter. Turn them with angle.
param angle = 0 in 0..360
param module = 2 in 1.5..4 step 0.25
param large = 24 in 16..60 step 1
param small = 18 in 16..60 step 1
param backlash = 0.1 in 0..0.5 step 0.01
param kerf = 0.15 in 0..0.4 step 0.01
param shaft = 8 in 4..8 step 0.5
param finished = false # as they run, not as cut
# For 0.02 mm, export with a tolerance of 0.015.

# The beam burns half the kerf on each side of its
# path, so the paths lie outside, and further apart.
grow = if finished { 0 } else { kerf / 2 }
room = if finished { 0 } else { 3kerf + 1 }
centres = (large + small) * module / 2

bore = circle(shaft / 2)
  + rect(2, shaft / 4).move(x: shaft / 2)

fn wheel(teeth) {
  blank = gear(teeth, module, 20, backlash) - bore
  rim = (teeth / 2 - 2) * module
  marks = circle(rim).shell(0.4) + text(teeth, 2module)
    .move(y: -(rim + shaft / 2) / 2)
  blank.offset(grow).color("#e63946").part("cut")
    + marks.color("#1d3557").part("engrave")
}

# A gap of the small gear has to face the first tooth.
start = if small % 2 == 0 { 180 / small } else { 0 }
wheel(large).rotate(angle)
wheel(small).rotate(start - angle * large / small)
  .move(x: centres + room)
