// Package quietstart silences the standard logger until main starts.
//
// Under LANG=C, Fyne logs a locale error as its packages are initialised, which would
// put noise before the messages of every command. Go initialises a package as soon as
// its imports are ready, and this one has far fewer than Fyne's, so it goes first.
package quietstart

import (
	"io"
	"log"
	"os"
)

func init() { log.SetOutput(io.Discard) }

// Done sends the standard logger to standard error again.
func Done() { log.SetOutput(os.Stderr) }
