# Hills, as a sum of sixteen waves that run in all directions, seen from a slant.
waves = for i in range(16) {
  along = x * cos(2.4i) + y * sin(2.4i)
  0.12 / 1.25^i * sin(3 * 1.25^i * along + 1.7i)
}
(z < sum(waves)).rotate(x: -40)
