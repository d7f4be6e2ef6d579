package lang

import "github.com/zeroset3d/zeroset/internal/memo"

type meshCache = memo.Map[fileStamp, struct{}]

func meshBuiltins() map[string]*builtin { return nil }
