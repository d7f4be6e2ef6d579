package tape

import "github.com/zeroset3d/zeroset/vm/expr"

// LowerLabelled is [Lower], and gives each instruction the label of the node that it computes.
// Labels stay with their instructions as the tape is shortened.
func LowerLabelled(f expr.Formula, label func(expr.ID) int32) *Template {
	t, refs := lower(f)
	t.labels = make([]int32, len(t.code))
	for id, r := range refs {
		if position := r >> 4; position >= First {
			t.labels[position] = label(expr.ID(id))
		}
	}
	return t
}

// Labels has one for each of [Instructions], which is 0 where there is no node. It is empty for
// a tape that was not labelled.
func Labels(t *Tape) []int32 { return t.labels }

// copyLabels keeps those of the instructions that emit keeps.
func (tr *Trace) copyLabels(lane int, storage *Tape) {
	const decided = 1 | 1<<Lanes
	storage.labels = append(storage.labels, make([]int32, First)...)
	for i, label := range tr.tape.labels {
		if tr.live[i]>>lane&1 != 0 && tr.choices[i]>>lane&decided == 0 {
			storage.labels = append(storage.labels, label)
		}
	}
}
