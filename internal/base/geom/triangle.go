package geom

// A Triangle is one of a triangle soup: it has its own copy of each corner, in the float32 that
// files store. The corners run anticlockwise when it is seen from outside.
type Triangle = [3][3]float32
