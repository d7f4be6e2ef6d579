// Turns the estimates of the shade into the shade.

// isSameSurface holds for a row that is about as deep, or that lies on one slope with the row as far the other way.
bool isSameSurface(float rise, float opposite) { return abs(rise) <= 3.0 * pixelWidth || abs(rise + opposite) <= 3.0 * pixelWidth; }

// shadeAround averages the estimates over the four rows of their pattern. The two at the ends count as one.
float shadeAround(ivec2 pixel, float depth) {
	vec2 sum = vec2(0.0);
	for (int y = -2; y <= 2; y++) {
		if (isSameSurface(depthAt(pixel + ivec2(0, y)) - depth, depthAt(pixel - ivec2(0, y)) - depth)) {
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
