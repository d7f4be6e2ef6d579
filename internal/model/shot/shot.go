// Package shot is TRANSITIONAL: use picture.
package shot

import "github.com/zeroset3d/zeroset/internal/model/picture"

// TRANSITIONAL: use picture.Shot and picture.Bounds.
type (
	// Shot is picture's.
	Shot = picture.Shot
	// Bounds is picture's.
	Bounds = picture.Bounds
)

// Iso is TRANSITIONAL: use picture.Iso.
var Iso = picture.Iso
