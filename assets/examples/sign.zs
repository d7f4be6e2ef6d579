# A door sign, with lines in three alphabets.
param title = "Workshop"
param note = "Εργαστήριο · Мастерская\nPlease knock"

heading = text(title, 16, "Noto Sans Bold")
small = text(note, 6, spacing: 0.04)
words = heading.move(y: 13) + small.move(y: -16)

width = max(2bounds(words)[1].x + 40, 100)
corner = [width / 2, 36]
fn four(s) { s.remap([abs(x), abs(y), z]) }
scoops = four(circle(9).move(corner))
board = rect(width, 72) - scoops
screws = four(circle(2).move(x: corner.x - 10))

border = board.offset(-3).shell(1.2)
rule = rect(width / 2, 1, round: 0.5).move(y: -3)

(board - screws).extrude(3)
  .color("#24405e").part("board")
(words + border + rule).extrude(1).move(z: 3)
  .color("#f3e9d2").part("letters")
