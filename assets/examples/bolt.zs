# A bolt and a nut that fits it. This one is M12.
param diameter = 12 in 8..24 step 1
param pitch = 1.75 in 1.25..3 step 0.25
param length = 30 in 15..60 step 1
param clearance = 0.25 in 0.1..0.5 step 0.05

r = diameter / 2
out = sqrt(x^2 + y^2)
fn screw(gap) { thread(diameter, pitch, 200, gap) }

# A hexagon on z = 0, with its corners turned off.
fn hexagon(h) {
  ngon(6, 1.5diameter / sqrt(3)).extrude(h)
    & abs(z - h / 2) - h / 2 < (1.45r - out) * 0.6
}

head = 0.65diameter
top = head + length
shank = screw(0) & 1 < z < top
  & out < r - 0.7pitch + top - z
(hexagon(head) + shank).material("steel").part("bolt")

tall = 0.9diameter
mouths = out - r - 0.5 < abs(z - tall / 2) - tall / 2
nut = hexagon(tall) - screw(clearance) - mouths
nut.move(x: 2diameter).material("brass").part("nut")
