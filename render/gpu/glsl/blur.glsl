// Turns the estimates of the shade into the shade.

bool isSameSurface(float depth, float other) { return abs(other - depth) <= 12.0 * pixelWidth; }

// shadeAround averages the estimates over the four rows of their pattern. The two at the ends count as one.
float shadeAround(ivec2 pixel, float depth) {
	vec2 sum = vec2(0.0);
	for (int y = -2; y <= 2; y++) {
		float other = depthAt(pixel + ivec2(0, y));
		if (isSameSurface(depth, other)) {
			sum += vec2(shadeAt(pixel + ivec2(0, y)), 1.0) * (abs(y) == 2 ? 0.5 : 1.0);
		}
	}
	float shade = 2.4 * sum.x / sum.y;
	return shade / (1.0 + shade * shade / 4.0);
}

uvec4 draw(ivec2 pixel) {
	float depth = depthAt(pixel);
	return isHit(depth) ? packNormal(normalAt(pixel), shadeAround(pixel, depth)) : uvec4(0u);
}
