# NaN, poles and jumps, beside shapes that they must not disturb.
max(length(p) - 1, -sqrt(z))
(ln(x) < tan(3y) & box(4, 4, 0.5)).move(z: -1)
cone(1, 0, 2).move(y: 2) - (asin(x) < mod(z, 0.3))
