# A flower. Without z, a model is 2D.
param petals = 9 in 3..16 step 1

fn petal(i) {
  circle(6).scale(2.4, 1).move(x: 20)
    .rotate(360i / petals)
}
ring = for i in range(petals) { petal(i) }
bloom = union(ring, circle(10), blend: 2)

bloom.color("#e56b6f")
bloom.offset(-2).color("#f6bd9f")
circle(7).color("#ffd166")
