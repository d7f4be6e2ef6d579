package lang

import "github.com/zeroset3d/zeroset/internal/memo"

type drawingCache = memo.Map[fileStamp, struct{}]

func svgBuiltins() map[string]*builtin { return nil }
