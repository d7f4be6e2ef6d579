package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"time"

	"github.com/zeroset3d/zeroset/bench/internal/report"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// rates are an engine's times for a point or a box, with the whole tape and one thread.
type rates struct {
	Slice    float64 `json:"slice_ns"`
	Gradient float64 `json:"gradient_ns"`
	Interval float64 `json:"interval_ns"`
	Peak     float64 `json:"peak_ops_per_ns"`
}

// throughput shows the evaluators with no renderer round them.
func (b *bench) throughput() error {
	if !b.only.MatchString("throughput") {
		return nil
	}
	scenes := []scene{{model: "bracket", own: true}, {model: "landscape", own: true}}
	if b.outside != "" {
		scenes = append(scenes, scene{model: "prospero"}, scene{model: "bear"})
	}
	fmt.Print("Times are Zeroset / Fidget's JIT / its VM.\n\n")
	fmt.Println(report.Header("Model", "Ops", "Slice, ns", "Gradient, ns", "Interval, ns", "Our slice, ops/ns", "Peak, ops/ns"))
	for _, s := range scenes {
		ops, best, err := b.bestRates(s)
		if err != nil {
			return fmt.Errorf("%s: %w", s.model, err)
		}
		three := func(of func(rates) float64) string {
			return report.Brief(of(best[0])) + " / " + report.Brief(of(best[1])) + " / " + report.Brief(of(best[2]))
		}
		fmt.Println(report.Row(s.model, fmt.Sprint(ops),
			three(func(r rates) float64 { return r.Slice }), three(func(r rates) float64 { return r.Gradient }), three(func(r rates) float64 { return r.Interval }),
			report.Brief(float64(ops)/best[0].Slice), report.Brief(max(best[1].Peak, best[2].Peak))))
	}
	fmt.Println()
	return nil
}

// bestRates has the best of the rounds for Zeroset, Fidget's JIT and Fidget's VM.
func (b *bench) bestRates(s scene) (ops int, best [3]rates, err error) {
	path, err := b.file(s)
	if err != nil {
		return 0, best, err
	}
	src, err := frontend.ReadFile(path)
	if err != nil {
		return 0, best, err
	}
	m, err := model.Compile(context.Background(), src, model.Options{Backend: "jit"})
	if err != nil {
		return 0, best, err
	}
	for round := range b.rounds {
		latest := [3]rates{ownRates(m.Solid.Field)}
		for i, backend := range []string{"jit", "vm"} {
			output, err := execute(b.fidget, "throughput", path, "--backend", backend)
			if err == nil {
				err = json.Unmarshal([]byte(output), &latest[1+i])
			}
			if err != nil {
				return 0, best, err
			}
		}
		if round == 0 {
			best = latest
		}
		for i, r := range latest {
			best[i] = rates{min(r.Slice, best[i].Slice), min(r.Gradient, best[i].Gradient), min(r.Interval, best[i].Interval), max(r.Peak, best[i].Peak)}
		}
	}
	return m.Solid.Field.Tape().Len(), best, nil
}

// ownRates does what bench/fidget/src/throughput.rs does: points and boxes along the diagonal of ±1.
func ownRates(f vm.Func) rates {
	const points = 1024
	fastest := func(step func()) float64 {
		best := time.Duration(math.MaxInt64)
		for began := time.Now(); time.Since(began) < 100*time.Millisecond; {
			start := time.Now()
			step()
			best = min(best, time.Since(start))
		}
		return float64(best) / points
	}
	along := make([]float32, points+1)
	for i := range along {
		along[i] = 2*float32(i)/points - 1
	}
	e, t, xs := f.NewEvaluator(), f.Tape(), along[:points]
	values, duals, intervals := make([]float32, points), make([]expr.Dual, points), make([]vm.Intervals, 1)
	var boxes vm.Boxes
	var trace vm.Trace
	return rates{ // the lengths match, so there is no error
		Slice:    fastest(func() { _ = e.Slice(t, xs, xs, xs, values) }),
		Gradient: fastest(func() { _ = e.GradientSlice(t, xs, xs, xs, duals) }),
		Interval: fastest(func() {
			for i, lo := range xs {
				hi := along[i+1]
				boxes.Set(i%vm.Lanes, vm.Box{Lo: [3]float32{lo, lo, lo}, Hi: [3]float32{hi, hi, hi}})
				if (i+1)%vm.Lanes == 0 {
					e.Intervals(t, &boxes, vm.Lanes, intervals, &trace)
				}
			}
		}),
	}
}
