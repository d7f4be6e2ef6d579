# A twisted planter: round at the foot, fluted above.
param turn = 75 in -120..120
param wall = 2.4 in 1.2..4
height = 90

foot = circle(33)
flutes = circle(12).move(x: 38).polar(10)
lip = union(circle(36), flutes, blend: 5)

# It is made too tall, so that its lid can be cut off.
pot = loft(foot, lip, height + 10)
  .twist(turn, from: 0, to: height + 10)
  .shell(wall) & z < height
drains = circle(2.5).move(x: 16).polar(6)

(pot - drains).color("#7fa99b").material("matte")
