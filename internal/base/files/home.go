package files

import (
	"os"
	"path/filepath"
)

// ExpandHome reads ~ at the start of a path as a shell does, for paths that no shell has seen.
func ExpandHome(path string) string {
	if path != "~" && (len(path) < 2 || path[0] != '~' || !os.IsPathSeparator(path[1])) {
		return path
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return path
	}
	return filepath.Join(home, path[1:])
}
