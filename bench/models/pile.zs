# A heap of 1,000 spheres, blended where they touch.
fn chance(i, k) { fract(sin(12.9898i + 78.233k) * 43758.5453) }

balls = for i in range(1000) {
  reach = 0.85 * sqrt(chance(i, 1))
  angle = tau * chance(i, 2)
  height = (1 - reach) * chance(i, 3) - 0.5
  sphere(0.03 + 0.04chance(i, 4)).move(reach * cos(angle), reach * sin(angle), height)
}
union(balls, blend: 0.03)
