# The graph of a function of x and y, as a
# solid, with its level lines.
param waves = 1.1 in 0.3..2

r = sqrt(x^2 + y^2)
f = 4cos(waves * r) * exp(-r / 6) + x * y / 30

line = smoothstep(0.1, 0.2, abs(fract(z) - 0.5))
paint = mix([0.15, 0.4, 0.75], [1, 0.75, 0.3],
  smoothstep(-3, 3, z))
(-6 < z < f & rect(20, 20))
  .color(paint * (0.7 + 0.3line))
