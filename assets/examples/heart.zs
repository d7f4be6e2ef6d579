# Taubin's heart, from one inequality.
heart = x^2 + 2.25y^2 + z^2 - 1
  < z * (x^2 + 0.1125y^2)^(1 / 3)

heart.scale(20).color("crimson").material("glossy")
