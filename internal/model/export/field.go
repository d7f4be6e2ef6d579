package export

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
)

// maxSamples of a field take a gigabyte.
const maxSamples = 1 << 28

// samples are a field's values on a grid, with x changing fastest.
type samples struct {
	size   [3]int
	values []float32
}

// cellsAlong is the fewest equal cells, none larger than cell, that fill each side.
func cellsAlong(bounds render.Box, cell float64) (counts [3]float64, total float64) {
	const rounding = 1e-6 // so that 2.1 holds 7 cells of 0.3
	for axis, side := range bounds.Size() {
		counts[axis] = max(math.Ceil(side/cell-rounding), 1)
	}
	return counts, counts[0] * counts[1] * counts[2]
}

func gridSize(s render.Sampling) (size [3]int, err error) {
	counts, total := cellsAlong(s.Bounds, s.Cell)
	if total <= maxSamples {
		return [3]int{int(counts[0]), int(counts[1]), int(counts[2])}, nil
	}
	sides := s.Bounds.Size()
	enough := slices.Max(sides[:]) / maxSamples
	for ; total > maxSamples; enough *= 1.05 { // the last step leaves room to round it
		_, total = cellsAlong(s.Bounds, enough)
	}
	return size, fmt.Errorf("a cell of %.3g mm makes more than %d million samples; one of %.2g mm would do", s.Cell, maxSamples/1_000_000, enough)
}

// sample evaluates the field at the centres of the cells.
func sample(ctx context.Context, field vm.Func, s render.Sampling) (samples, error) {
	const chunk = 16 * vm.BatchSize
	size, err := gridSize(s)
	if err != nil {
		return samples{}, err
	}
	values, sides := make([]float32, size[0]*size[1]*size[2]), s.Bounds.Size()
	meter := parallel.Meter{Report: s.Progress}
	err = parallel.Each(ctx, s.Threads, (len(values)+chunk-1)/chunk, func() func(int) error {
		p := newPointBatch(field)
		return func(job int) error {
			first := job * chunk
			at, n := [3]int{first % size[0], first / size[0] % size[1], first / size[0] / size[1]}, min(chunk, len(values)-first)
			for range n {
				var center [3]float64
				for axis, i := range at {
					center[axis] = s.Bounds.Lo[axis] + (float64(i)+0.5)*sides[axis]/float64(size[axis])
				}
				p.add(center)
				for axis := range at { // on to the next, as an odometer does
					at[axis]++
					if at[axis] < size[axis] {
						break
					}
					at[axis] = 0
				}
			}
			outputs, err := p.evaluate()
			copy(values[first:], outputs[0])
			meter.Add(float64(n) / float64(len(values)))
			return err
		}
	})
	return samples{size, values}, err
}

// writeNPY writes version 1.0 of NumPy's format, whose data starts at a multiple of 64 bytes.
func (s samples) writeNPY(w io.Writer) error {
	const magic, lengthBytes = "\x93NUMPY\x01\x00", 2
	header := fmt.Sprintf("{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d, %d), }", s.size[2], s.size[1], s.size[0])
	header += strings.Repeat(" ", -(len(magic)+lengthBytes+len(header)+1)&63) + "\n"
	if _, err := w.Write(append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header))), header...)); err != nil {
		return err
	}
	for chunk := range slices.Chunk(s.values, 1<<14) {
		if err := binary.Write(w, binary.LittleEndian, chunk); err != nil {
			return err
		}
	}
	return nil
}
