package meshsdf

var BruteForce = bruteForce

func TrianglesOf(f *Field) []triangle { return f.tree.Triangles }
