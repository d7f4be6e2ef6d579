package lang

import "github.com/zeroset3d/zeroset/internal/memo"

type textCache = memo.Map[fileStamp, struct{}]

func textBuiltins() map[string]*builtin { return nil }
