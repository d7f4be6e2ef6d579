// Splits each tile into 4×4×4 bricks if mode is 0, and else each of those into as many subbricks. A
// texel is the boxes that lie behind one another, with a bit for each that may hold a sample inside.
// A brick has another, 4 higher, if all its values are below zero or NaN.

// Grid 0 is before every sample, and grid 1 after it.
vec2 ends(int axis, int first, int samples) {
	float a = coordinateIn(0, axis, first), b = coordinateIn(1, axis, first + samples - 1);
	return vec2(min(a, b), max(a, b));
}

// The projection is linear in each of u, v and t, so its extremes are at corners.
Value intervalAlong(int axis, vec2 u, vec2 v, vec4 near, vec4 far) {
	vec2 across = u * right[axis], down = v * up[axis];
	float lo = min(across.x, across.y) + min(down.x, down.y), hi = max(across.x, across.y) + max(down.x, down.y);
	return corners(along(axis, lo, near), along(axis, lo, far), along(axis, hi, near), along(axis, hi, far));
}

uvec4 draw(ivec2 texel) {
	int perTile = mode == 0 ? 4 : 16, side = TILE / perTile;
	int tile = tileAt(texel, perTile);
	if (tile >= tileCount) {
		return uvec4(0u);
	}
	ivec2 routine = routineOf(tile);
	ivec3 corner = texelFetch(tiles, tile).xyz + ivec3(texel % perTile * side, 0);
	vec2 u = ends(0, corner.x, side), v = ends(1, corner.y, side);
	uint open = 1u, found = 0u;
	if (mode != 0) {
		uint brick = fetch(bricks, texel / 4).x, full = brick >> 4;
		open = brick & 15u & ~full;
		found = ((full & 1u) | (full & 2u) << 3 | (full & 4u) << 6 | (full & 8u) << 9) * 15u;
	}
	for (; open != 0u; open &= open - 1u) {
		int first = 4 * lowestBit(open), slice = corner.z + first * side;
		vec2 t0 = ends(2, slice, side), t1 = ends(2, slice + side, side), t2 = ends(2, slice + 2 * side, side), t3 = ends(2, slice + 3 * side, side);
		vec4 near = vec4(t0.x, t1.x, t2.x, t3.x), far = vec4(t0.y, t1.y, t2.y, t3.y);
		Value r = run(routine, intervalAlong(0, u, v, near, far), intervalAlong(1, u, v, near, far), intervalAlong(2, u, v, near, far));
		found |= (bitsOf(greaterThanEqual(r.lo, vec4(0.0))) ^ 15u) << first | (mode == 0 ? belowZero(r.hi) << 4 : 0u);
	}
	return uvec4(found);
}
