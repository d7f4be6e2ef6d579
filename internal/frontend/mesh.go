package frontend

import (
	"github.com/zeroset3d/zeroset/internal/format/meshio"
	"github.com/zeroset3d/zeroset/internal/frontend/load"
	"github.com/zeroset3d/zeroset/internal/table/meshsdf"
	"github.com/zeroset3d/zeroset/vm/expr"
)

type meshCache = fileCache[[]*meshsdf.Field]

var meshFiles = fileKind[[]*meshsdf.Field]{
	extensions: load.Mesh.Extensions,
	maxBytes:   load.Mesh.MaxBytes,
	decode: func(data []byte, extension string) ([]*meshsdf.Field, error) {
		read := meshio.STL
		if extension == ".obj" {
			read = meshio.OBJ
		}
		triangles, err := read(data)
		if err != nil {
			return nil, err
		}
		return meshsdf.New(triangles)
	},
	hint: "export a closed mesh as STL or OBJ; a mesh editor or a slicer can fill holes",
}

func meshBuiltins() map[string]*builtin {
	return map[string]*builtin{"_mesh": takes("path", func(in *interpreter, args []value) value {
		var bodies []shape
		for _, f := range meshFiles.load(in, &in.cache.meshes, in.needText(args[0])) {
			bodies = append(bodies, shape{field: in.lookup(f, expr.X, expr.Y, expr.Z)})
		}
		return in.joinAll(bodies, sharp)
	})}
}
