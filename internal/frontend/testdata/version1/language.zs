// Each statement and operator.
use "probe.zs"

param wall = 3 in 1..6 step 0.5
param count = 4 in 1..9
param gain = -1.5
param title = "a \"b\"\n"
param hollow = true

is("parameters", wall + gain + len(title), 7.5)
is("numbers", 2.5 + .5 + 1e-3, 3.001); is('strings', len('Ada' + 12 + "\t\\"), 7)
is("order", 1 + 2 * 3 - 8 / 4 + -7 % 3, 7)
is("powers", -y^2 + 2**3^2 + (-8x)^(1/3), 506)
is("products", 2y^2 + 3(x + 1) + 2inch, 64.8)
is("pasted", 6 ÷ 2 × y² − π · 0, 12)
is("lists", ([1, 2, 3] * 2 + p)[1] + [4, 5, 6].z, 12)
is("truth", if hollow & (1 == 2 | 1 != 2) & 1 <= 1 & 2 >= 1 { 1 } else { 2 }, 1)
is("pieces", if 0 < x < 2 { y } else { z }, 2)

total = 0
for i in range(count) { total = total + i }
is("loops", total + sum(for i in range(5) { if i > 2 { i } }), 13)

fn factorial(n) { if n < 2 { 1 } else { n * factorial(n - 1) } }
fn adder(a, b = 10) { fn(c) { a + b + c } }
is("functions", factorial(4) + adder(1)(100) + adder(b: 2, a: 1)(0), 138)

scale = 2
long = circle(1)
  .scale(scale)
  + circle(1).move(
    x: 10,
  )
at("long lines", long, [5, 0, 0], 3)
at("|", circle(1) | circle(2), [5, 0, 0], 3)
at("&", circle(1) & circle(2), [5, 0, 0], 4)
at("-", circle(9) - [circle(2), circle(1)], [0, 0, 0], 2)
at("prism", sphere(9) - circle(2), [0, 0, 5], 2)
at("undefined", (sqrt(x) < 1) + circle(1), [-5, 0, 0], 4)

x + 5 = y + 1
