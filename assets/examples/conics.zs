# Conic sections. Tilt the plane: a circle, an
# ellipse, at 60 a parabola, then a hyperbola.
param tilt = 35 in 0..90

cones = sqrt(x^2 + y^2) < abs(z) * tan(pi / 6)
  & -30 < z < 14
normal = [sin(radians(tilt)), 0, cos(radians(tilt))]
above = dot(p - [0, 0, -14], normal)

(cones & above < 0).color(if above > -0.1 {
  [1, 0.75, 0.2]
} else { [0.2, 0.5, 0.7] })
(cones & above > 0).move(10normal)
  .color(0.55, 0.75, 0.85)
