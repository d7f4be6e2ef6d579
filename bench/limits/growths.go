package main

import (
	"fmt"
	"math"
)

// A growth is an input of any size. Ten times n is within the limits.
type growth struct {
	name  string
	n     int
	input func(n int) input
}

// of has n for each § in a script.
func of(command, source string) func(int) input {
	return func(n int) input { return script(command, source, n, n, n) }
}

const solid = `(gyroid(10, 1) & sphere(20)).color("teal")`

// with has the result of flag for the %g in a command.
func with(command string, flag func(n float64) float64) func(int) input {
	return func(n int) input { return script(fmt.Sprintf(command, flag(float64(n))), solid) }
}

func growths() []growth {
	const (
		picture = "render -o a.png --size 256"
		balls   = "for i in range(§) { sphere(1).move(3 * §^(1/3) * [sin(i), sin(i * i), cos(3i)]) }"
		discs   = "for i in range(§) { circle(1).move(3 * sqrt(i), 0).rotate(137.5i) }"
		ring    = "for i in range(§) { (50 + 5 * sin(i)) * [cos(tau * i / §), sin(tau * i / §)] }"
		long    = "a = x; for i in range(§) { a = sin(a) + y }; a"
	)
	side, cell := func(n float64) float64 { return math.Round(math.Sqrt(n)) }, func(n float64) float64 { return 40 / math.Sqrt(n) }
	return []growth{
		{"lines of script", 50_000, func(n int) input { return check(times(n, "a§ = § + 1\n"), text("x")) }},
		{"terms", 50_000, func(n int) input { return run("eval", named("a.zs", text("x"), times(n, " + sin(y + §)"))) }},
		{"steps", 150_000, of("check", "a = 0; for i in range(§) { a = a + i }; x < a")},
		{"list items", 200_000, of("check", "x < sum(range(§) * 2)")},
		{"joined strings", 1000, of("check", `s = ""; for i in range(§) { s = s + "a" }; x < len(s)`)},
		{"parameters", 1000, func(n int) input { return check(times(n, "param a§ = 1\n"), text("x"), times(n, " + a§")) }},
		{"used files", 100, func(n int) input {
			return input{"check 0.zs", append(chain(n, "")[1:], named("0.zs", text(`use "1.zs"; x`)))}
		}},
		{"operations", 100_000, of("eval", long)},
		{"operations and bounds", 10_000, of("check", long)},
		{"operations to C", 20_000, of("emit --as c --gradient", long)},
		{"operations to IR", 20_000, of("emit --as ir", long)},
		{"operations to JSON", 10_000, of("emit --as json", long)},
		{"operations to DOT", 20_000, of("emit --as dot", long)},
		{"operations to .vm", 20_000, of("emit --as vm", long)},
		{"lines of .vm", 100_000, func(n int) input { return run("eval", named("a.vm", text("a var-x\n"), times(n, "a sin a\n"))) }},
		{"lines of IR", 100_000, func(n int) input {
			return run("eval", named("a.ir", text("zeroset ir 1\n%0 = sin x\n"), each(n, func(i int) string { return fmt.Sprintf("%%%d = sin %%%d\n", i+1, i) }), textf("solid %§\nend\n", n)))
		}},
		{"nodes of JSON", 50_000, func(n int) input {
			return run("eval", named("a.json", text(`{"format": "zeroset-graph", "version": 1, "nodes": [{"id": 0, "op": "x"}`),
				each(n, func(i int) string { return fmt.Sprintf(`, {"id": %d, "op": "sin", "inputs": [%d]}`, i+1, i) }), textf(`], "solid": {"field": §}}`, n)))
		}},
		{"Rhai shapes", 1000, func(n int) input {
			return rhai(textf("let a = []; for i in 0..§ { a.push(sphere(#{ radius: 1 }).move([i, 2, 3])); } union(a)", n))
		}},
		{"Rhai names", 5000, func(n int) input { return rhai(times(n, "let a§ = 1; a0 += 1;\n"), text("x")) }},
		{"balls", 1000, of("check", balls)},
		{"balls drawn", 1000, of(picture, balls)},
		{"balls meshed", 100, of("export -o a.stl --cell 0.5", balls)},
		{"balls measured", 300, of("measure --cell 0.5", balls)},
		{"balls blended", 300, of(picture, "union("+balls+", blend: 1)")},
		{"balls in colour", 300, of(picture, "for i in range(§) { sphere(1).move(3 * §^(1/3) * [sin(i), sin(i * i), cos(3i)]).color(i / §, 0, 1) }")},
		{"balls added one by one", 1000, of(picture, "s = sphere(1); for i in range(§) { s = s + sphere(1).move(3 * §^(1/3) * [sin(i), sin(i * i), cos(3i)]) }; s")},
		{"holes cut one by one", 1000, of(picture, "s = box(999, 999, 2); for i in range(§) { s = s - circle(1).move(3 * sqrt(i), 0).rotate(137.5i) }; s")},
		{"turns of a growing shape", 200, of(picture, "s = circle(1); for i in range(§) { s = s.rotate(137.5) + circle(1).move(3 * sqrt(i)) }; s")},
		{"discs drawn", 1000, of(picture, discs)},
		{"discs traced", 100, of("export -o a.svg --cell 0.2", discs)},
		{"equations", 200, of(picture, "for i in range(§) { y = sin(x + i) + i / 20 }")},
		{"parts", 30, of("export -o a.3mf --cell 0.2", `for i in range(§) { sphere(1).move(3 * sqrt(i)).rotate(137.5i).part("p" + i) }`)},
		{"copies", 1000, of(picture, "circle(1).move(§).polar(§)")},
		{"corners", 2000, of(picture, "polygon("+ring+")")},
		{"points of a stroke", 2000, of(picture, "stroke("+ring+", 0.1)")},
		{"turns of wrap", 40, of(picture, "box(6 * §, 1, 0.5).wrap(1)")},
		{"characters", 1500, func(n int) input {
			return run(picture, named("a.zs", text(`text("`), times(n/30, `The five wizards jump quickly\n`), text(`", 5)`)))
		}},
		{"aligned shapes", 100, of("eval", `for i in range(§) { box(1, 2, 1 + i / 9).align(z: "min").move(3i) }`)},
		{"texts", 100, of(picture, `for i in range(§) { text("No. " + i, 5).move(y: 8i) }`)},
		{"grid cells", 3000, of(picture, "relief(map(grid(§, 2000), fn(r, c, v) { sin(r / 99) * cos(c / 99) }), 50, 1, 3)")},
		{"elements of a drawing", 500, func(n int) input {
			return drawing(each(n, func(i int) string { return fmt.Sprintf(`<circle cx="%d" cy="%d" r="2"/>`, i%150*3, i/150*5) }))
		}},
		{"lines of a drawing", 20_000, func(n int) input {
			return drawing(text(`<path d="M`), each(n, func(i int) string {
				angle, r := 2*math.Pi*float64(i)/float64(n), 500+math.Sin(float64(i))
				return fmt.Sprint(r*math.Cos(angle), r*math.Sin(angle), " ")
			}), text(`"/>`))
		}},
		{"triangles that are read", 50_000, func(n int) input {
			return reading("mesh", named("a.obj", each(n/4, func(i int) string {
				x, y := i%400*2, i/400*2
				return fmt.Sprintf("v %d %d 0\nv %d.9 %[2]d 0\nv %[1]d %[2]d.9 0\nv %[1]d %[2]d 1\nf -4 -2 -3\nf -4 -3 -1\nf -3 -2 -1\nf -2 -4 -1\n", x, y, x)
			})))
		}},
		{"points for eval", 100_000, func(n int) input {
			return run("eval", named("a.zs", text(solid)), named("stdin", times(n, "§ 1 2\n")))
		}},
		{"pixels in 2D", 1_000_000, with("render -o a.png --view 2d --size %g", side)},
		{"pixels in 3D", 200_000, with("render -o a.png --size %g", side)},
		{"frames", 4, with("render -o a.gif --size 200 --animate turntable --frames %g", math.Abs)},
		{"cells of a mesh, squared", 2000, with("export -o a.3mf --cell %g", cell)},
		{"cells of a measurement, squared", 5000, with("measure --cell %g", cell)},
		{"cells of an outline", 500, with("export -o a.svg --z 1 --cell %g", func(n float64) float64 { return 40 / n })},
		{"samples", 3_000_000, with("export -o a.npy --cell %g", func(n float64) float64 { return 40 / math.Cbrt(n) })},
	}
}
