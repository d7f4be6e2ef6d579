package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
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
	// bounds is for an endless model.
	bounds []string
	// usual and large are its jobs at each size, if they are not all of commonKinds. Everything must fit in ten minutes,
	// so a slow job is left to the flag -all if another shows the same cost.
	usual, large []kind
}

var commonKinds = []kind{picture, export, measure, key}

func only(some ...kind) []kind { return some }

func features() []*feature { return slices.Concat(formulaFeatures(), tableFeatures()) }

// formulaFeatures are those that compile to arithmetic alone.
func formulaFeatures() []*feature {
	const (
		ball    = "sphere(1.5).move(sqrt(n) * [sin(i), sin(i * i), 0.3cos(3i)])"
		outline = "for i in range(n) { (50 + 5sin(tau * 12i / n) + sin(tau * i / 10)) * [cos(tau * i / n), sin(tau * i / n)] }"
		side    = "k = round(sqrt(n))\n"
	)
	return []*feature{
		{name: "turned box", n: 30, unit: "mm", script: "box(n, 0.7n, 0.5n).rotate(20, 30, 40)"},
		{name: "array", n: 36, unit: "holes", script: side + "box(6k + 4, 6k + 4, 3) - circle(1.6).array([k, k], 6)"},
		{name: "polar", n: 60, unit: "holes", script: "cylinder(0.6n + 5, 4) - circle(1.2).move(0.6n).polar(n)"},
		{name: "union", n: 30, unit: "balls", script: "for i in range(n) { " + ball + " }"},
		{name: "blended union", n: 10, unit: "balls", script: "union(for i in range(n) { " + ball + " }, blend: 1)"},
		{name: "shell", n: 4, unit: "bosses", script: side + "(box(20k, 12k, 6, round: 2) + cylinder(3, 12).array([k, k], 10)).offset(1).shell(1.2) & z < 1"},
		{name: "fillets", n: 4, unit: "bosses", script: side + "union(box(16k, 16k, 2), cylinder(3, 12).array([k, k], 14).move(z: 6), round: 2)", large: only(export, key)},
		{name: "polygon", n: 500, unit: "corners", script: "polygon(" + outline + ").extrude(5)", large: only(picture, export, key)},
		{name: "stroke", n: 200, unit: "points", script: "stroke(" + outline + ", 0.6)", format: ".svg"},
		{name: "tube", n: 500, unit: "points", script: "tube(for i in range(n) { [20cos(15i / n), 20sin(15i / n), 40i / n] }, 1.5)", large: only(picture, export)},
		{name: "twist", n: 72, unit: "degrees", script: "star(5, 10, 7).extrude(100, twist: n)"},
		{name: "thread", n: 8, unit: "turns", script: "thread(6, 1, n)"},
		{name: "gear", n: 20, unit: "teeth", script: "(gear(n, 1.5) - circle(4)).extrude(6)"},
		{name: "lattice", n: 4, unit: "cells", script: "gyroid(10, 1) & box(20sqrt(n), 5sqrt(n), 5)"},
		{name: "colours", n: 10, unit: "colours", script: "for i in range(n) { " + ball + ".color(i / n, 0.5, 1 - i / n) }", format: ".3mf", usual: only(picture, export, key), large: only(picture, export, key)},
		{name: "parts", n: 4, unit: "parts", script: `for i in range(n) { cylinder(4, 6, round: 1).move(6sqrt(i + 1)).rotate(137.5i).part("p" + i) }`, format: ".3mf"},
		{name: "curves", n: 1, unit: "equations", script: "for i in range(n) { y = 2sin(x + i) + i - n / 2 }", format: ".svg", bounds: flatBounds},
	}
}

// tableFeatures are those that look up text, drawings, pictures and meshes.
func tableFeatures() []*feature {
	const (
		// lines has n characters in k lines, in about the shape of a page.
		lines = `k = round(sqrt(n / 8)); lines = ""; line = ""` + "\n" +
			`for i in range(n / k / 5) { line = line + ["Five ", "boxes", " judg", "e my ", "waltz"][i % 5] }` + "\n" +
			`for i in range(k) { lines = lines + line + "\n" }` + "\n"
		raised = lines + "text(lines" + caret + ", 5).extrude(1) + box(4.2n / k + 20, 8.5k + 20, 2).move(z: -1)"
		mesh   = `mesh("a.stl").move(z: 1)`
		struts = "q = abs(mod(p + 6, 12) - 6); along = normalize([1, 1, 1]); struts = length(q - dot(q, along) * along) < 1.2\n"
	)
	return []*feature{
		{name: "letters", n: 10, unit: "letters", script: raised, usual: only(export), large: only(export)},
		{name: "paragraph", n: 200, unit: "letters", script: raised, usual: only(picture, measure, key), large: only(picture, measure, key)},
		{name: "labels", n: 6, unit: "texts", script: `for i in range(n) { text("M" + (i + 2) + "x" + (4i + 6), 3).move(25 * (i % 10), 30floor(i / 10)) }`, format: ".dxf"},
		{name: "svg", n: 10, unit: "paths", script: `svg("a.svg", width: 100).extrude(2)`, input: drawing},
		{name: "relief", n: 12_000, unit: "pixels", script: `relief(image("a.png"), 100, 1, 4)`, input: photograph},
		{name: "mesh", n: 2000, unit: "triangles", script: mesh, input: ring, large: only(picture, export, key)},
		{name: "mesh offset", n: 400, unit: "triangles", script: "param d = 2\n" + mesh + ".offset(d)", input: ring, usual: only(export, key), large: only(key)},
		{name: "mesh shell", n: 400, unit: "triangles", script: mesh + ".shell(1.5) & z < 4", input: ring, usual: only(export, key), large: only(key)},
		{name: "mesh infill", n: 400, unit: "triangles", script: struts + "s = " + mesh + "; (s.shell(1.5) + (struts & s)) & z < 2", input: ring, usual: only(export, key), large: only(key)},
		{name: "crossing mesh", n: 1000, unit: "triangles", script: mesh, input: knot, usual: only(measure, key), large: only(key)},
		{name: "scan", n: 100_000, unit: "triangles", script: mesh, input: ring, usual: only(orbit), large: only(orbit)},
	}
}

func (f *feature) size(g group) int {
	if g == largeFeatures {
		return 10 * f.n
	}
	return f.n
}

// kindsAt gives the jobs for one size.
func (f *feature) kindsAt(g group, all bool) []kind {
	some := f.usual
	if g == largeFeatures {
		some = f.large
	}
	switch {
	case all:
		return kinds
	case some == nil:
		return commonKinds
	}
	return some
}

// subjects gives both sizes, each in its own folder under scratch.
func (f *feature) subjects(scratch string) (both []subject) {
	for _, g := range []group{usualFeatures, largeFeatures} {
		name := fmt.Sprint(f.name, " ", f.size(g))
		path := filepath.Join(scratch, strings.ReplaceAll(name, " ", "-"), "a.zs")
		both = append(both, subject{name: name, group: g, paths: [2]string{path, path}, format: cmp.Or(f.format, ".stl"), bounds: f.bounds, feature: f})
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
