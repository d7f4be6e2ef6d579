package meshtest

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// Reach is how far from the origin a random model is meshed.
const Reach = 12

// Kinds name the families that random models come from, in turn.
var Kinds = []string{"CSG", "blends", "lattices", "grid planes", "touching", "NaN", "thin"}

// A Model is a script, and the cell to mesh it at. The cell divides twice [Reach] by a power of two.
type Model struct {
	Kind, Script string
	Cell         float64
}

type maker struct {
	*rand.Rand
	cell float64
}

// Phases are where the mesher's planes of samples are, in cells from the origin.
var Phases = [3]float64{math.Sqrt2 - 1, 1 / math.Sqrt(3), 1 / math.E}

// Random makes the model for a seed. Some have faces that are a whole or a half number of cells
// from the origin, and some have them exactly on the planes of samples.
func Random(seed int) Model {
	m := maker{Rand: rand.New(rand.NewPCG(uint64(seed), 4))}
	m.cell = 2 * Reach / float64(int(32)<<m.IntN(3))
	kind := seed % len(Kinds)
	script := [...]func() string{
		func() string { return m.combined(2+m.IntN(5), false) },
		func() string { return m.combined(2+m.IntN(4), true) },
		m.lattice, m.onPlanes, m.touching, m.undefined, m.thin,
	}[kind]()
	// Whatever the rest comes to, there is something to mesh.
	return Model{Kinds[kind], fmt.Sprintf("(%s) + sphere(1).move(10, 10, 10)", script), m.cell}
}

func (m maker) between(lo, hi float64) float64 { return lo + (hi-lo)*m.Float64() }

func (m maker) oneOf(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m maker) turned(s string) string {
	return fmt.Sprintf("(%s).rotate(%.1f, %.1f, %.1f)", s, m.between(0, 360), m.between(0, 360), m.between(0, 360))
}

func (m maker) primitive() string {
	a, b, c := m.between(2, 7), m.between(1, 6), m.between(3, 14)
	shape := m.oneOf(
		fmt.Sprintf("sphere(%.2f)", a),
		fmt.Sprintf("box(%.2f, %.2f, %.2f)", 2*a, 2*b, c),
		fmt.Sprintf("box(%.2f, %.2f, %.2f, round: %.2f)", 2*a, 2*b, c, b/4),
		fmt.Sprintf("cylinder(%.2f, %.2f)", b, c),
		fmt.Sprintf("cone(%.2f, 0, %.2f)", a, c),
		fmt.Sprintf("torus(%.2f, %.2f)", a, b/3),
		fmt.Sprintf("rect(%.2f, %.2f).extrude(%.2f, twist: 60)", a, 2*b, c),
	)
	return fmt.Sprintf("%s.move(%.2f, %.2f, %.2f)", m.turned(shape), m.between(-4, 4), m.between(-4, 4), m.between(-4, 4))
}

func (m maker) combined(n int, blended bool) string {
	if n == 1 {
		return m.primitive()
	}
	seam, left := "", 1+m.IntN(n-1)
	if blended {
		seam = fmt.Sprintf(", %s: %.2f", m.oneOf("blend", "blend", "chamfer"), m.between(0.1, 2))
	}
	return fmt.Sprintf("%s(%s, %s%s)", m.oneOf("union", "union", "difference", "difference", "intersection"),
		m.combined(n-left, blended), m.combined(left, blended), seam)
}

func (m maker) lattice() string {
	wave := m.oneOf("sin(x)*cos(y) + sin(y)*cos(z) + sin(z)*cos(x)", "cos(x) + cos(y) + cos(z)", "sin(x)*sin(y)*sin(z) + cos(x)*cos(y)*cos(z)")
	shape := m.oneOf(
		fmt.Sprintf("abs(%s) < %.2f", wave, m.between(0.1, 0.7)),
		fmt.Sprintf("%s < %.1f", wave, m.between(-1, 1)),
		"min(length(mod([x, y], 5) - 2.5), length(mod([y, z], 5) - 2.5), length(mod([z, x], 5) - 2.5)) < 0.8",
	)
	shape = fmt.Sprintf("(%s).scale(%.2f)", shape, m.between(0.7, 1.8))
	if m.IntN(2) == 0 {
		shape = m.turned(shape)
	}
	return shape + " & " + m.oneOf("sphere(9)", "box(14, 14, 14)", "cylinder(7, 40)")
}

func (m maker) onPlanes() string {
	phases := [...][3]float64{{}, {0.5, 0.5, 0.5}, Phases, Phases}[m.IntN(4)]
	plane := func(axis, lo, hi int) float32 {
		return float32((float64(int(float64(lo+m.IntN(hi-lo))/m.cell)) + phases[axis]) * m.cell)
	}
	block := func() string {
		return fmt.Sprintf("(%v < x < %v & %v < y < %v & %v < z < %v)", plane(0, -6, 0), plane(0, 1, 6), plane(1, -6, 0), plane(1, 1, 6), plane(2, -6, 0), plane(2, 1, 6))
	}
	script := block()
	for range 1 + m.IntN(4) {
		round := m.oneOf("sphere(3)", "cone(3, 0, 6)", "cylinder(1.5, 6)", "(abs(x) + abs(y) + abs(z) < 3)")
		script += m.oneOf(" + ", " - ") + m.oneOf(block(), fmt.Sprintf("%s.move(%v, %v, %v)", round, plane(0, -4, 4), plane(1, -4, 4), plane(2, -4, 4)))
	}
	return script
}

func (m maker) touching() string {
	side := 3 + m.IntN(3)
	shape := func() string {
		return fmt.Sprintf(m.oneOf("box(%d, %[1]d, %[1]d)", "box(%d, %[1]d, %[1]d)", "sphere(%d / 2)", "cylinder(%d / 2, %[1]d)", "cone(%d / 2, 0, %[1]d)"), side)
	}
	script := shape()
	for range 1 + m.IntN(3) {
		script += fmt.Sprintf(" + %s.move(%d, %d, %d)", shape(), side*(m.IntN(3)-1), side*m.IntN(2), side*(m.IntN(3)-1))
	}
	if m.IntN(3) == 0 {
		script = fmt.Sprintf("box(%d, %[1]d, %[1]d) - (%s)", 3*side, script)
	}
	return m.oneOf(script, m.turned(script))
}

func (m maker) undefined() string {
	hole := m.oneOf("-sqrt(z)", "-sqrt(x * y)", "ln(x + y) - 2", "asin(x / 4) - 1", "sqrt(sin(x) + cos(y)) - 1.2", "abs(x / z) - 1", "0 * sqrt(9 - x^2 - y^2) - 1", "tan(x / 2) - y")
	return fmt.Sprintf("(max(%s, field(%s)) < 0) + %s", m.primitive(), m.oneOf(hole, m.turned(hole)), m.primitive())
}

func (m maker) thin() string {
	wall := m.cell * m.between(0.05, 1.2)
	shape := m.oneOf(
		fmt.Sprintf("box(16, 10, %.3f)", wall),
		fmt.Sprintf("sphere(7).shell(%.3f) & z < 3", wall),
		fmt.Sprintf("cylinder(%.3f, 18)", wall/2+m.cell/4),
		fmt.Sprintf("max(abs(y) - x * %.3f, x - 9, abs(z) - 3) < 0", wall/4),
		fmt.Sprintf("box(12, 12, 6) - box(%.3f, 8, 20)", wall),
	)
	return m.turned(shape) + m.oneOf("", " + "+m.primitive())
}
