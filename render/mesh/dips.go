package mesh

import (
	"math"
	"math/bits"

	"github.com/zeroset3d/zeroset/vm"
)

// A bubble or a wire may be far smaller than the step between a block's samples. A distance still dips towards it.

// hasDip reports whether a block's values turn back so near to zero that they may cross it unseen.
// A sample that is next to the other sign does not count, since that surface has been seen.
func hasDip(values *vm.Values) bool {
	// Along some axis, the nearest sample to a point is at most this share as far from it as one of its neighbours is.
	const nearShare = 0.55
	// More dips than a wire makes are a wall, which edges find, or faces that touch.
	const mostDips = 16
	const innerColumns, innerRows = butLastColumn & (butLastColumn << 1), butLastRow &^ 0xff
	size := func(i int) float64 { return math.Abs(float64(values.V[i])) }
	dips := 0
	for z, seen := range signs(values.Inside).nearChange() {
		between := [3]uint64{innerColumns, innerRows}
		if 0 < z && z < len(values.Inside)-1 {
			between[2] = math.MaxUint64
		}
		var found uint64
		for axis, stride := range [...]int{1, 8, 64} {
			for left := between[axis] &^ seen; left != 0; left &= left - 1 {
				i := 64*z + bits.TrailingZeros64(left)
				if own, before, after := size(i), size(i-stride), size(i+stride); own < before && own < after && own < nearShare*max(before, after) {
					found |= left & -left
				}
			}
		}
		dips += bits.OnesCount64(found)
	}
	return 0 < dips && dips <= mostDips
}

// nearChange has the samples that have both signs among themselves and their 26 neighbours.
func (s signs) nearChange() (near signs) {
	inside, outside := s.dilated(), signs{^s[0], ^s[1], ^s[2], ^s[3]}.dilated()
	for z := range near {
		near[z] = inside[z] & outside[z]
	}
	return near
}

func (s signs) dilated() (grown signs) {
	for z := range s {
		layer := s[max(z-1, 0)] | s[z] | s[min(z+1, len(s)-1)]
		layer |= layer>>1&butLastColumn | layer&butLastColumn<<1
		grown[z] = layer | layer>>8 | layer<<8
	}
	return grown
}

// missesEdges reports whether a block has both signs, but only one along its twelve edges.
func (s signs) missesEdges() bool {
	const rim, corners = 0xff818181818181ff, 0x8100000000000081
	if s[0]&1 != 0 {
		s = signs{^s[0], ^s[1], ^s[2], ^s[3]}
	}
	return s != signs{} && (s[0]|s[3])&rim|(s[1]|s[2])&corners == 0
}
