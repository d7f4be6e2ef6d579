# A gyroid sheet, five cells across, trimmed to a ball.
q = p * tau / 0.4
wave = sin(q.x) * cos(q.y) + sin(q.y) * cos(q.z) + sin(q.z) * cos(q.x)

abs(wave) < 0.4 & sphere(0.99)
