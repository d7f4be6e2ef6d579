# Spheres scattered through a cube. However many there are, they fill the same share of it.
param count = 1000
fn chance(i, k) { fract(sin(12.9898i + 78.233k) * 43758.5453) }

for i in range(count) {
  sphere(0.4 / count^(1 / 3)).move(for k in range(3) { 1.9chance(i, k + 1) - 0.95 })
}
