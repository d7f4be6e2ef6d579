package lang

import "github.com/zeroset3d/zeroset/internal/memo"

type boundsCache = memo.Map[fileStamp, struct{}]

func askBuiltins() map[string]*builtin { return nil }
