package frontend

// A Cache keeps what is costly to make again, such as decoded files, from one compile to the
// next. It knows things by their contents, or by a file's size and time, and forgets what has
// gone out of use. Goroutines may share one. The zero Cache is empty.
type Cache struct {
	pictures pictureCache
	grids    gridCache
	texts    textCache
	drawings drawingCache
	meshes   meshCache
	saved    savedCache
	bounds   boundsCache
	spreads  spreadCache
}

// sweep is for after a compile that succeeded, since one that failed may have stopped early.
func (c *Cache) sweep() {
	c.pictures.Sweep()
	c.grids.Sweep()
	c.texts.Sweep()
	c.drawings.Sweep()
	c.meshes.Sweep()
	c.saved.Sweep()
	c.bounds.Sweep()
	c.spreads.Sweep()
}
