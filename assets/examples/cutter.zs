# A cookie cutter, drawn with Bézier curves.
param size = 70 in 40..120 step 1
param height = 16 in 10..30 step 1
param blade = 0.8 in 0.4..1.6 step 0.1

# One side of a heart, from its tip up to its cleft.
half = [
  bezier([[0, -46], [14, -28], [50, -10], [50, 19]]),
  bezier([[50, 19], [50, 52], [10, 56], [0, 26]])]
heart = polygon([half, [-9, 0]]).remap([abs(x), y])
  .scale(size / 100)

# The wall stands outside the cookie, on a flat grip.
wall = heart.offset(blade).extrude(height)
  + heart.offset(2blade).extrude(height - 5)
grip = heart.offset(5).extrude(2)

(wall + grip - heart).color("#e56b6f")
