package frontend

import (
	"io"
	"regexp"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend/ir"
)

// A Format is a kind of text that describes a model.
type Format struct {
	// Name is the extension without its dot.
	Name string
	// IsGraph says that it lists nodes, where a script is run. Every such format can be written.
	IsGraph bool
	// IsFieldOnly says that it holds one formula, with no colours, parameters or parts.
	// [Program.Save] writes all the other graph formats.
	IsFieldOnly bool
	// HasBounds says that it notes [SaveOptions.Bounds].
	HasBounds bool

	read  func(*interpreter, Source) *Program
	write func(*ir.Model, io.Writer) error
	// start matches how its text starts, to explain a file that was taken for a script.
	start *regexp.Regexp
}

// The formats.
var (
	Script = &Format{Name: "zs"}
	Rhai   = &Format{Name: "rhai", read: (*interpreter).runRhai}
	VM     = &Format{
		Name: "vm", IsGraph: true, IsFieldOnly: true, read: (*interpreter).readVM,
		start: regexp.MustCompile(`^(\s*#.*\n)*\s*[^\s#]+[ \t]+(var-[xyz]|const[ \t]+[-\d.]+)\s`),
	}
	JSON = &Format{
		Name: "json", IsGraph: true, HasBounds: true, read: savedReader(ir.ReadJSON), write: (*ir.Model).WriteJSON,
		start: regexp.MustCompile(`^\s*\{\s*"`),
	}
	DOT = &Format{Name: "dot", IsGraph: true, write: (*ir.Model).WriteDOT}
	IR  = &Format{
		Name: "ir", IsGraph: true, HasBounds: true, read: savedReader(ir.ReadIR), write: (*ir.Model).WriteIR,
		start: regexp.MustCompile(`^\s*zeroset ir \d`),
	}
)

// formats lists them in the order that messages do.
var formats = []*Format{Script, Rhai, VM, JSON, DOT, IR}

func savedReader(read func(string, ir.Host) *ir.Model) func(*interpreter, Source) *Program {
	return func(in *interpreter, src Source) *Program { return in.readSaved(src, read) }
}

// Extension has the dot, and is in lower case.
func (f *Format) Extension() string { return "." + f.Name }

func (f *Format) isReadable() bool { return f == Script || f.read != nil }

// FormatOf is the format that [Compile] reads a file as. A name with no known extension is a [Script]'s.
func FormatOf(path string) *Format {
	for _, f := range formats {
		if f.isReadable() && files.HasExtension(path, f.Extension()) {
			return f
		}
	}
	return Script
}

// Extensions lists those of the formats that can be read.
func Extensions() (extensions []string) {
	for _, f := range formats {
		if f.isReadable() {
			extensions = append(extensions, f.Extension())
		}
	}
	return extensions
}

// GraphFormats names the formats that can be written.
func GraphFormats() (names []string) {
	for _, f := range formats {
		if f.IsGraph {
			names = append(names, f.Name)
		}
	}
	return names
}

// GraphFormat finds one of [GraphFormats]. It is nil for any other name.
func GraphFormat(name string) *Format {
	for _, f := range formats {
		if f.IsGraph && f.Name == name {
			return f
		}
	}
	return nil
}
