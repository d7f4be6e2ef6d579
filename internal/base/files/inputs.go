package files

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
)

// ErrSource and ErrInput refuse to write over what a model is made from.
var (
	ErrSource = errors.New("it is the source")
	ErrInput  = errors.New("the script reads it")
)

// Inputs are the files that a model is made from, each with the error that refuses to overwrite it.
type Inputs map[string]error

// Add notes a file by its absolute path.
func (in Inputs) Add(path string, reason error) { in[Absolute(path)] = reason }

// CheckOutputs fails if one of the outputs is an input, by whatever path or link.
func (in Inputs) CheckOutputs(outputs ...string) error {
	var infos []fs.FileInfo
	var reasons []error
	for _, path := range slices.Sorted(maps.Keys(in)) {
		if info, err := os.Stat(path); err == nil {
			infos, reasons = append(infos, info), append(reasons, in[path])
		}
	}
	for _, path := range outputs {
		if output, err := os.Stat(path); err == nil {
			if i := slices.IndexFunc(infos, func(input fs.FileInfo) bool { return os.SameFile(input, output) }); i >= 0 {
				return describe("write", path, reasons[i])
			}
		}
	}
	return nil
}
