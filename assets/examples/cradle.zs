# A stand whose petals fit round a scanned stone.
param petals = 6 in 3..10 step 1
param reach = 13 in 4..14

gap = 0.3
wall = 2
scan = mesh("sample:pebble.stl")
stone = scan.rotate(y: -90).move(z: 42)

# The cup follows the stone. It stops short of the
# widest place, so that the stone lifts out.
wave = abs(cos(petals * atan2(y, x) / 2))
cup = stone.offset(gap + wall) & z < 21 + reach * wave

foot = cylinder(19, 3, round: 1.2).move(z: 1.5)
stem = cylinder(3.5, 16).move(z: 9)
base = union(foot, stem, blend: 7) & z > 0
stand = base + cup - stone.offset(gap)

part(stand.material("brass"), "stand")
part(stone.color("#6f9f98").material("matte"), "stone")
