// Lights each pixel. The function lit comes from package lighting.

vec3 toLinear(vec3 c) { return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThanEqual(c, vec3(0.04045))); }

vec3 toSRGB(vec3 c) { return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, c * 12.92, lessThanEqual(c, vec3(0.0031308))); }

uvec4 draw(ivec2 pixel) {
	uint hit = fetch(hits, pixel).x;
	if (hit == 0u) {
		return uvec4(0u);
	}
	float depth = depthAt(pixel);
	float blue = runAlong(routineFor(pixel, hit), aside(place(pixel)), vec4(depth)).x;
	vec3 own = vec3(registers[FIRST_OUTPUT].x, registers[FIRST_OUTPUT + 1].x, blue);
	vec4 over = hasTints != 0 ? vec4(unpackBytes(fetch(tints, pixel).x)) / 255.0 : vec4(0.0);
	vec3 color = toLinear(vec3(bytes(vec4(own * (1.0 - over.a) + over.rgb, 0.0))) / 255.0), n = normalAt(pixel);
	vec3 shown = lit(n.x, n.y, n.z, color.r, color.g, color.b, upward(n), 1.0 - shadeAt(pixel), 1.0) + color * 0.15 * over.a;
	return uvec4(packBytes(bytes(vec4(toSRGB(shown), 1.0))));
}
