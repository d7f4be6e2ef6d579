// Package shader is what the kinds of table share in the code that reads them on a GPU.
//
// That code is Go, so it is compiled and tested as Go. Package codegen translates its text into each
// shading language, so it keeps to the subset that codegen describes, and never recurses or
// allocates. A kind has it in one file, shader.go, which imports only this package and f32. The names
// in that file, and the comments on its functions, appear in generated source.
//
// # The layout of a packed table
//
// A table is a flat array of float32, called words. It starts with a header, and then comes what its
// kind needs; each kind's pack.go draws that. Offsets count from the table's first word, so tables
// can be put end to end in one buffer.
//
//	0    the tag of its kind
//	1 2  the least and the greatest value, anywhere
//	3-5  a Lipschitz bound along each argument
//	6    a Lipschitz bound in any direction
//
// A BVH is stored depth first, with skip links. A node's first child follows it, and it has the
// number of the node after its last descendant, so traversal needs no stack. A node's items end where
// those of the next begin, which leaves none to a node that has children. A last, empty node closes the list.
package shader

import _ "embed" // for Source

// Source is the text to translate.
//
//go:embed shader.go
var Source string
