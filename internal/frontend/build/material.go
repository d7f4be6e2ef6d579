package build

import (
	"github.com/zeroset3d/zeroset/internal/base/material"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Material is two fields, each constant over a region: the number of a [material.Kind], and a roughness.
type Material = [2]expr.ID

// NewMaterial adds one that is the same everywhere.
func (b *Builder) NewMaterial(kind material.Kind, roughness expr.ID) *Material {
	b.hasKind[kind] = true
	return &Material{b.Const(float32(kind)), roughness}
}

func (b *Builder) materialOf(s Shape) *Material {
	if s.Material == nil {
		return b.NewMaterial(material.Plastic, b.Const(material.Plastic.Material().Roughness))
	}
	return s.Material
}

// SelectMaterial is s's where the field showsS is below zero, and t's elsewhere. That field is built only if they differ.
func (b *Builder) SelectMaterial(showsS func() expr.ID, s, t Shape) *Material {
	if s.Material == t.Material {
		return s.Material
	}
	return selectChannels(b, showsS, *b.materialOf(s), b.materialOf(t), float32(material.Count))
}

// baseColor is a shape's red, green and blue: those of its material, tinted by any colour that it was given.
func (b *Builder) baseColor(s Shape) (base [3]expr.ID) {
	tint := b.ColorOf(s)
	if s.Material == nil {
		return [3]expr.ID(tint[:])
	}
	for c := range base {
		own := func(k material.Kind) float32 { return k.Material().SRGB()[c] }
		change := func(k material.Kind) float32 { return (untinted(k)[c] - untinted(material.Plastic)[c]) * own(k) }
		base[c] = b.Binary(expr.Add, b.Binary(expr.Mul, tint[c], b.byKind(s.Material[0], own)), b.Binary(expr.Mul, tint[3], b.byKind(s.Material[0], change)))
	}
	return base
}

// untinted is the colour that stands in for a shape's, if it was given none.
func untinted(k material.Kind) [3]float32 {
	switch k {
	case material.Plastic, material.Matte, material.Glossy:
		return [3]float32{float32(defaultColor.R) / 255, float32(defaultColor.G) / 255, float32(defaultColor.B) / 255}
	case material.Rubber:
		return [3]float32{0.2, 0.2, 0.21}
	case material.Ceramic:
		return [3]float32{0.94, 0.93, 0.9}
	case material.Glow:
		return [3]float32{1, 0.88, 0.68}
	default:
		return [3]float32{1, 1, 1}
	}
}

// byKind is a field that has some value for each kind that is in use.
func (b *Builder) byKind(kind expr.ID, value func(material.Kind) float32) expr.ID {
	if k, isConstant := b.Graph.Constant(kind); isConstant {
		return b.Const(value(material.Kind(k)))
	}
	sum := b.Const(0)
	for k, isUsed := range b.hasKind {
		if isUsed {
			isKind := b.Unary(expr.Not, b.Binary(expr.Sub, kind, b.Const(float32(k))))
			sum = b.Binary(expr.Add, sum, b.Binary(expr.And, isKind, b.Const(value(material.Kind(k)))))
		}
	}
	return sum
}
