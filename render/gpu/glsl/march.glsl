// Samples the open subbricks along a ray, from the front, until one has a sample inside. Each
// round takes the subbricks whose cost from the front, were all open, is from `spent` up to `count` more.

// subbricksFrom has a bit for each subbrick of a tile that starts at some cost, or later.
uint subbricksFrom(int cost, int perSubbrick) { return 0xffffu << clamp((cost + perSubbrick - 1) / perSubbrick, 0, 16); }

uvec4 draw(ivec2 pixel) {
	uint hit = spent == 0 ? 0u : fetch(hits, pixel).x;
	ivec2 column = columnAt(pixel);
	vec3 ray = aside(place(pixel));
	int cost = -spent;
	for (int i = 0; i < column.y && hit == 0u && cost < count; i++) {
		int tile = column.x + i;
		ivec2 routine = routineOf(tile);
		uint open = fetch(subbricks, cornerOf(tile, 16) + pixel % TILE / 4).x;
		if (cost < 0 || cost + 16 * routine.y > count) {
			open &= subbricksFrom(max(-cost, 0), routine.y) & ~subbricksFrom(count - cost, routine.y);
		}
		cost += 16 * routine.y;
		int front = texelFetch(tiles, tile).z;
		for (; open != 0u && hit == 0u; open &= open - 1u) {
			int slice = front + 4 * lowestBit(open);
			uint inside = belowZero(runAlong(routine, ray, coordinatesFrom(2, slice)));
			if (inside != 0u) {
				hit = uint(min(slice + lowestBit(inside) + 1, size.z) | i << 16);
			}
		}
	}
	return uvec4(hit);
}
