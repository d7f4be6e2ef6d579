# A gyroid sheet, five cells across, trimmed to a rounded cube and turned.
q = p * tau / 0.24
wave = sin(q.x) * cos(q.y) + sin(q.y) * cos(q.z) + sin(q.z) * cos(q.x)
sheet = abs(wave) * 0.025 < 0.01

(sheet & box(1.2, 1.2, 1.2, round: 0.15)).rotate(z: 30).rotate(x: -55)
