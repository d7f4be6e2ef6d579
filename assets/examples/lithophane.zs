# A lithophane: lit from behind, it shows a
# photo. Put the name of your own here.
param photo = "sample:mountains.png"
param thin = 0.8 in 0.4..1.5
param thick = 3 in 2..5
param gamma = 1.4 in 0.5..3
param angle = 120 in 0..180
param lit = true
width = 100
height = 150
border = 4

# Five cells to the millimetre. Dark is thick.
grey = image(photo).fit(5height, 5width)
dark = map(grey, fn(row, col, value) {
  1 - value^(1 / gamma)
})
plate = relief(dark, width, thin, thick)

outside = rect(width + 2border, height + 2border)
frame = (outside - rect(width - 1, height - 1))
  .extrude(thick + 1.5)

# Roughly what a lamp behind it would show. In a
# photograph the light is real, so turn off lit.
view(lighting: "backlit")
glow = exp(0.8(thin - z)) * [0.94, 0.85, 0.65]
plate = plate.color(if lit { glow + 0.06 } else { "white" })

(plate + frame.color("#6b5b4b"))
  .bend(angle, width + 2border)
  .rotate(x: 90).move(z: height / 2 + border)
