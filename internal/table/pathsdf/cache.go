package pathsdf

import (
	"math"
	"math/bits"
	"sync"
	"sync/atomic"
	"unsafe"
	"weak"
)

// maxCacheBytes caps the quadtrees of all figures together.
const maxCacheBytes = 256 << 20

// A cache is what a figure works out as it is looked at. It depends only on the figure, so it may be dropped at any time.
type cache struct {
	// There is a quadtree for each purpose. Each root is four times as wide as the one before, and serves the points beyond that.
	roots [purposes][48]atomic.Pointer[cell]
	// shortcuts lead past the first levels of each tree, for a grid of side × side squares round the origin.
	shortcuts [][purposes]atomic.Pointer[cell]
	side      int
	// A square is 1 << shift steps of the figure's grid wide, which is twice half.
	shift int
	half  float64
}

// shortcutReach is how far the shortcuts go from the origin.
const shortcutReach = 1 << gridBits

// A budget counts the memory of caches, and drops them all when it is spent. A lookup that is under way keeps what it holds.
type budget struct {
	limit int64
	spent atomic.Int64

	mu     sync.Mutex
	owners []weak.Pointer[figure]
}

var cacheBudget = &budget{limit: maxCacheBytes}

func (b *budget) spend(bytes int) {
	if b.spent.Add(int64(bytes)) <= b.limit {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.spent.Load() <= b.limit { // another goroutine came first
		return
	}
	for _, owner := range b.owners {
		if f := owner.Value(); f != nil {
			f.cached.Store(nil)
		}
	}
	b.owners = b.owners[:0]
	b.spent.Store(0)
}

func (f *figure) cache() *cache {
	if c := f.cached.Load(); c != nil {
		return c
	}
	return f.newCache()
}

func (f *figure) newCache() *cache {
	side := f.resolution(64, 512)
	c := &cache{side: side, half: shortcutReach / float64(side), shift: gridBits + 1 - bits.TrailingZeros(uint(side))}
	c.shortcuts = make([][purposes]atomic.Pointer[cell], side*side)
	b := cacheBudget
	b.spend(int(unsafe.Sizeof(*c)) + len(c.shortcuts)*int(unsafe.Sizeof(c.shortcuts[0])))
	b.mu.Lock()
	defer b.mu.Unlock()
	if f.cached.CompareAndSwap(nil, c) {
		b.owners = append(b.owners, weak.Make(f))
	}
	return f.cached.Load()
}

// resolution is a power of two for the side of a grid over the figure. It is least for a letter, and grows with the detail.
func (f *figure) resolution(least, most int) int {
	const arcsInLetter = 64
	side := least
	for side < most && float64(side) < float64(least)*math.Sqrt(float64(len(f.arcs))/arcsInLetter) {
		side *= 2
	}
	return side
}
