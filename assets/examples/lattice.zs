# A gyroid, as maths, trimmed to a ball.
param cell = 16 in 8..30

q = p * tau / cell
wave = sin(q.x) * cos(q.y)
  + sin(q.y) * cos(q.z)
  + sin(q.z) * cos(q.x)
sheet = abs(wave) * cell / 9 < 0.8

intersection(sheet, sphere(24), round: 0.6)
  .color("#e76f51")
