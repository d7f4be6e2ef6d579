# A picture, painted with colour fields.
param seed = 5 in 0..20 step 1

fn peaks(t, k) {
  0.5 - 2abs(noise(t, k)) + noise(3.1t, k) / 4
    + noise(7.3t, k) / 10 + noise(17t, k) / 30
}
frame = rect(100, 150)
moon = circle(14).move(17, 44)
glow = 0.6exp(-max(field(moon), 0) / 20)
haze = smoothstep(80, 0, y)
sky = mix([0.1, 0.1, 0.3], [1, 0.7, 0.6], haze)
frame.color(mix(sky, [1, 0.95, 0.85], glow))
moon.color([1, 0.98, 0.9])

for i in range(4) {
  base = 16 - 21i
  top = base + (17 - 3i) * peaks(x / 47 + i, seed)
  mist = smoothstep(base + 8, base - 30, y)
  rock = mix([0.45, 0.4, 0.6], [0.1, 0.1, 0.2], i / 3)
  (frame & y < top)
    .color(mix(rock, [1, 0.8, 0.75], 0.75mist))
}

# Pines: cones with a sawtooth edge.
pines = for tip in [[-38, -14], [-24, -36], [39, -33]] {
  down = tip.y - y
  abs(x - tip.x) < down * (0.1 + fract(down / 5) / 9)
    & down > 0
}
ground = y < 3noise(x / 30, seed) - 67
(frame & (ground + pines)).color("#080a1a")
