# Sixty metaballs. Each adds to the field everywhere, so nothing can be pruned.
fn chance(i, k) { fract(sin(12.9898i + 78.233k) * 43758.5453) }

charges = for i in range(60) {
  centre = for k in range(3) { 1.4chance(i, k + 1) - 0.7 }
  0.007 / sum(square(p - centre))
}
sum(charges) > 1
