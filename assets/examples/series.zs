# Taylor's polynomials close in on the sine.
param terms = 5 in 1..12 step 1

y = sin(x)

term = x
total = 0
for k in range(1, 2terms, 2) {
  total = total + term
  term = -term * x^2 / ((k + 1) * (k + 2))
  y = total
}
