fn peg(i) { cylinder(2, 10 + 2i).move(x: 20).rotate(z: 30i) }
for i in range(12) { peg(i) }
