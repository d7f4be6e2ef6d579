package codegen

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Model is what to write. Package shaders describes the options.
type Model struct {
	// Formula has one output, and no variables but those that are arguments.
	Formula            expr.Formula
	Name, Title        string
	Params             []Param
	Gradient, FastMath bool
	Kernel             *Kernel
}

// A Param is a variable of the graph.
type Param struct {
	Name       string
	Value      float32
	IsArgument bool
}

// A File is a model as source code.
type File struct {
	Text, Name string
	Arguments  []string
	// Data is what the caller must put in a buffer, or nil.
	Data []float32
}

// Write gives m in a dialect, or the reason why it cannot.
func Write(ctx context.Context, m Model, d *Dialect) (File, error) {
	if err := m.Kernel.check(d); err != nil {
		return File{}, err
	}
	f := plain(m.Formula)
	tables, err := storeOf(ctx, f)
	if err != nil {
		return File{}, err
	}
	taken := m.Kernel.names()
	file := File{Name: identifier(cmp.Or(m.Name, "model"))}
	if taken[file.Name] {
		file.Name = "my_" + file.Name
	}
	u := newUnit(d, file.Name+"_")
	u.fastMath = m.FastMath
	gradient, kernel := u.global("gradient"), u.global("kernel")

	arguments := map[int]string{}
	for index, p := range m.Params {
		if p.IsArgument {
			arguments[index] = taken.unique(localName(p.Name, u.prefix))
			file.Arguments = append(file.Arguments, arguments[index])
		}
	}
	if most := d.maxArguments - len(axes); d.maxArguments > 0 && len(arguments) > most {
		return File{}, fmt.Errorf("a function in %s can take %d parameters besides x, y and z, and this model has %d", d.Title, most, len(arguments))
	}

	u.add(m.Kernel.version(d) + m.introduction(d))
	u.add(d.header)
	if u.declareWords(ctx, tables.words) {
		file.Data = tables.words
	}
	define := func(comment, name string, ofDuals bool) {
		var parameters []string
		for _, name := range append(axes[:3:3], file.Arguments...) {
			parameters = append(parameters, d.typed(d.scalars["float32"], name))
		}
		statements, result := u.body(ctx, f, tables, arguments, taken, ofDuals), d.scalars["float32"]
		if ofDuals {
			result = u.dual()
		}
		u.add(comment + d.public + d.signature(result, name, parameters) + " {\n" + statements + "\n}")
	}
	define("// The field at a point: below zero inside the shape, and otherwise outside.\n"+m.argumentList(d, arguments), file.Name, false)
	evaluate := file.Name
	if m.Gradient {
		evaluate = gradient
		define("// The field's value, and then its derivatives by x, y and z.\n", gradient, true)
	}
	if m.Kernel != nil {
		u.add(m.Kernel.write(u, kernel, evaluate, m.Gradient, file.Arguments))
	}
	if err := ctx.Err(); err != nil {
		return File{}, err
	}
	file.Text = u.String()
	return file, nil
}

func (m Model) introduction(d *Dialect) string {
	text := "// A model in " + d.Title + ", written by Zeroset"
	if m.Title != "" {
		text += " from " + d.quoted(m.Title)
	}
	text += "."
	if m.FastMath {
		text += "\n// It uses the fast functions, which are less exact and need not pass NaN on."
	}
	heading := "\n//\n// These parameters are built in:"
	for _, p := range m.Params {
		if !p.IsArgument && p.Name != "" {
			name := d.quoted(p.Name)
			if bare := strings.Trim(name, `"`); bare == p.Name {
				name = bare
			}
			text, heading = text+heading+fmt.Sprintf("\n//   %s = %v", name, p.Value), ""
		}
	}
	return text
}

func (m Model) argumentList(d *Dialect, arguments map[int]string) (text string) {
	heading := "// The model was made with:\n"
	for index, p := range m.Params {
		if p.IsArgument {
			text, heading = text+heading+fmt.Sprintf("//   %s = %v", arguments[index], p.Value), ""
			if arguments[index] != p.Name {
				text += ", which it calls " + d.quoted(p.Name)
			}
			text += "\n"
		}
	}
	return text
}

// plain turns the ops that only help intervals back into ordinary ones. It also folds any op whose operands
// are all numbers, as WGSL needs.
func plain(f expr.Formula) expr.Formula {
	return f.Rewrite(func(g *expr.Graph, _ expr.ID, n expr.Node) expr.ID {
		n.Op = n.Op.Plain()
		if n.Op.Template().Value == "" {
			return g.Add(n)
		}
		a, knownA := g.Constant(n.A)
		b, knownB := g.Constant(n.B)
		switch {
		case n.Op.Template().Value == "a":
			return n.A
		case knownA && knownB:
			return g.Const(n.Op.Eval(a, b))
		}
		return g.Add(n)
	})
}
