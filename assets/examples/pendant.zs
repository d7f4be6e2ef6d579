# A pendant that fits itself to any name.
param name = "Zoë"
param font = "Noto Sans Bold"
param size = 7 in 5..14 step 0.5
param thickness = 1.6 in 1..3 step 0.1
# Per cent to add for what a casting loses.
param shrinkage = 0 in 0..3 step 0.1
raised = 0.6

# The name and the logo, with capitals 1 high.
logo = svg("sample:logo.svg", width: 1.25)
words = text(name, 1, font, align: "left")
motif = (logo.move(x: -1) + words)
  .align("center", "center")

half = bounds(motif)[1] * size + [4.5, 3, 0]
outline = rect(2half.x, 2half.y, round: 6)
eye = circle(3.6).move(x: -half.x - 1.8)
body = union(outline, eye, round: 2)
  - eye.offset(-1.8)
rim = outline.offset(-0.6).shell(0.8)

plate = body.extrude(thickness)
  .color("#1f5f6b").material("glossy").part("plate")
letters = (motif.scale(size) + rim)
  .extrude(raised).move(z: thickness)
  .material("gold").part("letters")
(plate + letters).scale(1 + shrinkage / 100)
