// Turns the estimates of the shade into the shade.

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

uvec4 draw(ivec2 pixel) {
	float depth = depthAt(pixel);
	return isHit(depth) ? packNormal(normalAt(pixel), shadeAround(pixel, depth)) : uvec4(0u);
}
