// Colours a pixel by the gradient at its hit.
uvec4 draw(ivec2 pixel) {
	uint hit = fetch(hits, pixel).x;
	if (hit == 0u) {
		return uvec4(0xff000000u);
	}
	Value at = runAt(routineFor(pixel, hit), pointAt(place(pixel), coordinate(2, sliceOf(hit))));
	return uvec4(packBytes(uvec4(direction(at.yzw).xyz * 127.5 + 128.0, 255u)));
}
