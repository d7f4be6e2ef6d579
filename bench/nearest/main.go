// Command nearest times nearest-point queries beside fcpw and libigl: the same points, one thread, and
// with building the tree counted. "make bench-nearest" installs those and runs it.
package main

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"

	"github.com/zeroset3d/zeroset/bench/internal/process"
	"github.com/zeroset3d/zeroset/bench/internal/report"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/format/meshio"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
)

const pointCount = 1 << 18

type point = [3]float32

// A timing is in seconds of processor time. Sum is that of the distances, which shows that all have done the same job.
type timing struct{ Build, Query, Sum float64 }

func (t timing) total() float64 { return t.Build + t.Query }

type bench struct {
	python, scratch string
	rounds          int
}

func main() {
	var b bench
	flag.StringVar(&b.python, "python", "python3", "a `program` that has fcpw and libigl")
	flag.IntVar(&b.rounds, "rounds", 3, "how many turns each gets; its best counts")
	flag.Parse()
	runtime.GOMAXPROCS(1)
	if err := b.run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "nearest:", err)
		os.Exit(1)
	}
}

func (b *bench) run(paths []string) (err error) {
	if b.scratch, err = os.MkdirTemp("", "zeroset-nearest"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	fmt.Printf("Times are Zeroset / fcpw / libigl, for %d points.\n\n", pointCount)
	fmt.Println(report.Header("Mesh", "Triangles", "Points", "Building, ms", "A query, ns", "Times as fast as the better"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		m, err := meshio.Read(context.Background(), data, filepath.Ext(path), nil)
		if err == nil {
			err = b.compare(filepath.Base(path), m)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func (b *bench) compare(name string, m meshio.Mesh) error {
	soup := m.Soup()
	for _, set := range pointSets {
		points := set.make(soup, rand.New(rand.NewPCG(1, 2)))
		if err := errors.Join(write(b.scratch, "vertices", m.Vertices), write(b.scratch, "triangles", m.Triangles), write(b.scratch, "points", points)); err != nil {
			return err
		}
		best, err := b.takeTurns(soup, points)
		if err != nil {
			return err
		}
		three := func(of func(timing) float64) string {
			return report.Brief(of(best[0])) + " / " + report.Brief(of(best[1])) + " / " + report.Brief(of(best[2]))
		}
		fmt.Println(report.Row(name, fmt.Sprint(len(soup)), set.name, three(func(t timing) float64 { return 1e3 * t.Build }),
			three(func(t timing) float64 { return 1e9 * t.Query / pointCount }), fmt.Sprintf("**%.1f**", min(best[1].total(), best[2].total())/best[0].total())))
	}
	return nil
}

func write[T float32 | uint32](folder, name string, rows [][3]T) error {
	data, err := binary.Append(nil, binary.LittleEndian, rows)
	return errors.Join(err, os.WriteFile(filepath.Join(folder, name), data, 0o666))
}

func (b *bench) takeTurns(soup []geom.Triangle, points []point) (best [3]timing, err error) {
	for round := range b.rounds {
		latest := [3]timing{own(soup, points)}
		for i, peer := range []string{"fcpw", "libigl"} {
			output, _, err := process.Command{Args: []string{b.python, "bench/nearest/peers.py", peer, b.scratch}}.Output(context.Background())
			if err == nil {
				err = json.Unmarshal([]byte(output), &latest[1+i])
			}
			if err != nil {
				return best, err
			}
			if ours, theirs := latest[0].Sum, latest[1+i].Sum; !(math.Abs(ours-theirs) < 1e-3*ours) {
				return best, fmt.Errorf("our distances add up to %g, and %s's to %g", ours, peer, theirs)
			}
		}
		for i, t := range latest {
			if round == 0 || t.total() < best[i].total() {
				best[i] = t
			}
		}
	}
	return best, nil
}

// own finds the nearest triangle, and the way from its nearest point, as the peers do.
func own(soup []geom.Triangle, points []point) (t timing) {
	at, distances := [3][]float32{make([]float32, bvh.MaxPoints), make([]float32, bvh.MaxPoints), make([]float32, bvh.MaxPoints)}, make([]float32, bvh.MaxPoints)
	runtime.GC()
	start := process.Clock()
	tree, _ := bvh.New(context.Background(), soup) // which never ends
	built, q := process.Clock(), tree.Query()
	for batch := points; len(batch) > 0; batch = batch[bvh.MaxPoints:] {
		for i, p := range batch[:bvh.MaxPoints] {
			at[0][i], at[1][i], at[2][i] = p[0], p[1], p[2]
		}
		q.Measure(&at, bvh.Triangles, distances)
		for i, p := range batch[:bvh.MaxPoints] {
			t.Sum += tree.Offset(q.NearestOf(i), geom.Of(p)).Len()
		}
	}
	t.Build, t.Query = (built - start).Seconds(), (process.Clock() - built).Seconds()
	q.Release()
	return t
}
