# A jar with a screw lid, laid out for printing.
param width = 60 in 40..100 step 1
param height = 50 in 30..120 step 1
param wall = 2 in 1.2..4 step 0.1
param pitch = 3 in 2..4 step 0.5
param clearance = 0.3 in 0.1..0.6 step 0.05
param closed = false
param cut_open = false

r = width / 2
crest = r - wall - clearance
neck = crest - 0.54pitch # the thread is that deep
grip = 3.5pitch
# Both halves are drawn with the jar's rim at z = 0.
fn screw(gap) { thread(2crest, pitch, 2grip, gap) }

body = polygon([[-9, -height], [r - 1, -height],
  [r, 1 - height], [r, neck - r - grip],
  [neck, -grip], [neck, 9], [-9, 9]]).revolve()
lead_in = ngon(4, grip / 2).move(neck, -grip / 2)
jar = body + (screw(0) & lead_in.revolve())
jar = ((jar & z < 0) - body.offset(-wall))
  .move(z: height)

knurl = circle(0.7).move(x: r - 0.2).polar(72)
cap = cylinder(r + 0.6, grip + wall, round: 1.2)
  .move(z: (grip - wall) / 2) & (circle(r) + knurl)
mouth = length([x, y]) - crest < z - grip + 0.8
lid = cap - ((screw(clearance) + mouth) & z > 0)
lid = if closed { lid.rotate(x: 180).move(z: height) }
  else { lid.move(x: width + 8, z: wall) }

both = jar.color("#2a9d8f").material("glossy").part("jar")
  + lid.color("#e9c46a").part("lid")
if cut_open { both & y > 0 } else { both }
