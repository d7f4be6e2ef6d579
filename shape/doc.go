// Package shape builds, evaluates, draws and meshes shapes that are given by formulas. It is the
// front door to Zeroset's engine, and needs no cgo.
//
// A shape is a field: a float32 at every point, below zero inside. Lengths are millimetres, angles
// are degrees, and z is up. A field that does not depend on z is 2D. There are four ways to a [Model],
// which is a field compiled to machine code, with its colours and parameters:
//
//	Sphere, Union, …  ─ Build ───────┐          ┌─ Field                   values, intervals, gradients
//	a script          ─ Parse ───────┤          ├─ Render, WritePNG        pictures
//	a file            ─ Load ────────┼─ Model ──┼─ Mesh, Outline, Export   triangles, paths, files
//	an expr.Formula   ─ FromFormula ─┘          └─ Measure, Emit, Save     figures, source code, the graph
//
// For example:
//
//	m, err := shape.Parse(ctx, "box(20, 20, 20) - sphere(13)", nil)
//	…
//	err = m.WritePNG(ctx, "cage.png", nil)
//	warnings, err := m.Export(ctx, "cage.stl", nil)
//
// # Rules
//
// Nothing here changes once it is made, so goroutines may share any [Shape], [Model] or [Field].
//
// Long work takes a context, and ends soon after it does, with its error. Bad input is an error and
// not a panic: a fault in a script is a [*lang.Diagnostic], and a bad parameter a [*lang.SetError].
// Nil options are the defaults. A file appears whole or not at all. Nothing is printed.
//
// A script can read the pictures, fonts, meshes and scripts that it names, wherever the process
// can, and do nothing else to the machine.
//
// # Below this package
//
// The stages can also be used one by one. Package lang reads text, expr holds the graph, opt improves
// it, vm and jit evaluate it, render, mesh and contour draw it, and shaders writes it as source.
package shape
