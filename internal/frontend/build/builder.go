// Package build is the graph builder that every source format uses.
//
// A reader adds nodes to a [Builder]'s working graph. The builder gives each node the span that it
// came from, and charges it to the [Budget]. Above single nodes it has the CSG operations on a
// [Shape], which carry colours, materials and parts along. At the end, [Builder.Assemble] joins what is drawn
// and copies it out as a [Drawing]:
//
//	reader ─▶ Builder ─▶ working graph ─▶ Assemble ─▶ Drawing
//	                     (with placeholders)          (a plain graph, and its layers)
//
// The working graph differs from a plain one in that [Builder.Remap] is lazy: a moved shape is a
// placeholder until it is copied out.
//
// Errors do not return; see package diag.
package build

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/base/material"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Builder makes the graph of one compile.
type Builder struct {
	// Graph is the working graph. Leaves may be added to it directly, since they have no span and cost nothing.
	Graph  *expr.Graph
	Report *diag.Reporter
	Budget *Budget
	// Surveyor is set by a reader that asks for distances.
	Surveyor Surveyor

	tracking Tracking
	remaps   []remap
	// axes has the dependence of the nodes asked about so far.
	axes      []uint8
	marks     []Mark
	probes    []probe
	partNames map[string]bool
	hasKind   [material.Count]bool
}

// Tracking says what a builder keeps beyond what a picture needs.
type Tracking uint8

// The choices.
const (
	TrackNothing Tracking = iota
	TrackParts            // for [Builder.AssembleParts]
	TrackMarks            // for [Builder.Mark]
)

// New makes a builder with an empty graph, a full budget and a reporter that has no files yet.
func New(ctx context.Context, tracking Tracking) *Builder {
	g, report := expr.NewGraph(), new(diag.Reporter)
	return &Builder{Graph: g, Report: report, Budget: &Budget{ctx: ctx, report: report, graph: g}, tracking: tracking}
}

// Const adds a number.
func (b *Builder) Const(v float32) expr.ID { return b.Graph.Const(v) }

// Binary adds op(x, y), which comes from the reporter's current place.
func (b *Builder) Binary(op expr.Op, x, y expr.ID) expr.ID {
	b.Graph.SetSpan(b.Report.Origin())
	id := b.Graph.Binary(op, x, y)
	b.Budget.Spend(1)
	if int(id) < b.Graph.Len()-1 { // it was there, and now has one more span
		b.Budget.Spend(2)
	}
	return id
}

// Unary adds op(x), as Binary does.
func (b *Builder) Unary(op expr.Op, x expr.ID) expr.ID { return b.Binary(op, x, x) }

// Simplified adds an operation through a format's own rewrite rules, which may add another in its place, or none.
func (b *Builder) Simplified(n expr.Node, simplify func(*expr.Graph, expr.Node) expr.ID) expr.ID {
	b.Budget.Spend(1)
	b.Graph.SetSpan(b.Report.Origin())
	return simplify(b.Graph, n)
}

// Lookup adds the value of a table at a point, as Binary does.
func (b *Builder) Lookup(table expr.Table, x, y, z expr.ID) expr.ID {
	b.Budget.Spend(4)
	b.Graph.SetSpan(b.Report.Origin())
	return b.Graph.Lookup(table, x, y, z)
}

// Select is x where f is below zero, and y elsewhere. A NaN in the one that is not selected is not seen.
func (b *Builder) Select(f, x, y expr.ID) expr.ID {
	inside, outside := b.masks(f)
	return b.Binary(expr.Add, b.Binary(expr.And, inside, x), b.Binary(expr.And, outside, y))
}

// masks gives a field that is 1 where f is below zero and 0 elsewhere, NaN included; and its complement.
func (b *Builder) masks(f expr.ID) (inside, outside expr.ID) {
	side := b.Binary(expr.Add, b.Binary(expr.Compare, f, b.Const(0)), b.Const(1))
	inside = b.Unary(expr.Not, side)
	return inside, b.Unary(expr.Not, inside)
}
