package meshtest

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
)

// orientation is the exact sign of the volume of the tetrahedron abcd.
func orientation(a, b, c, d Point) int {
	rows := [3]vec{minus(b, a), minus(c, a), minus(d, a)}
	var sum, size float64
	for i := range 3 {
		p, q := rows[0][i]*rows[1][(i+1)%3]*rows[2][(i+2)%3], rows[0][i]*rows[1][(i+2)%3]*rows[2][(i+1)%3]
		sum, size = sum+p-q, size+math.Abs(p)+math.Abs(q)
	}
	switch {
	case size == 0:
		return 0
	case math.Abs(sum) > 1e-14*size:
		return int(math.Copysign(1, sum))
	}
	// Float32 spans under 300 bits, so nothing here is rounded.
	exact := func() *big.Float { return new(big.Float).SetPrec(1024) }
	entry := func(p Point, i int) *big.Float {
		return exact().Sub(big.NewFloat(float64(p[i%3])), big.NewFloat(float64(a[i%3])))
	}
	total := exact()
	for i := range 3 {
		minor := exact().Sub(exact().Mul(entry(c, i+1), entry(d, i+2)), exact().Mul(entry(c, i+2), entry(d, i+1)))
		total.Add(total, minor.Mul(minor, entry(b, i)))
	}
	return total.Sign()
}

// turn is the exact sign of the area of abc, as seen along an axis.
func turn(axis int, a, b, c Point) int {
	a[axis], b[axis], c[axis] = 0, 0, 0
	above := a
	above[axis] = 1
	return orientation(a, b, c, above)
}

// flatAxis is one along which a triangle has area, or -1.
func flatAxis(t Triangle) int {
	return slices.IndexFunc([]int{0, 1, 2}, func(axis int) bool { return turn(axis, t[0], t[1], t[2]) != 0 })
}

func disagree(signs ...int) bool { return slices.Min(signs) < 0 && slices.Max(signs) > 0 }

// touches reports whether the segment pq has a point in common with a triangle.
func touches(p, q Point, t Triangle) bool {
	sideP, sideQ := orientation(t[0], t[1], t[2], p), orientation(t[0], t[1], t[2], q)
	if sideP != 0 || sideQ != 0 {
		return sideP != sideQ && !disagree(orientation(p, q, t[0], t[1]), orientation(p, q, t[1], t[2]), orientation(p, q, t[2], t[0]))
	}
	// In one plane, they are apart only if a side of the triangle, or the segment, parts them.
	axis := flatAxis(t)
	inwards := turn(axis, t[0], t[1], t[2])
	for i := range t {
		if turn(axis, t[i], t[(i+1)%3], p) == -inwards && turn(axis, t[i], t[(i+1)%3], q) == -inwards {
			return false
		}
	}
	sum := turn(axis, p, q, t[0]) + turn(axis, p, q, t[1]) + turn(axis, p, q, t[2])
	return sum != 3 && sum != -3
}

// Cross reports whether two triangles with area meet anywhere but in the corners and the side that they share.
func Cross(s, t Triangle) bool {
	shared := 0
	for i := range s {
		if j := slices.Index(t[:], s[i]); j >= 0 {
			s[i], s[shared], t[j], t[shared] = s[shared], s[i], t[shared], t[j]
			shared++
		}
	}
	switch shared {
	case 0:
		return touches(s[0], s[1], t) || touches(s[1], s[2], t) || touches(s[2], s[0], t) ||
			touches(t[0], t[1], s) || touches(t[1], t[2], s) || touches(t[2], t[0], s)
	case 1:
		return touches(s[1], s[2], t) || touches(t[1], t[2], s)
	}
	axis := flatAxis(s)
	return turn(axis, s[0], s[1], s[2]) == turn(axis, s[0], s[1], t[2]) && orientation(s[0], s[1], s[2], t[2]) == 0
}

type boxed struct {
	Triangle
	lo, hi Point
}

// findCrossing sweeps along x, and tries each two triangles whose bounds meet.
func findCrossing(triangles []Triangle) error {
	all := make([]boxed, len(triangles))
	for i, t := range triangles {
		all[i].Triangle = t
		for axis := range 3 {
			all[i].lo[axis], all[i].hi[axis] = min(t[0][axis], t[1][axis], t[2][axis]), max(t[0][axis], t[1][axis], t[2][axis])
		}
	}
	slices.SortFunc(all, func(a, b boxed) int { return cmp.Compare(a.lo[0], b.lo[0]) })
	for i := range all {
		a := &all[i]
		for j := i + 1; j < len(all) && all[j].lo[0] <= a.hi[0]; j++ {
			b := &all[j]
			if a.lo[1] <= b.hi[1] && b.lo[1] <= a.hi[1] && a.lo[2] <= b.hi[2] && b.lo[2] <= a.hi[2] && Cross(a.Triangle, b.Triangle) {
				return fmt.Errorf("%v crosses %v", a.Triangle, b.Triangle)
			}
		}
	}
	return nil
}
