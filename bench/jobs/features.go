package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A feature is one thing that the language offers, in a model of any size. It is timed at a usual size and at ten times that.
// Its script should suit the release too: where the base cannot run it, there is a time but no ratio.
type feature struct {
	name string
	// n is the usual size, and unit is what it counts.
	n    int
	unit string
	// script has the size in its variable n, unless it reads an input of that size.
	script string
	input  input
	// format is the extension of its export, if that is not .stl.
	format string
	// kinds are its jobs, if they are not picture, export, measure and key. largeKinds, if given, are fewer, for the
	// large size. All must fit in ten minutes, so a slow job is left out if another shows the same cost.
	kinds, largeKinds []kind
}

func features() []*feature {
	const (
		ball    = "sphere(1.5).move(2 * n^(1/3) * [sin(i), sin(i * i), cos(3i)])"
		outline = "for i in range(n) { (50 + 5sin(tau * 12i / n) + sin(tau * i / 10)) * [cos(tau * i / n), sin(tau * i / n)] }"
		struts  = "q = abs(mod(p + 4, 8) - 4); along = normalize([1, 1, 1]); struts = length(q - dot(q, along) * along) < 0.8\n"
		side    = "k = round(sqrt(n))\n"
	)
	return []*feature{
		{name: "turned box", n: 30, unit: "mm", script: "box(n, 0.7n, 0.5n).rotate(20, 30, 40)"},
		{name: "array", n: 100, unit: "holes", script: side + "box(6k + 4, 6k + 4, 3) - circle(1.6).array([k, k], 6)"},
		{name: "polar", n: 60, unit: "holes", script: "cylinder(0.6n + 5, 4) - circle(1.2).move(0.6n).polar(n)"},
		{name: "union", n: 50, unit: "balls", script: "for i in range(n) { " + ball + " }"},
		{name: "rounded union", n: 10, unit: "balls", script: "union(for i in range(n) { " + ball + " }, round: 1)"},
		{name: "shell", n: 4, unit: "bosses", script: side + "(box(12k, 12k, 10, round: 2) + cylinder(3, 20).array([k, k], 10)).offset(1).shell(1.2) & z < 3"},
		{name: "polygon", n: 500, unit: "corners", script: "polygon(" + outline + ").extrude(5)"},
		{name: "stroke", n: 200, unit: "points", script: "stroke(" + outline + ", 0.6)", format: ".svg"},
		{name: "tube", n: 500, unit: "points", script: "tube(for i in range(n) { [20cos(30i / n), 20sin(30i / n), 40i / n] }, 2)"},
		{name: "twist", n: 90, unit: "degrees", script: "star(5, 20, 12).extrude(80, twist: n)"},
		{name: "thread", n: 8, unit: "turns", script: "thread(8, 1.25, 1.25n)"},
		{name: "gear", n: 20, unit: "teeth", script: "(gear(n, 1.5) - circle(4)).extrude(6)"},
		{name: "gyroid", n: 4, unit: "cells", script: "cell = 40 / n^(1/3); gyroid(cell, cell / 10) & box(40, 40, 40)"},
		{name: "struts", n: 8, unit: "cells", script: struts + "struts & box(8n^(1/3), 8n^(1/3), 8n^(1/3))"},
		{name: "colours", n: 10, unit: "colours", script: "for i in range(n) { " + ball + ".color(i / n, 0.5, 1 - i / n) }", format: ".3mf"},
		{name: "parts", n: 4, unit: "parts", script: `for i in range(n) { cylinder(4, 6, round: 1).move(6sqrt(i + 1)).rotate(137.5i).part("p" + i) }`, format: ".3mf"},
		{name: "curves", n: 1, unit: "equations", script: "for i in range(n) { y = 2sin(x + i) + i - n / 2 }", kinds: []kind{picture, key}},
		{name: "text", n: 200, unit: "letters", script: `lines = round(sqrt(n / 8)); s = ""` + "\n" +
			`for i in range(lines) { for j in range(n / lines / 10) { s = s + ["Five boxes ", "judge my waltz ", "quickly "][(i + j) % 3] }; s = s + "\n" }` + "\n" +
			"words = text(s" + caret + ", 5); words.extrude(1) + box(4.2n / lines + 20, 8.5lines + 20, 2).move(z: -1)"},
		{name: "labels", n: 6, unit: "texts", script: `for i in range(n) { text("M" + (i + 2) + "x" + (4i + 6), 3).move(25 * (i % 10), 30floor(i / 10)) }`, format: ".dxf"},
		{name: "svg", n: 30, unit: "paths", script: `svg("a.svg", width: 100).extrude(3)`, input: drawing},
		{name: "relief", n: 120_000, unit: "pixels", script: `relief(image("a.png"), 100, 1, 4)`, input: photograph},
		{name: "mesh", n: 2000, unit: "triangles", script: `mesh("a.stl").move(z: 1)`, input: ring},
		{name: "mesh offset", n: 400, unit: "triangles", script: "param d = 2\n" + `mesh("a.stl").offset(d).move(z: 1)`, input: ring},
		{name: "mesh shell", n: 400, unit: "triangles", script: `mesh("a.stl").shell(1.5) & z < 4`, input: ring},
		{name: "mesh infill", n: 400, unit: "triangles", script: struts + `s = mesh("a.stl"); (s.shell(1.5) + (struts & s)) & z < 4`, input: ring},
		{name: "crossing mesh", n: 1000, unit: "triangles", script: `mesh("a.stl").move(z: 1)`, input: knot},
		{name: "scan", n: 100_000, unit: "triangles", script: `mesh("a.stl").move(z: 1)`, input: ring, kinds: []kind{orbit}},
	}
}

func (f *feature) size(g group) int {
	if g == largeFeatures {
		return 10 * f.n
	}
	return f.n
}

func (f *feature) kindsAt(g group) []kind {
	switch {
	case g == largeFeatures && f.largeKinds != nil:
		return f.largeKinds
	case f.kinds != nil:
		return f.kinds
	}
	return []kind{picture, export, measure, key}
}

// subjects gives both sizes, each in its own folder under scratch.
func (f *feature) subjects(scratch string) (both []subject) {
	for _, g := range []group{usualFeatures, largeFeatures} {
		name := fmt.Sprint(f.name, " ", f.size(g))
		path := filepath.Join(scratch, strings.ReplaceAll(name, " ", "-"), "a.zs")
		both = append(both, subject{name: name, group: g, paths: [2]string{path, path}, format: cmp.Or(f.format, ".stl"), feature: f})
	}
	return both
}

// write makes the script of one of its subjects, and the file that it reads.
func (f *feature) write(s subject) error {
	folder, n := filepath.Dir(s.paths[base]), f.size(s.group)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	script := f.script + "\n"
	if f.input.name == "" {
		script = fmt.Sprintf("n = %d\n%s", n, script)
	}
	if err := os.WriteFile(s.paths[base], []byte(script), 0o666); err != nil || f.input.name == "" {
		return err
	}
	file, err := os.Create(filepath.Join(folder, f.input.name))
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	return errors.Join(f.input.write(w, n), w.Flush(), file.Close())
}
