// Gives the value and gradient at a pixel. If mode is 1, the coordinates are instead a list of points, by rows.
uvec4 draw(ivec2 pixel) {
	ivec3 at = mode == 1 ? ivec3(pixel.y * area.z + pixel.x) : ivec3(pixel, 0);
	int tile = mode == 1 ? 0 : columnAt(pixel).x;
	return floatBitsToUint(runAt(routineOf(tile), vec3(place(at.xy), coordinate(2, at.z))));
}
