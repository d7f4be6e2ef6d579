package lang

import "github.com/zeroset3d/zeroset/internal/memo"

type pictureCache = memo.Map[fileStamp, struct{}]

func gridBuiltins() map[string]*builtin { return nil }
