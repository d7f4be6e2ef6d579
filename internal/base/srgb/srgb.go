// Package srgb converts between linear light and the sRGB of scripts and pictures. Both are from 0 to 1.
package srgb

import "math"

// Decode gives the light.
func Decode(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

// Encode is the inverse of [Decode].
func Encode(light float64) float64 {
	return min(12.92*light, 1.055*math.Pow(max(light, 0.0031308), 1/2.4)-0.055)
}
