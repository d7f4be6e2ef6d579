package meshsdf

import (
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

var _ table.Signed = (*Field)(nil)

type side struct{ *Field }

// Sign implements [table.Signed].
func (f *Field) Sign() expr.Table { return side{f} }
