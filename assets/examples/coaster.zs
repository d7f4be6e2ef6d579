# A honeycomb coaster, whose cells catch the drips.
param cell = 11 in 7..18
param rib = 1.6 in 0.8..3

# A hexagon is three bars, crossed.
bar = abs(x) < (cell - rib) / 2
hexagon = bar & bar.rotate(60) & bar.rotate(120)
rows = hexagon.repeat([cell, cell * sqrt(3)])
comb = rows + rows.move(cell / 2, cell * sqrt(0.75))

wells = comb & circle(43) & z > 1.6
disc = cylinder(47, 5, round: 1.5).align(z: "min")
(disc - wells).color("#e9a23b")
