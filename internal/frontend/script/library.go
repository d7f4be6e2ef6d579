package script

import (
	"context"
	"math"
	"strings"
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// libraryScopes has the names that the library sees, and those that scripts do:
// all but the ones that start with an underscore. Neither ever changes.
type libraryScopes struct{ private, public *scope }

var loaded struct {
	once sync.Once
	libraryScopes
}

// library is parsed and run once. It holds only functions, numbers and the axes,
// so it belongs to no one graph.
func library() libraryScopes {
	loaded.once.Do(func() {
		private, public := new(scope), new(scope)
		x, y, z := field(expr.X), field(expr.Y), field(expr.Z)
		for name, v := range map[string]value{
			"x": x, "y": y, "z": z, "p": &list{items: []value{x, y, z}}, "pi": plain(math.Pi), "e": plain(math.E),
		} {
			private.define(name, v)
		}
		for name, f := range builtins() {
			private.define(name, f)
		}
		statements, _, err := syntax.Parse(bundled.Library(), diag.LibraryBase)
		if err != nil {
			panic("BUG: in the library: " + err.Message)
		}
		newInterpreter(Env{Builder: build.New(context.Background(), build.TrackNothing)}).block(private, statements)
		for _, b := range private.bindings {
			if !strings.HasPrefix(b.name, "_") {
				public.define(b.name, b.value)
			}
		}
		loaded.libraryScopes = libraryScopes{private, public}
	})
	return loaded.libraryScopes
}
