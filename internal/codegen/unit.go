package codegen

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"math"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/f32"
)

// A unit is one file being written. A helper or a type is defined in it when it is first named.
type unit struct {
	*Dialect
	*library
	// prefix starts every name at the top level, so that several units can be pasted together.
	prefix   string
	fastMath bool
	// word reads the packed tables.
	word func(index phrase) phrase

	globals    namespace
	defined    map[types.Object]string
	paragraphs []string
}

func newUnit(d *Dialect, prefix string) *unit {
	return &unit{Dialect: d, library: theLibrary(), prefix: prefix, globals: namespace{}, defined: map[types.Object]string{}}
}

func (u *unit) add(paragraph string) {
	if paragraph != "" {
		u.paragraphs = append(u.paragraphs, paragraph)
	}
}

func (u *unit) String() string { return strings.Join(u.paragraphs, "\n\n") + "\n" }

func (u *unit) global(name string) string { return u.globals.unique(u.prefix + snakeCase(name)) }

func (u *unit) outsideSubset(n ast.Node) string {
	return fmt.Sprintf("BUG: %v: this %T is outside the subset", u.positions.Position(n.Pos()), n)
}

// builtin is the dialect's own form of a function, or "".
func (u *unit) builtin(f types.Object) string {
	switch {
	case f.Pkg() != u.maths:
		return ""
	case u.fastMath && u.fast[f.Name()] != "":
		return u.fast[f.Name()]
	}
	return u.builtins[f.Name()]
}

// apply calls a function of the library.
func (u *unit) apply(f types.Object, arguments ...phrase) phrase {
	f = cmp.Or(u.aliases[f], f)
	switch builtin := u.builtin(f); {
	case f == u.helper("Pick"):
		return u.pick(arguments[0], arguments[1], arguments[2])
	case builtin != "" && len(arguments) == 0:
		return atom(builtin)
	case builtin != "":
		return call(builtin, arguments...)
	}
	name, ok := u.defined[f]
	if !ok {
		name = u.global(u.spelling(f))
		u.defined[f] = name
		if text := u.definitions[f.Name()]; text != "" && f.Pkg() == u.maths {
			u.add(u.private + fmt.Sprintf(text, name))
		} else {
			u.add(u.translate(u.functions[f], name))
		}
	}
	return call(name, arguments...)
}

// spelling is a function's name in generated source, before it gets a prefix and snake case.
func (l *library) spelling(f types.Object) string {
	if name, ok := vectorNames[f.Name()]; ok && f.Pkg() == l.shader {
		return name
	}
	return strings.NewReplacer("Float32bits", "bits", "Float32frombits", "fromBits", "NaN", "Nan").Replace(f.Name())
}

// float spells any float32. The bits of an odd NaN or of a tiny number are kept, since a hash may read them.
func (u *unit) float(v float32) phrase {
	switch size := f32.Abs(v); {
	case math.Float32bits(size) == math.Float32bits(f32.NaN):
		return u.apply(u.helper("NaN"))
	case v != 0 && !(size >= f32.SmallestNormal):
		return u.apply(u.helper("Spelt"), atom(fmt.Sprintf("%#xu", math.Float32bits(v))))
	case v == f32.Inf:
		return u.apply(u.helper("Inf"))
	case v == -f32.Inf:
		return prefix("-", u.apply(u.helper("Inf")))
	}
	return u.number(v)
}

// isVector reports whether t is Dual, in a dialect that keeps one in a built-in vector.
func (u *unit) isVector(t types.Type) bool { return u.vector != "" && t == u.helper("Dual").Type() }

// typeName spells a scalar or a struct.
func (u *unit) typeName(t types.Type) string {
	if basic, ok := types.Default(t).Underlying().(*types.Basic); ok {
		if basic.Kind() == types.Int32 {
			basic = types.Typ[types.Int]
		}
		if u.scalars[basic.Name()] == "" {
			panic("BUG: " + basic.Name() + " is outside the subset")
		}
		return u.scalars[basic.Name()]
	}
	if u.isVector(t) {
		return u.vector
	}
	object := t.(*types.Named).Obj()
	if _, ok := u.defined[object]; !ok {
		var fields []string
		for field := range t.Underlying().(*types.Struct).Fields() {
			fields = append(fields, u.typed(u.typeName(field.Type()), u.field(t, field.Name())))
		}
		u.defined[object] = u.global(object.Name())
		u.add(u.structure(u.defined[object], fields))
	}
	return u.defined[object]
}

func (u *unit) field(of types.Type, name string) string {
	if u.isVector(of) {
		return map[string]string{"Value": "x", "Dx": "y", "Dy": "z", "Dz": "w"}[name]
	}
	return identifier(snakeCase(name))
}

func (u *unit) dual() string { return u.typeName(u.helper("Dual").Type()) }

func has(t types.Type, property types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&property != 0
}

// isMemory reports whether t is the type of the packed tables' words.
func isMemory(t types.Type) bool {
	_, ok := t.Underlying().(*types.Slice)
	return ok
}
