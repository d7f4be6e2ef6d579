package main

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
)

// A limit is a row of the table in docs/limits.md, by its first cell, and inputs that are past it.
type limit struct {
	row      string
	refusals []refusal
}

type refusal struct {
	name string
	// words are in the message, and have its figures.
	words string
	input input
	// isSlow keeps it out of the tests.
	isSlow bool
}

func quick(name, words string, in input) refusal { return refusal{name: name, words: words, input: in} }

func slow(name, words string, in input) refusal {
	return refusal{name: name, words: words, input: in, isSlow: true}
}

func row(first string, refusals ...refusal) limit { return limit{first, refusals} }

func limits() []limit { return slices.Concat(scriptLimits(), importLimits(), outputLimits()) }

const megabyte = 1 << 20

func rhai(pieces ...piece) input { return run("check", named("a.rhai", pieces...)) }

// endlessly runs a statement far too often.
func endlessly(before, statement string) input {
	return check(text(before + "\nr = range(1e5)\nfor i in r { for j in r { " + statement + " } }\nx"))
}

func scriptLimits() []limit {
	const steps, nodes, nested, calls = "20 million steps", "4 million operations", "nested more than 500 deep", "2000 calls, or 40000 expressions"
	const tokens = "10 million words and symbols"
	const doubled = "s = sphere(1); for i in range(40) { s = s.move(2^i) + s.rotate(33) }\n"
	return []limit{
		row("a script, with the files that it uses",
			quick("long script", "larger than 16 MB", check(times(17*megabyte/16, "a = 1234567 + 1\n"))),
			slow("long used files", "larger than 16 MB", run("check", named("a.zs", text(`use "b.zs"; use "c.zs"`)),
				named("b.zs", times(15*megabyte/6, "a = 1\n")), named("c.zs", times(megabyte, "a = 1\n")))),
			quick("dense script", tokens, check(times(8*megabyte-1, "1;"))),
			slow("dense Rhai", tokens, rhai(text("x"), times(8*megabyte-1, "+y"))),
			// These are just within the limit, so all of the script is read and run before the mistake shows.
			slow("longest call", "arguments, but takes at most", check(text("sin(x"), times(4_990_000, ",y"), text(")"))),
			slow("longest Rhai call", "sin cannot take", rhai(text("sin(x"), times(4_990_000, ",y"), text(")"))),
			slow("longest list of numbers", "nothing to draw", check(text("[1"), times(4_990_000, ",1"), text("]"))),
			slow("longest Rhai array of numbers", "nothing to draw", rhai(text("[1"), times(4_990_000, ",1"), text("]"))),
			slow("longest chain of methods", "nothing to draw", check(text("1"), times(2_490_000, ".abs()"))),
			slow("longest Rhai chain of methods", "nothing to draw", rhai(text("1"), times(2_490_000, ".abs()"))),
		),
		row("a `.vm`, `.json` or `.ir` file",
			quick("long graph", "larger than 128 MB", run("check", sized("a.vm", 2000*megabyte))),
			slow("long emitted JSON", "larger than 128 MB", script("emit --as json", "a = x; for i in range(4e5) { a = sin(a) + y }; a")),
		),
		row("steps",
			quick("long range", steps, check(text("for i in range(1e30) { x }"))),
			quick("long string", steps, check(text(`s = "ab"; for i in range(99) { s = s + s }`))),
			quick("loop", steps, endlessly("", "a = j")),
			slow("loop of sums", steps, endlessly("", "i * j + 1")),
			slow("loop of powers", steps, endlessly("", "a = (-i - 1.5)^0.123456")),
			quick("loop of remainders", steps, endlessly("", "a = 1e38 % 3e-38")),
			slow("loop of tests", steps, endlessly("", "if i == j { 1 }")),
			slow("loop of lists", steps, endlessly("", "[i, j, 1].x")),
			slow("loop of long lists", steps, endlessly("", "r + r")),
			slow("loop of closures", steps, endlessly("", "fn() { i }")),
			slow("loop of strings", steps, endlessly("", `"a" + i / 7 + j / 7`)),
			slow("loop of prints", steps, endlessly("", "print(i / 7, j / 7)")),
			slow("loop of shapes", steps, endlessly("", "box(1, 2, 3)")),
			slow("loop of unions", steps, endlessly("a = sphere(1)", "a + a + a + a")),
			slow("loop of moves", steps, endlessly("a = sphere(1); q = [y, x, z]", "remap(a, q)")),
			slow("loop of fields", steps, endlessly("", "x^1023 + y^x")),
			slow("loop of colours", steps, endlessly("", `color(x, "steelblue")`)),
			slow("loop of noise", steps, endlessly("", "noise([i, j, 0.5])")),
			slow("loop of bounds", steps, endlessly("", "bounds(torus(9 + j, 1).rotate(x: j))")),
			slow("loop of texts", steps, endlessly("", `text("No. " + j, 5)`)),
			slow("loop of polygons", steps, endlessly("", "polygon(for k in range(99) { [cos(k), sin(k * k + j)] })")),
			slow("loop of grids", steps, endlessly("g = grid(2, 2)", "map(g, fn(r, c, v) { r + j })")),
			slow("loop of samples", steps, endlessly("g = grid(2, 2)", "sample(g, 0.5, 0.5)")),
			slow("loop of drawings", steps, endlessly("", `svg("sample:logo.svg")`)),
			slow("loop in deep scopes", steps, check(text("r = range(1e4)\n"), times(240, "for a§ in [1] {"), text("for i in r { for j in r { pi } }"), times(240, "}"))),
			slow("branching recursion", steps, check(text("fn f(n) { if n < 2 { n } else { f(n - 1) + f(n - 2) } }; x < f(99)"))),
			slow("doubled list", steps, check(text("l = [1]; for i in range(60) { l = [l, l] }; l + 1"))),
			slow("loop in the longest script", steps, check(text("r = range(1e4); for i in r { for j in r { j } }\n"), times(4_990_000, "1;"))),
			slow("longest list", steps, check(text("[x"), times(4_990_000, ",y"), text("]"))),
			slow("longest Rhai array", steps, rhai(text("draw([x"), times(4_990_000, ",y"), text("])"))),
			slow("Rhai loop", steps, rhai(text("let a = 0; loop { a += 1; }"))),
			slow("Rhai array", steps, rhai(text("let a = []; loop { a.push([1.5]); }"))),
			slow("Rhai string", steps, rhai(text(`let a = "ab"; loop { a += a; }`))),
			slow("Rhai recursion", steps, rhai(text("fn f(n) { if n < 2 { n } else { f(n - 1) + f(n - 2) } } f(99)"))),
			slow("Rhai shapes", steps, rhai(text("loop { let a = sphere(#{ radius: 1 }).move([1, 2, 3]); }"))),
		),
		row("operations in a model",
			quick("long formula", nodes, endlessly("a = x", "a = a^1023")),
			slow("longest sum", nodes, check(text("x"), times(4_990_000, "+y"))),
			slow("longest sum in a function", nodes, check(text("fn f() { x"), times(4_990_000, "+y"), text(" }; f()"))),
			slow("longest sum in a block", nodes, check(text("if true { x"), times(4_990_000, "+y"), text(" }"))),
			slow("longest sum in a loop", nodes, check(text("for i in [1] { x"), times(4_990_000, "+y"), text(" }"))),
			slow("longest Rhai sum", nodes, rhai(text("x"), times(4_990_000, "+y"))),
			slow("longest Rhai sum in a function", nodes, rhai(text("fn f() { x"), times(4_990_000, "+y"), text(" } f()"))),
			slow("longest Rhai sum in a block", nodes, rhai(text("if true { x"), times(4_990_000, "+y"), text(" }"))),
			slow("longest Rhai sum in a loop", nodes, rhai(text("for i in [1] { x"), times(4_990_000, "+y"), text(" }"))),
			slow("doubled model", nodes, check(text(doubled+"s"))),
			slow("bounds of a doubled model", nodes, check(text(doubled+"bounds(s)"))),
			slow("pattern of patterns", nodes, check(text("sphere(1).move(9).polar(999).move(99).polar(999).move(999).polar(999)"))),
			slow("long .vm", nodes, run("check", named("a.vm", text("a var-x\n"), times(4_100_000, "a sin a\n")))),
			slow("long .vm of names", nodes, run("check", named("a.vm", text("n0 var-x\n"), each(4_100_000, func(i int) string { return fmt.Sprintf("n%d sin n%d\n", i+1, i) })))),
			slow("long IR", nodes, run("check", named("a.ir", text("zeroset ir 1\n%0 = sin x\n"), each(4_100_000, func(i int) string { return fmt.Sprintf("%%%d = sin %%%d\n", i+1, i) })))),
		),
		row("nested brackets, blocks, signs and powers",
			quick("brackets", nested, check(times(501, "("))),
			slow("many brackets", nested, check(times(8*megabyte, "("))),
			quick("blocks", nested, check(times(501, "if true {"))),
			quick("signs", nested, check(times(501, "-"), text("x"))),
			quick("powers", nested, check(times(501, "x^"))),
			quick("Rhai brackets", nested, rhai(times(501, "("))),
		),
		row("nested calls",
			quick("recursion", calls, check(text("fn f(a) { f(a) }; f(1)"))),
			quick("recursion in brackets", calls, check(text("fn f(a) { "), times(90, "["), text("f(a)"), times(90, "]"), text(" }; f(1)"))),
			quick("Rhai endless recursion", calls, rhai(text("fn f(a) { f(a) } f(1)"))),
		),
		row("nested lists", quick("nested lists", "nested more than 100 deep", check(text("l = [1]; for i in range(999) { l = [l] }")))),
		row("`use`",
			quick("use of itself", "uses this file in turn", check(text(`use "a.zs"`))),
			quick("ring of uses", "uses this file in turn", run("check", named("0.zs", text(`use "1.zs"`)), chain(999, `use "0.zs"`)[1:]...)),
		),
		row("equations", quick("equations", "more than 2000 equations", check(text("for i in range(2001) { y = i }")))),
		row("parameters", quick("parameters", "more than 10000 parameters", check(times(10_001, "param a§ = 1\n")))),
		row("parts",
			quick("parts", "more than 1000 parts", check(text(`for i in range(1001) { part(x, "p" + i) }`))),
			quick("part name", "at most 200 characters", check(text(`part(x, "`), times(201, "a"), text(`")`))),
		),
		row("a polygon, stroke or tube", quick("points", "at most 20000 points", check(text("polygon(for i in range(20001) { [cos(i), sin(i)] })")))),
		row("a Bézier curve", quick("control points", "at most 100 points", check(text("bezier(for i in range(101) { [i, 0] })")))),
		row("copies in a pattern",
			quick("copies", "at most 10000", check(text("circle(1).polar(10001)"))),
			quick("overlapping copies", "more than 10000 copies", check(text("sphere(10).repeat(0.5)"))),
		),
		row("turns of `wrap`", quick("turns", "more than 500 times", check(text("box(9000, 1, 1).wrap(1)")))),
		row("a seam with `round` or `chamfer`",
			quick("seam", "more than 8 million cells", check(text("union(box(900, 900, 2), box(800, 990, 2), round: 0.05)"))),
			quick("seam of a lattice", "more than 2 million cells", check(text("intersection(gyroid(4, 0.5), sphere(60), round: 0.1)"))),
			quick("winding seam", "about 10000 times", check(text("union(sphere(5).scale(x: 2), box(30, 30, 2), round: 0.001)"))),
		),
		row("a grid", quick("grid", "at most 134 million cells, and 16 million along a side", check(text("grid(12000, 12000)")))),
		row("all the grids of a script",
			quick("grids", "more than 268 million cells", check(text("for i in range(9) { grid(11000, 11000 + i) }"))),
			quick("grids of maps", "more than 268 million cells", check(text("g = grid(2000, 2000); for i in range(999) { g = map(g, fn(r, c, v) { v + 1 }) }"))),
			quick("long map", "more than 20 billion operations", check(text("map(grid(2000, 2000), fn(r, c, v) { for i in range(3000) { v = sin(v) + r }; v })"))),
			quick("many maps", "more than 20 billion operations", check(text("g = grid(1000, 1000); for k in range(99) { g = map(g, fn(r, c, v) { for i in range(300) { v = sin(v) + r }; v }) }"))),
		),
	}
}

// chain gives scripts that each use the next, from 0.zs on.
func chain(n int, last string) (files []file) {
	for i := range n {
		files = append(files, named(fmt.Sprint(i, ".zs"), textf(`use "§.zs"; a§ = 1`, i+1, i)))
	}
	return append(files, named(fmt.Sprint(n, ".zs"), text(last)))
}

func importLimits() []limit {
	const triangles, elements = "more than 5 million triangles", "more than 500000 elements"
	const corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
	return []limit{
		row("a text", quick("text", "20000 characters", check(text(`text("`), times(20_001, "a"), text(`", 5)`))),
			slow("overlapping text", "cannot draw this text", check(text(`text("`), times(10_000, "@&"), text(`", 5, spacing: -1.1)`)))),
		row("a font", quick("font", "larger than 256 MB", run("check", named("a.zs", text(`text("a", 5, "a.ttf")`)), sized("a.ttf", 257*megabyte)))),
		row("a picture that is read",
			quick("picture file", "larger than 512 MB", reading("image", sized("a.png", 513*megabyte))),
			quick("picture", "134 million", reading("image", named("a.png", pngHeader(12_000)))),
		),
		row("a drawing",
			quick("drawing file", "larger than 64 MB", reading("svg", sized("a.svg", 65*megabyte))),
			slow("elements", elements, drawing(times(500_000, `<rect x="§" width="1" height="1"/>`))),
			quick("copied elements", elements, drawing(text(`<defs><g id="g0"/>`), each(30, func(i int) string {
				return fmt.Sprintf(`<g id="g%d"><use href="#g%d"/><use href="#g%[2]d"/></g>`, i+1, i)
			}), text(`</defs><use href="#g30"/>`))),
			quick("nested elements", "nested more than 500 deep", drawing(times(500, "<g>"))),
			quick("far drawing", "more than 1000 m", drawing(text(`<rect x="1e9" width="1" height="1"/>`))),
			quick("entities", "more than 64 MB", reading("svg", named("a.svg", text(`<!DOCTYPE svg [<!ENTITY a "`), times(megabyte, "a"), text(`">]><svg>`), times(65, "&a;")))),
			quick("copied text", "more than 256 MB", drawing(text(`<g id="a" class="`), times(megabyte, "a"), text(`"/>`), times(257, `<use href="#a"/>`))),
			slow("style rules", "style rules take too long", drawing(text("<style>"), times(20_000, ".b§ .a{fill:red}"), text("</style>"), times(20_000, `<g class="a"/>`))),
		),
		row("the lines of a drawing",
			quick("lines", "more than 1000000 lines and curves", drawing(text(`<path d="M0 0`), times(1_000_001, "l1 §e-6"), text(`"/>`))),
			slow("curves", "more than 2000000 straight lines", drawing(times(50_000, `<circle r="1§"/>`))),
			quick("crossings", "cross more than 500000 times", drawing(text(`<path d="M`), each(5000, func(i int) string {
				return fmt.Sprint(math.Cos(float64(i*i)), math.Sin(float64(i*i)), " ")
			}), text(`"/>`))),
			slow("tangle", "lie over one another", drawing(text(`<path d="M0 0`), times(50_000, "l9 9l-9 -8.9999"), text(`"/>`))),
		),
		row("a mesh that is read",
			quick("mesh file", "larger than 512 MB", reading("mesh", sized("a.stl", 513*megabyte))),
			quick("binary STL", triangles, reading("mesh", sized("a.stl", 84+50*5_000_001))),
			slow("text STL", triangles, reading("mesh", named("a.stl", text("solid\n"), times(5_000_001, "facet\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n")))),
			slow("OBJ faces", triangles, reading("mesh", named("a.obj", text(corners), times(5_000_001, "f 1 2 3\n")))),
			slow("OBJ vertices", "more than 15 million vertices", reading("mesh", named("a.obj", times(5_000_002, corners)))),
			quick("far mesh", "within 1,000 km", reading("mesh", named("a.obj", text("v 2e9 0 0")))),
			quick("mesh line", "longer than 1 MB", reading("mesh", named("a.obj", text("v"), times(megabyte, " ")))),
			slow("OBJ sides", "too many sides", reading("mesh", named("a.obj", each(50_000, func(i int) string {
				return fmt.Sprintln("v", math.Cos(float64(i)/8000), math.Sin(float64(i)/8000), 0)
			}), text("f"), each(50_000, func(i int) string { return fmt.Sprint(" ", i+1) })))),
		),
		row("a line of IR", quick("IR line", "more than 100000 words", run("check", named("a.ir", times(100_001, "a "))))),
		row("a line for `eval`", quick("eval line", "longer than 64 KB", run("eval", named("a.zs", text("x")), named("stdin", times(70_000, "1"))))),
	}
}

// pngHeader starts a square grey picture.
func pngHeader(side uint32) piece {
	chunk := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("IHDR"), side), side), 8, 0, 0, 0, 0)
	return text("\x89PNG\r\n\x1a\n\x00\x00\x00\x0d" + string(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk))))
}

func outputLimits() []limit {
	const ball, foam, pixels = "sphere(10)", "gyroid(1, 0.2) & box(100, 100, 100)", "32768 a side and 268 million pixels"
	return []limit{
		row("a picture that is drawn",
			quick("wide picture", pixels, script("render -o a.png --size 32769x1", ball)),
			quick("large picture", pixels, script("render -o a.png --size 16385", ball)),
		),
		row("a photograph",
			quick("large photograph", "16 million pixels", script("render -o a.png --mode photo --size 4097", ball)),
			quick("samples", "16384 samples", script("render -o a.png --mode photo --samples 16385", ball)),
		),
		row("an animation",
			quick("frames", "to 9999", script("render -o a.gif --animate turntable --frames 10000", ball)),
			quick("GIF", "at most 1073 million pixels", script("render -o a.gif --animate turntable --frames 2000", ball)),
		),
		row("a mesh, or each part of one",
			quick("cells", "memory is kept for 12 million", script("export -o a.stl --cell 0.001 --tolerance 0", ball)),
			quick("triangles", "memory is kept for 12 million", script("export -o a.stl --cell 0.05", foam)),
			slow("triangles of noise", "memory is kept for 12 million", script("export -o a.stl --cell 0.02", "(noise(20p) < 0) & sphere(50)")),
			slow("triangles of noise in few cells", "memory is kept for 12 million", script("export -o a.stl --cell 0.35", "(noise(20p) < 0) & box(100, 100, 100)")),
			slow("triangles of many shapes", "memory is kept for 12 million", script("export -o a.stl --cell 0.02 --tolerance 0", "for i in range(2000) { sphere(3).move(50 * [sin(i), sin(i * i), cos(3i)]) }")),
			quick("triangles of the last part", "memory is kept for 12 million", script("export -o a.3mf --cell 0.05", `sphere(30).move(99).part("a"); (`+foam+`).part("b")`)),
			quick("far cells", "too small for float32", script("export -o a.stl --cell 0.001", "sphere(1).move(9000)")),
		),
		row("an outline",
			quick("outline", "more than about 2 million", script("export -o a.svg --cell 0.002", "circle(0.3).repeat(1) & rect(100, 100)")),
			slow("ragged outline", "more than about 2 million", script("export -o a.svg --cell 0.002", "(noise([20x, 20y, 0]) < 0) & circle(50)")),
			quick("far outline", "too small for float32", script("export -o a.svg --cell 0.001", "circle(1).move(9000)")),
		),
		row("a measurement", quick("measurement", "more than 268 million", script("measure --cell 0.001", ball))),
		row("a `.npy` file", quick("samples", "more than 268 million samples", script("export -o a.npy --cell 0.01", ball))),
		row("tables in source code",
			quick("shader table", "the limit is 67108864", script("emit --as c", "relief(grid(9000, 9000), 9, 1, 2)")),
			quick("Shadertoy table", "16384", script("emit --as shadertoy", "relief(grid(200, 200), 9, 1, 2)")),
		),
		row("threads", quick("threads", "to 1024", script("check --threads 1025", ball))),
	}
}
