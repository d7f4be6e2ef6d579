package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render"
)

// A shell is a connected part of the surface. Its volume is below zero if it is round a cavity.
type shell struct {
	box          geom.Box
	origin       geom.Vec
	volume, area float64
	isDropped    bool
}

type shells struct {
	all []shell
	// number has each vertex's shell.
	number []uint32
}

func (s *shells) of(vertex uint32) *shell { return &s.all[s.number[vertex]] }

func findShells(vertices [][3]float32, triangles [][3]uint32) *shells {
	parent := geom.NewUnionFind[uint32](len(vertices))
	for _, t := range triangles {
		parent.Union(t[0], t[1])
		parent.Union(t[0], t[2])
	}
	// The shells' numbers overwrite the parents. A parent is lower than its child, so it is numbered first.
	count := 0
	for v := range parent {
		if parent[v] == uint32(v) {
			count++
		}
	}
	s := &shells{all: make([]shell, 0, count), number: parent}
	for v, at := range vertices {
		p := geom.Of(at)
		if parent[v] == uint32(v) {
			s.number[v], s.all = uint32(len(s.all)), append(s.all, shell{box: geom.Around(p, 0), origin: p})
			continue
		}
		s.number[v] = s.number[parent[v]]
		if own := s.of(uint32(v)); !own.box.Surrounds(p) {
			own.box = own.box.With(p)
		}
	}
	for _, t := range triangles {
		a, b, c := corners(vertices, t)
		own := s.of(t[0])
		normal := geom.Normal(a, b, c)
		own.volume, own.area = own.volume+normal.Dot(a.Sub(own.origin))/6, own.area+normal.Len()/2
	}
	return s
}

// dropSpecks drops the shells that are no larger than a size.
func (s *shells) dropSpecks(size float64) {
	for i := range s.all {
		s.all[i].isDropped = s.all[i].box.Size().Len() < size
	}
}

// dropFlakes drops the small shells that are far thinner than the tolerance, such as break off a feather edge.
func (s *shells) dropFlakes(tolerance float64) {
	const thickness, area = 1.0 / 4, 1.0 / 1000 // of the tolerance, and of the whole
	whole := 0.0
	for i := range s.all {
		whole += s.all[i].area
	}
	for i := range s.all {
		own := &s.all[i]
		own.isDropped = own.isDropped || own.area < area*whole && 2*math.Abs(own.volume) < thickness*tolerance*own.area
	}
}

// pieces lists the solids, the largest first.
func (s *shells) pieces() (pieces []Piece) {
	pieces = make([]Piece, len(s.all))
	for i, shell := range s.all {
		pieces[i] = Piece{Bounds: toBox(shell.box), Volume: shell.volume}
	}
	isCavity := func(p Piece) bool { return !(p.Volume > 0) }
	if solids := slices.DeleteFunc(slices.Clone(pieces), isCavity); len(solids) < 2 {
		return solids
	}
	for v, shell := range s.number {
		pieces[shell].Vertices = append(pieces[shell].Vertices, uint32(v))
	}
	pieces = slices.DeleteFunc(pieces, isCavity)
	slices.SortStableFunc(pieces, func(a, b Piece) int { return cmp.Compare(b.Volume, a.Volume) })
	return pieces
}

func toBox(b geom.Box) render.Box { return render.Box{Lo: b.Lo.Array(), Hi: b.Hi.Array()} }

// compact drops the vertices that no triangle has, and keeps the order of the rest.
func compact(vertices [][3]float32, triangles [][3]uint32) [][3]float32 {
	moved := make([]uint32, len(vertices))
	for _, t := range triangles {
		moved[t[0]], moved[t[1]], moved[t[2]] = 1, 1, 1
	}
	kept := vertices[:0]
	for v, used := range moved {
		if used != 0 {
			moved[v], kept = uint32(len(kept)), append(kept, vertices[v])
		}
	}
	for i, t := range triangles {
		triangles[i] = [3]uint32{moved[t[0]], moved[t[1]], moved[t[2]]}
	}
	return kept
}
