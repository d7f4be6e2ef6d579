// Lights each pixel as the CPU does, and adds it to the sums.

const vec3 KEY = vec3(-0.45, 0.62, 0.643), FILL = vec3(0.80, 0.05, 0.598), HALFWAY = vec3(-0.248, 0.342, 0.906);

vec3 toLinear(vec3 c) { return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThanEqual(c, vec3(0.04045))); }

vec3 toSRGB(vec3 c) { return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, c * 12.92, lessThanEqual(c, vec3(0.0031308))); }

bool isSameSurface(float depth, float other) { return abs(other - depth) <= 12.0 * pixelWidth; }

float shadeAcross(ivec2 pixel, float depth) {
	vec2 sum = vec2(0.0);
	for (int x = -1; x <= 2; x++) {
		if (isSameSurface(depth, depthAt(pixel + ivec2(x, 0)))) {
			sum += vec2(shadeAt(pixel + ivec2(x, 0)), 1.0);
		}
	}
	return sum.x / sum.y;
}

// shadeAround averages the estimates over their 4×4 pattern.
float shadeAround(ivec2 pixel, float depth) {
	vec2 sum = vec2(0.0);
	for (int y = -1; y <= 2; y++) {
		float other = depthAt(pixel + ivec2(0, y));
		if (isSameSurface(depth, other)) {
			sum += vec2(shadeAcross(pixel + ivec2(0, y), other), 1.0);
		}
	}
	float shade = 2.4 * sum.x / sum.y;
	return shade / (1.0 + shade * shade / 4.0);
}

vec3 lit(vec3 color, float glow, vec3 normal, float visibility) {
	float sky = (0.27 + 0.13 * upward(normal)) * visibility * visibility;
	float key = 0.80 * max(dot(normal, KEY), 0.0) * (0.3 + 0.7 * visibility);
	key += glow * (1.0 - key / 0.80);
	float fill = 0.20 * max(dot(normal, FILL), 0.0) * visibility;
	float gloss = pow(max(dot(normal, HALFWAY), 1e-3), 8.0), rim = 1.0 - abs(normal.z);
	float white = (0.20 * pow(gloss, 8.0) + 0.03 * gloss + 0.10 * rim * rim * rim) * visibility;
	return color * (vec3(0.96, 1.0, 1.08) * sky + vec3(1.03, 1.0, 0.94) * key + vec3(0.85, 0.97, 1.15) * fill) + white;
}

uvec4 draw(ivec2 pixel) {
	uvec4 sum = isFirst != 0 ? uvec4(0u) : fetch(sums, pixel);
	uint hit = fetch(hits, pixel).x;
	if (hit == 0u) {
		return sum;
	}
	float depth = depthAt(pixel);
	float blue = runAlong(routineFor(pixel, hit), aside(place(pixel)), vec4(depth)).x;
	vec3 own = vec3(registers[FIRST_OUTPUT].x, registers[FIRST_OUTPUT + 1].x, blue);
	vec4 over = hasTints != 0 ? vec4(unpackBytes(fetch(tints, pixel).x)) / 255.0 : vec4(0.0);
	vec3 color = vec3(bytes(vec4(own * (1.0 - over.a) + over.rgb, 0.0))) / 255.0;
	uvec4 b = bytes(vec4(toSRGB(lit(toLinear(color), 0.3 * over.a, normalAt(pixel), 1.0 - shadeAround(pixel, depth))), 0.0));
	return sum + uvec4(b.r | b.g << 16, b.b | 1u << 16, 0u, 0u);
}
