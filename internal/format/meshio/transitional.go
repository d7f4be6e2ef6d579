package meshio

import "github.com/zeroset3d/zeroset/internal/base/geom"

// STL reads a file.
//
// TRANSITIONAL: use Read(data, extension), which knows ReadExtensions(), and then Mesh.Soup.
func STL(data []byte) ([]geom.Triangle, error) { m, err := readSTL(data); return m.Soup(), err }

// OBJ reads a file.
//
// TRANSITIONAL: use Read(data, extension), and then Mesh.Soup.
func OBJ(data []byte) ([]geom.Triangle, error) { m, err := readOBJ(data); return m.Soup(), err }
