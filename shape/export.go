package shape

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/zeroset3d/zeroset/internal/model/export"
)

// Export writes the file that the export command would. The extension picks the format:
//
//	.stl .3mf .obj .ply .glb   a mesh; all but .stl keep colours, and .3mf, .obj and .glb keep parts
//	.svg .dxf                  an outline
//	.npy                       the field at the centre of each cell, for NumPy
//
// The warnings are as for [Model.Mesh].
func (m *Model) Export(ctx context.Context, path string, s *Sampling) (warnings []string, err error) {
	result, err := m.export(ctx, filepath.Ext(path), orZero(s))
	if err != nil {
		return nil, err
	}
	return result.Warnings, result.Write(ctx, path)
}

// Encode is [Model.Export] to a writer, for a format such as "stl" or ".stl".
func (m *Model) Encode(ctx context.Context, w io.Writer, format string, s *Sampling) (warnings []string, err error) {
	result, err := m.export(ctx, "."+formatName(format), orZero(s))
	if err != nil {
		return nil, err
	}
	return result.Warnings, result.Encode(ctx, w)
}

// Save writes the graph: as "json" or "ir", which hold the whole model; as "vm", which holds only a
// formula; or as "dot", for Graphviz. [Load] reads all but the last.
func (m *Model) Save(ctx context.Context, w io.Writer, format string) error {
	return m.compiled.Save(ctx, w, formatName(format))
}

func formatName(given string) string { return strings.ToLower(strings.TrimPrefix(given, ".")) }

func (m *Model) export(ctx context.Context, extension string, s Sampling) (*export.Result, error) {
	format, ok := export.FormatOf(extension)
	if !ok {
		return nil, fmt.Errorf("the format must be one of %s; not %q", export.Extensions(), extension)
	}
	r, err := s.request()
	if format.Kind == export.Mesh && r.Slice != nil {
		err = cmp.Or(err, errSlicedMesh)
	}
	if err != nil {
		return nil, err
	}
	job, err := export.Plan(ctx, m.compiled, export.Options{Format: format, Part: s.Part, Request: r})
	if err != nil {
		return nil, err
	}
	return job.Run(ctx)
}
