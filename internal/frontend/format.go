package frontend

import (
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/ir"
	"github.com/zeroset3d/zeroset/internal/frontend/load"
	"github.com/zeroset3d/zeroset/internal/frontend/rhai"
	"github.com/zeroset3d/zeroset/internal/frontend/script"
	"github.com/zeroset3d/zeroset/internal/frontend/vmfile"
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
	// HasBounds says that it notes what [SaveOptions.FindBounds] gives.
	HasBounds bool

	// read is nil if it can only be written.
	read  func(*compilation, diag.File) *Program
	write func(*ir.Model, io.Writer) error
	// start matches how its text starts, to explain a file that was taken for a script.
	start *regexp.Regexp
}

// The formats.
var (
	Script = &Format{Name: "zs", read: readScript}
	Rhai   = &Format{Name: "rhai", read: readRhai}
	VM     = &Format{
		Name: "vm", IsGraph: true, IsFieldOnly: true, read: readVM,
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

// Extension has the dot, and is in lower case.
func (f *Format) Extension() string { return "." + f.Name }

// FormatOf is the format that [Compile] reads a file as. A name with no known extension is a [Script]'s.
func FormatOf(path string) *Format {
	for _, f := range formats {
		if f.read != nil && files.HasExtension(path, f.Extension()) {
			return f
		}
	}
	return Script
}

// Extensions lists those of the formats that can be read.
func Extensions() (extensions []string) {
	for _, f := range formats {
		if f.read != nil {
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

// identify says what a file is, if it failed as a script because it is something else.
func identify(src Source) (message, hint string) {
	name := filepath.Base(src.Name)
	if kind := load.KindOf(name); kind != nil {
		return "this is " + kind.What + ", not a script", "read it from a script: " + fmt.Sprintf(kind.Example, strconv.Quote(name))
	}
	const enough = 1 << 16 // a pattern takes a second to fail on the longest script
	start := src.Text[:min(len(src.Text), enough)]
	for _, f := range formats {
		if f.start != nil && f.start.MatchString(start) {
			return fmt.Sprintf("this is in the %s format, not a script", f.Extension()), "read it from a file whose name ends in " + f.Extension()
		}
	}
	return "", ""
}

func readScript(c *compilation, f diag.File) *Program {
	p := c.program(c.builder.Assemble(script.Run(c.env, f)))
	p.guards, p.hasParts = c.params.Guards(), c.builder.HasParts()
	return p
}

func readRhai(c *compilation, f diag.File) *Program { return c.program(rhai.Compile(c.builder, f)) }

func readVM(c *compilation, f diag.File) *Program { return c.program(vmfile.Read(c.builder, f.Text)) }
