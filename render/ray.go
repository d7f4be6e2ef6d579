package render

import "image"

// Ray is the line of sight through a place in a picture of some size, in pixels from its top left corner. It gives
// the line's point that is as far away as the model's centre, and the step along it that goes 1 further away.
func (c Camera) Ray(model Ball, size image.Point, x, y float64) (through, step [3]float64) {
	proj := newProjection(c, model, size)
	w := proj.window()
	across := proj.right.Scale(w.Lo[0]+x*proj.pixel).AddScaled(proj.up, w.Hi[1]-y*proj.pixel)
	return proj.target.Add(across).Array(), proj.forward.AddScaled(across, proj.spread).Array()
}
