// Package specialize makes, from a field, other formulas that keep only what one job needs.
// Unlike the optimiser's passes, they are not the same function.
//
// [Signs] is for when only the side of the surface is wanted, and [Interior] for the values
// inside it; [Blends] prepares a field for both. [Outward] is for proofs in real numbers.
//
// Smooth blends prune too: a sum drops a term that is zero all over a tile, a blended union looks
// no further than its radius, and a mix is known to lie between its ends. None of that changes a
// sample's sign or a normal.
//
// A table that can give signs alone is asked only for those, even under a prism's rounded edge or a scale.
package specialize
