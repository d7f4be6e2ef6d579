// Package params is the logic behind the parameters' controls: the numbers that a slider
// offers, and how a value is written back to the text.
package params

import (
	"math"
	"strconv"
	"time"

	"github.com/zeroset3d/zeroset/internal/frontend"
)

// A Scale is the numbers that a parameter's slider offers.
type Scale struct {
	Min, Max float64
	// Step is 0 for a smooth slider.
	Step float64
	// IsGuess says that the script gave no range, so Min and Max are only the ends of the slider, and not limits.
	IsGuess bool
}

// ScaleOf gives a parameter's scale, and guesses what the script leaves out. A count goes in whole numbers.
func ScaleOf(p frontend.Param) Scale {
	s := Scale{Min: p.Min, Max: p.Max, Step: p.Step, IsGuess: !p.HasRange}
	if s.Step == 0 && p.IsCount && p.Number == math.Round(p.Number) && p.Min == math.Round(p.Min) {
		s.Step = 1
	}
	if s.IsGuess {
		s.Max = roundAbove(max(2*math.Abs(p.Number), 10*s.Step))
		if p.Number <= 0 && !p.IsCount {
			s.Min = -s.Max
		}
	}
	return s
}

// roundAbove is the first of 1, 2, 5, 10, 20 … that is at least v, or 10 for 0.
func roundAbove(v float64) float64 {
	if v == 0 {
		return 10
	}
	for _, digit := range [...]float64{1, 2, 5} {
		if round := dropNoise(digit * powerBelow(v)); round >= v {
			return round
		}
	}
	return dropNoise(10 * powerBelow(v))
}

// powerBelow is the largest power of ten that is at most v.
func powerBelow(v float64) float64 { return math.Pow10(int(math.Floor(math.Log10(v) + 1e-9))) }

// dropNoise rounds to 12 digits, which removes the noise that binary arithmetic leaves, as in 0.1 + 0.2.
func dropNoise(v float64) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 12, 64), 64)
	return v + 0 // adding 0 turns -0 into 0
}

// FineStep is the least change: the step, or a power of ten that is at most a thousandth of the range.
func (s Scale) FineStep() float64 {
	if s.Step > 0 {
		return s.Step
	}
	return powerBelow(max(s.Max-s.Min, 1e-30) / 1000)
}

// KeyStep is the change for an arrow key: the step, or a power of ten that is at most a hundredth of the range.
func (s Scale) KeyStep() float64 {
	if s.Step > 0 {
		return s.Step
	}
	return 10 * s.FineStep()
}

// Limit brings v within the range, if the script gave one.
func (s Scale) Limit(v float64) float64 {
	if s.IsGuess {
		return v
	}
	return min(max(v, s.Min), s.Max)
}

// Round gives the nearest number that is allowed.
func (s Scale) Round(v float64) float64 { return s.roundTo(s.FineStep(), v) }

func (s Scale) roundTo(unit, v float64) float64 {
	from := 0.0
	if s.Step > 0 && !s.IsGuess { // steps are counted from the start of the range
		const rounding = 1e-9
		from, v = s.Min, min(v, s.Min+math.Floor((s.Max-s.Min)/unit+rounding)*unit)
	}
	steps := dropNoise(math.Round((v-from)/unit) * unit)
	return s.Limit(dropNoise(from + steps))
}

// At is the number at a fraction of the slider's length.
func (s Scale) At(fraction float64) float64 {
	if s.Step == 0 && (fraction <= 0 || fraction >= 1) {
		return min(max(s.Min+fraction*(s.Max-s.Min), s.Min), s.Max)
	}
	return s.roundTo(s.KeyStep(), s.Min+min(max(fraction, 0), 1)*(s.Max-s.Min))
}

// Fraction is how far along the slider a number is, from 0 to 1.
func (s Scale) Fraction(v float64) float64 {
	if s.Max == s.Min {
		return 0
	}
	return min(max((v-s.Min)/(s.Max-s.Min), 0), 1)
}

// sweepTime is how long the play button takes to move a slider from one end to the other.
const sweepTime = 10 * time.Second

// Played is where the play button has taken a number after some time. It goes up to the end, and then to and fro.
func (s Scale) Played(from float64, t time.Duration) float64 {
	way := math.Mod(s.Fraction(from)+t.Seconds()/sweepTime.Seconds(), 2)
	return s.Round(s.Min + min(way, 2-way)*(s.Max-s.Min))
}
