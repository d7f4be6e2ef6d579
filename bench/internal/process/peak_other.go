//go:build !unix

package process

import (
	"math"
	"os"
)

func peakBytes(*os.ProcessState) float64 { return math.NaN() }
