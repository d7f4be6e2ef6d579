// Gives each ray that stepped over a thin wall, which the CPU has found, a hit at the end of that step.
uvec4 draw(ivec2 pixel) {
	uint hit = fetch(hits, pixel).x;
	float depth = wallAt(pixel);
	if (!isHit(depth)) {
		return uvec4(hit);
	}
	int slice = clamp(int((depth - coordinate(2, 0)) / thickness + 0.5), 0, size.z - 1);
	slice += coordinate(2, slice) < depth ? 1 : 0;
	if (hit == 0u || slice < sliceOf(hit)) {
		ivec2 column = columnAt(pixel);
		for (int i = 0; i < column.y; i++) {
			if (texelFetch(tiles, column.x + i).z == slice / TILE * TILE) {
				hit = uint(slice + 1 | i << 16);
			}
		}
	}
	return uvec4(hit);
}
