// Package settings keeps what the window remembers between runs, in one JSON file that
// docs/window.md describes. Every release must read the files of all earlier ones: add
// keys, and never change what one means.
package settings

import "slices"

// Settings has one field for each key of the file. A key that is missing or of the wrong
// type has its default. Anyone may edit the file, so whoever uses a value checks its range.
type Settings struct {
	// Theme is "light", "dark" or "system".
	Theme string `json:"theme"`
	// Width and Height are the window's, and Split is the editor's share of the width.
	Width  float32 `json:"width"`
	Height float32 `json:"height"`
	Split  float64 `json:"split"`
	// InspectorSplit is the picture's share of the rest, while the inspector is open.
	InspectorSplit float64 `json:"inspectorSplit"`
	// FontSize is the editor's.
	FontSize int `json:"fontSize"`
	// These are the switches of the View menu that are kept.
	Grid         bool `json:"grid"`
	Lines        bool `json:"lines"`
	Orthographic bool `json:"orthographic"`
	Overhangs    bool `json:"overhangs"`
	Parameters   bool `json:"parameters"`
	Collisions   bool `json:"collisions"`
	Inspector    bool `json:"inspector"`
	// Backend is "auto", "vm", "jit" or "gpu".
	Backend string `json:"backend"`
	// Density is that of the material to weigh, in g/cm³.
	Density float64 `json:"density"`
	// Recent has absolute paths, the latest first.
	Recent []string `json:"recent"`
}

func defaults() Settings {
	return Settings{
		Theme: "system", Backend: "auto",
		Grid: true, Lines: true, Parameters: true,
		Width: 1240, Height: 760, Split: 0.42, InspectorSplit: 0.52,

		FontSize: 15,
		Density:  1.24, Collisions: true,
	}
}

const maxRecent = 10

// Remember puts a path first among the recent ones.
func (s *Settings) Remember(path string) {
	s.Forget(path)
	s.Recent = slices.Insert(s.Recent[:min(len(s.Recent), maxRecent-1)], 0, path)
}

// Forget takes a path from the recent ones.
func (s *Settings) Forget(path string) {
	s.Recent = slices.DeleteFunc(slices.Clone(s.Recent), func(p string) bool { return p == path })
}
