// Lights each pixel. The function lit comes from package lighting. If count is 2, mode is where the material's routines
// start. Otherwise all is of plastic, whose roughness is the first of tint.
uvec4 draw(ivec2 pixel) {
	uint hit = fetch(hits, pixel).x;
	if (hit == 0u) {
		return uvec4(0u);
	}
	vec3 own = vec3(0.0);
	vec2 material = vec2(0.0, tint.x);
	for (int i = 0; i < count; i++) { // a loop, so that the driver compiles the interpreter once
		ivec2 routine = routineOf((i == 0 ? 0 : mode - function) + columnAt(pixel).x + int(hit >> 16));
		float last = runAlong(routine, aside(place(pixel)), vec4(depthAt(pixel))).x;
		if (i == 0) {
			own = vec3(registers[FIRST_OUTPUT].x, registers[FIRST_OUTPUT + 1].x, last);
		} else {
			material = vec2(registers[FIRST_OUTPUT].x, clamp(last, 0.0, 1.0));
		}
	}
	vec4 over = hasTints != 0 ? vec4(unpackBytes(fetch(tints, pixel).x)) / 255.0 : vec4(0.0);
	vec3 c = vec3(bytes(vec4(own * (1.0 - over.a) + over.rgb, 0.0))) / 255.0, n = normalAt(pixel);
	vec3 shown = lit(n.x, n.y, n.z, c.r, c.g, c.b, over.a, material.x, material.y, upward(n), -forward.z, 1.0 - shadeAt(pixel), 1.0);
	return uvec4(packBytes(bytes(vec4(shown, 1.0))));
}
