sqrt(x^2 + y^2 + z^2) - 1 + 0.1 * sin(8x) * sin(8y)
