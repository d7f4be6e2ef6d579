# Equations are curves; comparisons, regions.
x^2 + y^2 = 36
y = 3sin(x)
(x^2 + y^2)^2 = 50(x^2 - y^2)

(y < -7 + cos(2x) / 2).color("lightskyblue")
