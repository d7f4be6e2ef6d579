# A gyroid ball whose wall thins towards the top.
param cell = 16 in 8..30
param wall = 1.6 in 0.8..3

graded = wall * (1 - z / 80)
sheet = gyroid(cell, graded)

intersection(sheet, sphere(24), blend: 0.6)
  .color("#e76f51")
