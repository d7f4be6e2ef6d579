package geom

// A UnionFind is a disjoint-set forest with path halving, over the integers below its length.
// Each member holds its parent, which is never greater than itself. So the root of a set is its
// least member, whatever the order of the unions.
type UnionFind[T ~int | ~int32 | ~uint32] []T

// NewUnionFind makes n sets of one member each.
func NewUnionFind[T ~int | ~int32 | ~uint32](n int) UnionFind[T] {
	u := make(UnionFind[T], n)
	for i := range u {
		u[i] = T(i)
	}
	return u
}

// Find returns the least member of i's set.
func (u UnionFind[T]) Find(i T) T {
	for u[i] != i {
		u[i] = u[u[i]]
		i = u[i]
	}
	return i
}

// Union merges the sets of a and b.
func (u UnionFind[T]) Union(a, b T) {
	a, b = u.Find(a), u.Find(b)
	u[max(a, b)] = min(a, b)
}
