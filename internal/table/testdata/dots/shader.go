package dots

import "github.com/zeroset3d/zeroset/internal/table/shader"

const firstCenter = shader.HeaderWords + 1

// dotsSample tries every disc.
func dotsSample(words []float32, table int32, p shader.Vector) shader.Sample {
	best := shader.Vector{X: shader.Unfound, Y: 0, Z: 0}
	for i := int32(0); i < int32(words[table+shader.HeaderWords]); i++ {
		at := table + firstCenter + 2*i
		away := shader.Vector{X: p.X - words[at], Y: p.Y - words[at+1], Z: 0}
		if away.Dot(away) < best.Dot(best) {
			best = away
		}
	}
	distance := shader.Sqrt(best.Dot(best))
	best = best.Scale(1 / max(distance, 1e-30))
	return shader.Sample{Value: distance - 1, Dx: best.X, Dy: best.Y, Dz: 0}
}
