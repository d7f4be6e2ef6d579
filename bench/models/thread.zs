# A bolt: a rod with a 60° thread, and a hexagonal head.
pitch = 0.1
r = length([x, y])
flank = abs((z - pitch * atan2(y, x) / tau) % pitch - pitch / 2) * sqrt(3)
rod = r < clamp(0.235 + flank, 0.25, 0.31) & z > -0.5 & r + z < 1.1 & z < 0.88

flats = for i in range(3) { (abs(x) < 0.45).rotate(60i) }
head = intersection(flats) & abs(z + 0.62) < 0.16 & r + 2abs(z + 0.62) < 0.77
(rod + head).rotate(y: 65).rotate(z: 40)
