package pathsdf

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// maxSavedBytes is more than any outline takes.
const maxSavedBytes = 64 << 20

// maxFigures is as many as a text has characters.
const maxFigures = 20_000

// Files hold these records, little-endian, as docs/graph.md describes: they cannot change.
type (
	savedFigure struct {
		Origin          geom.Vec2
		Unit, Tolerance float64
		Arcs, Copies    uint32
	}
	savedArc struct {
		A, B      [2]int32
		Curvature float32
	}
)

var form = &table.Form{Name: "outline", HasData: true, Load: load}

// Save implements [table.Table].
func (o *Outline) Save() table.Record {
	return table.Record{Kind: Kind, Form: form, Data: o.encode, Caption: form.Name}
}

func load(r table.Reader) expr.Table {
	return r.Decode(maxSavedBytes, func(data []byte) (expr.Table, error) { return decode(data) })
}

// encode gives each figure, then its arcs, then the places of its copies.
func (o *Outline) encode() (data []byte) {
	var figures []*figure
	copies := map[*figure][]geom.Vec2{}
	for _, p := range slices.SortedStableFunc(slices.Values(o.instances), func(a, b instance) int {
		p, q := a.box(), b.box()
		return cmp.Or(cmp.Compare(p.Lo.X, q.Lo.X), cmp.Compare(p.Lo.Y, q.Lo.Y), cmp.Compare(p.Hi.X, q.Hi.X), cmp.Compare(p.Hi.Y, q.Hi.Y))
	}) {
		if copies[p.figure] == nil {
			figures = append(figures, p.figure)
		}
		copies[p.figure] = append(copies[p.figure], p.at)
	}
	for _, f := range figures {
		arcs := make([]savedArc, len(f.arcs))
		for i := range arcs {
			arcs[i] = f.arcs[i].saved()
		}
		head := savedFigure{f.origin, f.unit, f.finest / finestPerTolerance, uint32(len(arcs)), uint32(len(copies[f]))}
		for _, record := range []any{head, arcs, copies[f]} {
			data, _ = binary.Append(data, binary.LittleEndian, record) // each has a fixed size
		}
	}
	return data
}

func (c *arc) saved() savedArc {
	curvature := float32(c.curvature)
	if c.sin == 0.5 && float64(curvature)*c.halfChord < 0.5 { // it was held back to that, and must be again
		curvature = math.Nextafter32(curvature, math.MaxFloat32)
	}
	return savedArc{[2]int32{int32(c.a.X), int32(c.a.Y)}, [2]int32{int32(c.b.X), int32(c.b.Y)}, curvature * float32(c.turn())}
}

// decode makes the outline that [Outline.encode] was given.
func decode(data []byte) (*Outline, error) {
	var instances []instance
	for figures := 0; len(data) > 0; figures++ {
		if figures == maxFigures {
			return nil, errors.New("it has more than 20,000 figures")
		}
		head, err := take[savedFigure](&data, 1)
		if err != nil {
			return nil, err
		}
		arcs, err := take[savedArc](&data, head[0].Arcs)
		if err != nil {
			return nil, err
		}
		places, err := take[geom.Vec2](&data, head[0].Copies)
		if err != nil {
			return nil, err
		}
		f, err := head[0].figure(arcs)
		if err != nil {
			return nil, err
		}
		for _, at := range places {
			if !isInReach(at) {
				return nil, errors.New("a copy of a figure is out of reach")
			}
			instances = append(instances, instance{figure: f, at: at})
		}
	}
	return arranged(instances), nil
}

func take[T savedFigure | savedArc | geom.Vec2](data *[]byte, count uint32) ([]T, error) {
	if count == 0 || int64(count)*int64(binary.Size(new(T))) > int64(len(*data)) {
		return nil, errors.New("its counts do not match its length")
	}
	records := make([]T, count)
	size, err := binary.Decode(*data, binary.LittleEndian, records)
	*data = (*data)[size:]
	return records, err
}

func isInReach(p geom.Vec2) bool { return max(math.Abs(p.X), math.Abs(p.Y)) <= 1e18 }

func (s savedFigure) figure(arcs []savedArc) (*figure, error) {
	const reach = 1 << gridBits
	fraction, exponent := math.Frexp(s.Unit)
	if fraction != 0.5 || exponent < -60 || exponent > 10 || !isInReach(s.Origin) || !(s.Tolerance >= 64 && s.Tolerance <= reach) {
		return nil, errors.New("a figure's origin, unit or tolerance is out of range")
	}
	f := &figure{origin: s.Origin, unit: s.Unit, scale: 1 / s.Unit, finest: finestPerTolerance * s.Tolerance}
	isLoose := map[[2]int32]bool{}
	for _, c := range arcs {
		a, b := vertex{c.A[0], c.A[1]}.point(), vertex{c.B[0], c.B[1]}.point()
		if a == b || max(a.Abs().X, a.Abs().Y, b.Abs().X, b.Abs().Y) > reach || !(math.Abs(float64(c.Curvature)) <= math.MaxFloat32) {
			return nil, errors.New("an arc has no length, or is out of range")
		}
		f.arcs = append(f.arcs, newArc(a, b, float64(c.Curvature)))
		isLoose[c.A], isLoose[c.B] = !isLoose[c.A], !isLoose[c.B]
	}
	for _, loose := range isLoose {
		if loose {
			return nil, errors.New("a figure is not closed")
		}
	}
	return f.finished(), nil
}
