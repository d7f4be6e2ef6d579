package edges

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// A strand is one closed bead: that of a corner, or of some chains and the turns between them.
type strand struct {
	bead.Run
	pass int
	// layer is a graph colouring: strands that meet at a junction are in different layers. Those of corners are in 0.
	layer int
}

// The passes.
const (
	postPass = iota
	innerPass
	outerPass
)

func passOf(kind Kind) int {
	if kind == Inner {
		return innerPass
	}
	return outerPass
}

// A turn has the stations that lead from a tip round a post, to its mate.
type turn struct {
	mate     tip
	stations []station
}

// A weaver joins chains into strands.
type weaver struct {
	*job
	turns map[tip]turn
	// isPost is for a chain that one of the other kind goes round.
	isPost  map[*chain]bool
	layers  map[*chain]int
	strands []strand
	// strays has the chains whose beads leave their faces, and where.
	strays map[*chain]geom.Vec
}

// weave makes all the strands, at the chains' present sizes.
func (j *job) weave() *weaver {
	w := &weaver{strays: map[*chain]geom.Vec{}, job: j, turns: map[tip]turn{}, isPost: map[*chain]bool{}, layers: map[*chain]int{}}
	tips := j.tips()
	for _, t := range tips {
		if j.ctx.Err() == nil {
			w.addJunction(t)
		}
	}
	for _, isLoop := range []bool{false, true} {
		for _, t := range tips {
			if _, turns := w.turns[t]; w.layers[t.chain] == 0 && (isLoop || !turns) && j.ctx.Err() == nil {
				w.addRoute(t)
			}
		}
	}
	return w
}

// addJunction makes what joins a tip to the others there, if it is the first to ask.
func (w *weaver) addJunction(t tip) {
	if corner, ok := w.cornerAt(t); ok {
		w.strands = append(w.strands, strand{Run: corner, pass: passOf(t.kind)})
	}
	post, mate, ok := w.turnAt(t)
	if !ok || mate.number < t.number || mate.chain == t.chain && mate.end < t.end {
		return
	}
	w.isPost[post.chain] = w.isPost[post.chain] || post.kind != t.kind
	var stations []station
	if w.IsChamfer {
		stations, ok = w.bridge(t, post.tip, mate.tip)
	} else {
		stations, ok = w.turnRound(t, post.tip)
	}
	if !ok {
		w.strays[t.chain], w.strays[post.chain] = t.point(), t.point()
	} else {
		w.checkTurn(t, post.tip, stations)
		w.turns[t] = turn{mate.tip, stations}
		w.turns[mate.tip] = turn{t, backwards(stations, t.faceTowards(post.tip) != mate.faceTowards(post.tip))}
	}
}
