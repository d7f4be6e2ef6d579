# A hard-edged angle bracket, with ribs, a boss, slots and countersunk holes.
base = box(1.3, 1, 0.1).move(z: -0.4)
wall = box(0.1, 1, 0.9).move(x: -0.6)
ribs = for side in [-1, 1] { box(1.2, 0.06, 0.8).move(y: 0.3side) & x + 1.3z < -0.05 }
boss = cylinder(0.2, 0.22).rotate(y: 90).move(-0.52, 0, 0.12)

bore = cylinder(0.12, 1).rotate(y: 90).move(-0.5, 0, 0.12)
slots = for side in [-1, 1] { rect(0.6, 0.07, round: 0.035).move(0.1, 0.41side) }
holes = for i in range(6) {
  (circle(0.04) + cone(0.04, 0.08, 0.05).move(z: -0.37)).move(0.3floor(i / 2) - 0.1, 0.26(i % 2) - 0.13)
}
(base + wall + ribs + boss - bore - slots - holes).rotate(z: -55).rotate(x: -55)
