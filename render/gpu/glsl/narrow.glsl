// Finds the depth at which each ray enters the solid, which is within `thickness` before the last
// estimate, by cutting that in five, `count` times. Only pixels with no normal are done again.
uvec4 draw(ivec2 pixel) {
	uint hit = fetch(hits, pixel).x;
	if (hit == 0u) {
		return uvec4(floatBitsToUint(INFINITY));
	}
	float inner = isFirst != 0 ? min(coordinate(2, sliceOf(hit)), wallAt(pixel)) : depthAt(pixel), gap = thickness;
	if (sliceOf(hit) > 0 && (isFirst != 0 || normalAt(pixel) == vec3(0.0))) {
		ivec2 routine = routineFor(pixel, hit);
		vec3 ray = aside(place(pixel));
		float front = coordinate(2, sliceOf(hit) - 1); // the routine is right only from there
		gap = min(gap, inner - front);
		for (int i = 0; i < count; i++) {
			gap /= 5.0;
			uint inside = belowZero(runAlong(routine, ray, inner - gap * vec4(4.0, 3.0, 2.0, 1.0)));
			inner -= gap * float(4 - lowestBit(inside | 16u));
		}
	}
	return uvec4(floatBitsToUint(inner));
}
