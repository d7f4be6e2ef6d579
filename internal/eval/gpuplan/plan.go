package gpuplan

import (
	"hash/maphash"
	"math"
	"slices"
	"sync"

	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// TileSide is the number of samples along each side of a tile.
const TileSide = 64

// A Plan is the tiles that culling has left, and their routines. Its slices go to the GPU as they are.
type Plan struct {
	// Columns has the tiles behind each square of the picture, by rows of Across.
	Columns []Column
	Across  int
	Tiles   []Tile
	// Routines has one for each tile, for each function.
	Routines []Routine
	Steps    []Step
	Tables   []expr.Table

	mu    sync.Mutex
	known map[fingerprint]Routine
	err   error
}

// A Column is a run of a plan's tiles, the nearest first.
type Column struct{ First, Count int32 }

// A Tile is placed by its first sample.
type Tile struct{ X, Y, Slice, _ int32 }

// A Routine is where some steps start, and about how many times they go round a loop.
type Routine struct{ Start, Cost int32 }

// A Function is where the routines of one formula start.
type Function int32

// Main is the function that the tiles were added with. A flat plan has no other.
const Main Function = 0

// Solid is the routine that is below zero everywhere.
var Solid = Routine{Cost: runCost}

// Reset empties the plan for a picture of so many columns, and keeps its memory.
func (p *Plan) Reset(across, down int) {
	p.Across, p.Columns = across, append(p.Columns[:0], make([]Column, across*down)...)
	p.Tiles, p.Routines, p.Tables, p.err = p.Tiles[:0], p.Routines[:0], nil, nil
	p.Steps = append(p.Steps[:0], Step{CodeOf(Operation{Op: expr.Const}), None, None, None, math.Float32bits(-1)}, LastStep)
	clear(p.known)
	if p.known == nil {
		p.known = map[fingerprint]Routine{}
	}
}

// AddColumn adds the tiles of one column, with the routines of [Main]. Goroutines may call it at once.
func (p *Plan) AddColumn(tiles []Tile, routines []Routine) {
	if len(tiles) == 0 {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	*p.ColumnAt(int(tiles[0].X), int(tiles[0].Y)) = Column{int32(len(p.Tiles)), int32(len(tiles))}
	p.Tiles, p.Routines = append(p.Tiles, tiles...), append(p.Routines, routines...)
}

// ColumnAt is the column that holds a sample.
func (p *Plan) ColumnAt(x, y int) *Column { return &p.Columns[y/TileSide*p.Across+x/TileSide] }

// AddFunction makes room for another routine for each tile.
func (p *Plan) AddFunction() Function {
	f := Function(len(p.Routines))
	p.Routines = append(p.Routines, make([]Routine, len(p.Tiles))...)
	return f
}

// Of lists a function's routines, by tile.
func (p *Plan) Of(f Function) []Routine { return p.Routines[f:][:len(p.Tiles)] }

// Err says why some tape could not be added.
func (p *Plan) Err() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.err
}

// A fingerprint stands for a tape. Neighbouring tiles often have equal ones, and copies of those would be most of a plan's memory.
type fingerprint struct {
	lineage uint64
	hashes  [2]uint64
}

var seeds = [...]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// Add returns the routine for a tape. Goroutines may call it at once, each with its own encoder.
func (p *Plan) Add(e *Encoder, t *tape.Tape) Routine {
	key := fingerprint{tape.Lineage(t), [2]uint64{maphash.Bytes(seeds[0], tape.Bytes(t)), maphash.Bytes(seeds[1], tape.Bytes(t))}}
	p.mu.Lock()
	routine, isKnown := p.known[key]
	hasFailed := p.err != nil
	p.mu.Unlock()
	if isKnown || hasFailed {
		return routine
	}
	steps, err := e.encode(t)
	cost := runCost
	for _, s := range steps {
		cost += s.cost()
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	if err != nil {
		p.err = err
		return Routine{}
	}
	for i := 0; i < len(steps) && len(e.tables) > 0; i++ {
		if steps[i].Code == Lookup {
			steps[i].Number = steps[i].Number&0xff | p.number(e.tables[steps[i].Number>>8])<<8
		}
	}
	routine = Routine{Start: int32(len(p.Steps)), Cost: int32(min(cost, MaxCost))}
	p.Steps, p.known[key] = append(p.Steps, steps...), routine
	return routine
}

func (p *Plan) number(t expr.Table) uint32 {
	if !slices.Contains(p.Tables, t) {
		p.Tables = append(p.Tables, t)
	}
	return uint32(slices.Index(p.Tables, t))
}

// Whole resets the plan to one tile that has all of a tape.
func (p *Plan) Whole(t *tape.Tape) error {
	p.Reset(1, 1)
	p.AddColumn([]Tile{{}}, []Routine{p.Add(new(Encoder), t)})
	return p.Err()
}
