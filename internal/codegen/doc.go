// Package codegen writes source code in C and the shading languages.
//
//	op table's templates ─┐
//	package portable ─────┼─ go/types ─▶ library ─ a Dialect ─▶ helpers, on demand ─┐
//	each kind's shader.go ┘                                                         ├─▶ text
//	a formula ─────────────────────────────────────▶ straight-line functions ───────┘
//
// # The subset of Go
//
// Helpers are Go, which is compiled and tested as such, and also translated. They may use:
//
//   - the types float32, int32, uint32 and bool, and named structs of those and of one another;
//   - constants of any kind, which become literals; but no package variables;
//   - functions that have one result and do not recurse, and methods on values, whose receiver becomes the first parameter;
//   - a parameter of type []float32, which is the memory that holds packed tables. It can only be
//     indexed and passed on, and vanishes in translation;
//   - :=, assignment to one place at a time, ++, --, if, else, for (but not range), break, continue and return;
//   - the operators but &^, <<=, >>= and unary ^, and % only of what is not negative;
//   - conversions, and struct literals with every field in order, named or not;
//   - min and max, which need not pass NaN on;
//   - the functions of package portable, as if they were in package f32, and all of package shader.
//
// Names may be anything. The comment on a function is kept (but for package shader's), and must be
// ASCII. Whatever else is met panics, with its place; the tests of package shaders translate
// and run every function.
package codegen
