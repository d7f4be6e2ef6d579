package simplify

import "math"

const levels = 40

// A queue gives out vertices by the level of their cost, and within a level in turn. That is
// as good as a heap here, and faster.
type queue struct {
	waiting [levels][]uint32
	// The levels below are empty, and so many of this one have been given out.
	level, taken int
}

// levelOf goes up by one as a cost, which is a volume squared, grows sixteenfold.
func (b *block) levelOf(cost float64) int {
	volume := 1000 * b.Tolerance * b.Tolerance * b.Tolerance
	_, exponent := math.Frexp(cost/(volume*volume) + 0x1p-30)
	return (exponent + 30) / 4
}

func (q *queue) reset() {
	for level := range q.waiting {
		q.waiting[level] = q.waiting[level][:0]
	}
	q.level, q.taken = 0, 0
}

func (q *queue) push(v uint32, level int) {
	level = min(max(level, q.level), levels-1)
	q.waiting[level] = append(q.waiting[level], v)
}

func (q *queue) pop() (v uint32, level int, ok bool) {
	for q.taken == len(q.waiting[q.level]) {
		if q.level == levels-1 {
			return 0, 0, false
		}
		q.level, q.taken = q.level+1, 0
	}
	q.taken++
	return q.waiting[q.level][q.taken-1], q.level, true
}
