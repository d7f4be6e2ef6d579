# A helical gear with 24 involute teeth, a keyed bore and six holes.
teeth = 24
pitch = 0.8
module = 2pitch / teeth
base = pitch * cos(radians(20))

r = length([x, y])
roll = sqrt(max(r^2 / base^2 - 1, 0))
half = pi / (2teeth) + tan(radians(20)) - radians(20) - (roll - atan(roll))
angle = abs((atan2(y, x) + 0.6z) % (tau / teeth) - pi / teeth)
outline = ((angle - half) * r < 0 & r < pitch + module) + (r < pitch - 1.25module)

holes = for i in range(6) { circle(0.12).move(x: 0.44).rotate(60i) }
bore = circle(0.14) + rect(0.08, 0.08).move(x: 0.15)
web = (r > 0.25 & r < 0.62 & abs(z) > 0.07)
((outline & abs(z) < 0.16) - holes - bore - web).rotate(x: -50)
