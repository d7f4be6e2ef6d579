package shape

import (
	"fmt"
	"slices"
	"strings"
)

// A Shape is a recipe, which [Build] checks and compiles. Each function that makes one stands for that
// of the same name in the script library, and [Expr] reaches the rest. Primitives are centred on
// the origin, with their axes along z.
//
// It has no parameters, since Go's own variables serve; a script or a formula may have them.
// The zero Shape is nothing at all, and so can start a union.
type Shape struct{ step *step }

// Sphere is a ball.
func Sphere(radius float64) Shape { return call("sphere", nil, numbers(radius)) }

// Box has the given sides along x, y and z.
func Box(x, y, z float64) Shape { return call("box", nil, numbers(x, y, z)) }

// Cylinder is a round bar.
func Cylinder(radius, height float64) Shape { return call("cylinder", nil, numbers(radius, height)) }

// Cone has one radius at the bottom and another at the top.
func Cone(bottom, top, height float64) Shape { return call("cone", nil, numbers(bottom, top, height)) }

// Torus is a tube of the minor radius round a circle of the major one.
func Torus(major, minor float64) Shape { return call("torus", nil, numbers(major, minor)) }

// Circle is a disc. Among solids, a 2D shape is an endless prism, so subtracting one drills a hole.
func Circle(radius float64) Shape { return call("circle", nil, numbers(radius)) }

// Rect is a rectangle with the given sides along x and y.
func Rect(x, y float64) Shape { return call("rect", nil, numbers(x, y)) }

// Polygon is the region within three or more corners.
func Polygon(corners [][2]float64) Shape {
	points := make([]string, len(corners))
	for i, p := range corners {
		points[i] = "[" + numbers(p[:]...) + "]"
	}
	return call("polygon", nil, "["+strings.Join(points, ", ")+"]")
}

// Text is 2D lettering in Noto Sans, with capitals of the given height.
func Text(text string, height float64) Shape { return call("text", nil, quoted(text), numbers(height)) }

// Expr is the shape that the last of some lines of script gives. In them, s is the list of the given shapes:
//
//	Expr("x^2 + y^2 < z")
//	Expr("s[0].twist(90) & s[1]", bar, ball)
func Expr(script string, shapes ...Shape) Shape {
	return newShape(shapes, func(name string, inputs []string) string {
		return fmt.Sprintf("fn %[1]s(s) {\n%[2]s\n}\n%[1]s = %[1]s([%[3]s])", name, script, strings.Join(inputs, ", "))
	})
}

// Union is all that is in any of the shapes. Where colours overlap, the later one is on top.
func Union(shapes ...Shape) Shape { return union(shapes) }

// Blend is a union that merges shapes softly where they are within the given radius, and mixes their colours there.
func Blend(radius float64, shapes ...Shape) Shape { return union(shapes, "blend: "+numbers(radius)) }

// Fillet is a union with a circular arc of the given radius along each seam.
func Fillet(radius float64, shapes ...Shape) Shape { return union(shapes, "round: "+numbers(radius)) }

func union(shapes []Shape, arguments ...string) Shape {
	shapes = withoutZeros(shapes)
	if len(shapes) == 0 {
		return Shape{}
	}
	return call("union", shapes, arguments...)
}

// Intersection is what is in all of the shapes.
func Intersection(s Shape, others ...Shape) Shape {
	return call("intersection", append([]Shape{s}, others...))
}

// Difference is s without the cuts.
func Difference(s Shape, cuts ...Shape) Shape {
	return call("difference", append([]Shape{s}, withoutZeros(cuts)...))
}

func withoutZeros(shapes []Shape) []Shape {
	return slices.DeleteFunc(slices.Clone(shapes), func(s Shape) bool { return s == Shape{} })
}

// Move shifts s.
func (s Shape) Move(x, y, z float64) Shape { return call("move", []Shape{s}, numbers(x, y, z)) }

// Rotate turns s about x, then y, then z, anticlockwise as seen from each axis's tip.
func (s Shape) Rotate(x, y, z float64) Shape { return call("rotate", []Shape{s}, numbers(x, y, z)) }

// Scale stretches s along each axis, about the origin.
func (s Shape) Scale(x, y, z float64) Shape { return call("scale", []Shape{s}, numbers(x, y, z)) }

// Offset grows s by a distance, which rounds its edges, or shrinks it if that is below zero.
func (s Shape) Offset(distance float64) Shape { return call("offset", []Shape{s}, numbers(distance)) }

// Shell hollows s, and leaves a wall within its surface.
func (s Shape) Shell(wall float64) Shape { return call("shell", []Shape{s}, numbers(wall)) }

// Extrude raises a 2D shape from z = 0 to a height.
func (s Shape) Extrude(height float64) Shape { return call("extrude", []Shape{s}, numbers(height)) }

// Revolve spins a 2D shape about z. Its x becomes the radius, and its y the height.
func (s Shape) Revolve() Shape { return call("revolve", []Shape{s}) }

// Color paints s in a colour of CSS, such as "teal" or "#e07a5f".
func (s Shape) Color(color string) Shape { return call("color", []Shape{s}, quoted(color)) }

// Material says what s is made of, such as "brass" or "glass", for pictures and GLB files. Its colour, if it has one, is a tint.
func (s Shape) Material(name string) Shape { return call("material", []Shape{s}, quoted(name)) }

// RoughMaterial is [Shape.Material] with a roughness, from 0 for a mirror's finish to 1.
func (s Shape) RoughMaterial(name string, roughness float64) Shape {
	return call("material", []Shape{s}, quoted(name), numbers(roughness))
}

// Part names s, so that it is an object or a layer of its own in an export.
func (s Shape) Part(name string) Shape { return call("part", []Shape{s}, quoted(name)) }
