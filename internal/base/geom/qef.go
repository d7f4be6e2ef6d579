package geom

// A QEF is a quadratic error function: the sum of squared distances to some planes, held as
// its normal equations.
type QEF struct {
	rows   [3]Vec
	target Vec
	count  float64
}

// Add counts the plane through p that has a unit normal.
func (q *QEF) Add(p, normal Vec) { q.AddWeighted(p, normal, 1) }

// AddWeighted counts it so many times.
func (q *QEF) AddWeighted(p, normal Vec, weight float64) {
	for i, n := range normal.Array() {
		q.rows[i] = q.rows[i].AddScaled(normal, weight*n)
	}
	q.target, q.count = q.target.AddScaled(normal, weight*normal.Dot(p)), q.count+weight
}

// SolveNear is for planes that may fix no point. It is Tikhonov's regularisation: the square of the
// distance from the origin counts too, with a share of the planes' weight.
func (q QEF) SolveNear(share float64) Vec {
	for axis := range q.rows {
		q.rows[axis] = q.rows[axis].AddScaled(Axis(axis), share*q.count)
	}
	p, _ := q.Solve()
	return p
}

// Solve finds the point of least error, by Cramer's rule. It returns false if the planes so nearly
// share a line that they fix no point.
func (q *QEF) Solve() (Vec, bool) {
	a, b, c := q.rows[1].Cross(q.rows[2]), q.rows[2].Cross(q.rows[0]), q.rows[0].Cross(q.rows[1])
	determinant := q.rows[0].Dot(a)
	return Vec{a.Dot(q.target), b.Dot(q.target), c.Dot(q.target)}.Scale(1 / determinant), determinant > 1e-6*q.count*q.count*q.count
}
