// A texel is gpuplan.TileBits' word for one row of a microtile.
uvec4 draw(ivec2 texel) {
	int tile = tileAt(texel, 16), microtile = texel.y % 16;
	if (tile >= tileCount) {
		return uvec4(0u);
	}
	ivec2 first = texelFetch(tiles, tile).xy + ivec2(microtile % 4 * 16, microtile / 4 * 16 + texel.x % 16);
	ivec2 routine = routineOf(tile);
	vec4 y = vec4(coordinate(1, first.y)), z = vec4(coordinate(2, 0));
	uint bits = 0u;
	for (int x = 0; x < 8 * two; x += 4) {
		bits |= belowZero(run(routine, coordinatesFrom(0, first.x + x), y, z)) << x;
	}
	return uvec4(bits);
}
