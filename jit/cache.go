package jit

import (
	"bytes"
	"hash/maphash"

	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/simd/execmem"
	"github.com/zeroset3d/zeroset/vm"
)

const (
	// maxLoopLen is the longest tape that is compiled, since compiling cannot be cancelled.
	maxLoopLen = 100_000
	// Only one loop is kept that is longer than longLoop, to bound the memory.
	longLoop    = 4_000
	loopsKept   = 32
	numCounters = 1024
)

// compileAfter is how many points a tape must be given before it is compiled. By then
// the handlers have lost a few times what compiling costs, as BenchmarkLoop shows.
// Compiling sooner is slower: most tapes that recur do so only across one small face.
func compileAfter(t *vm.Tape) int {
	// For each instruction, and for changing the pages' protection, in instructions run on a batch.
	const perInstruction, perLoop = 24, 2400
	return vm.BatchSize * (perInstruction + perLoop/t.Len())
}

// A loop is a tape that has been compiled whole.
type loop struct {
	lineage    uint64
	source     []byte
	region     *execmem.Region
	entry      uintptr
	spillBytes int
	lastUsed   uint64
}

// A hotCounter counts the points that the tapes with one hash have been given.
type hotCounter struct {
	hash   uint64
	points int
	loop   *loop
}

// A loopCache decides which tapes earn a loop, and keeps the most recently used. It goes
// by their contents: the tiles along one face of a model all prune to the same tape.
// A loop serves only the Func that it was made for.
type loopCache struct {
	loops    [loopsKept]loop
	counters [numCounters]hotCounter
	clock    uint64
	// The last two tapes need no hashing. A camera's and a model's take turns.
	recent [2]recentTape
}

type recentTape struct {
	of    tape.Identity
	hash  uint64
	match *loop
}

// A request is one call's worth of work.
type request struct {
	points    int
	gradients bool
	// blockAxes are those along which a block's points lie, or 0 for a batch.
	blockAxes tape.Kind
}

// suitsALoop unless the handlers gain more by sharing values between a block's points, or
// the tape has a lookup, for which a loop cannot stop.
func (d request) suitsALoop(t *vm.Tape) bool {
	if tape.NextLookup(t, 0) != 0 {
		return false
	}
	unshared := 0
	for _, in := range tape.Instructions(t)[tape.First:] {
		if in.Code.Axes()&d.blockAxes == d.blockAxes {
			unshared++
		}
	}
	return 2*unshared > t.Len()
}

var hashSeed = maphash.MakeSeed()

// find returns t's loop, compiling it if this demand earns that, or else nil.
func (c *loopCache) find(compiler *loopCompiler, t *vm.Tape, d request) *loop {
	if t.Len() > maxLoopLen {
		return nil
	}
	if c.recent[0].of != tape.Identify(t) {
		c.recent[0], c.recent[1] = c.recent[1], c.recent[0]
		if c.recent[0].of != tape.Identify(t) {
			c.recent[0] = recentTape{of: tape.Identify(t), hash: maphash.Bytes(hashSeed, tape.Bytes(t)) + tape.Lineage(t)}
		}
	}
	seen := &c.recent[0]
	if seen.match == nil {
		count := &c.counters[seen.hash%numCounters]
		if count.hash != seen.hash || count.loop != nil && !count.loop.runs(t) {
			*count = hotCounter{hash: seen.hash}
		}
		count.points += d.points
		if count.loop == nil && count.points > compileAfter(t) {
			count.points = 0
			if d.suitsALoop(t) {
				count.loop = c.compile(compiler, t, d.gradients)
			}
		}
		seen.match = count.loop
		if seen.match == nil {
			return nil
		}
	}
	c.clock++
	seen.match.lastUsed = c.clock
	return seen.match
}

func (l *loop) runs(t *vm.Tape) bool {
	return l.lineage == tape.Lineage(t) && bytes.Equal(l.source, tape.Bytes(t))
}

// compile replaces a loop. It returns nil if the system refuses the memory, since the
// handlers give the same result.
func (c *loopCache) compile(compiler *loopCompiler, t *vm.Tape, gradients bool) *loop {
	l := &c.loops[0]
	if t.Len() <= longLoop {
		l = &c.loops[1]
		for i := 2; i < len(c.loops); i++ {
			if c.loops[i].lastUsed < l.lastUsed {
				l = &c.loops[i]
			}
		}
	}
	c.recent[1] = recentTape{}
	entry, spillBytes := compiler.compile(t, gradients)
	region, err := execmem.Load(compiler.assembler.Code(), l.region)
	if err != nil {
		*l = loop{}
		return nil
	}
	*l = loop{
		lineage: tape.Lineage(t), source: append(l.source[:0], tape.Bytes(t)...),
		region: region, entry: region.Address(entry), spillBytes: spillBytes,
	}
	return l
}
