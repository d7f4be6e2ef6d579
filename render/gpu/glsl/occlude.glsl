// Gives a normal to the pixels that have none, and estimates the shade of each from a few neighbours.

// position is what a pixel sees, in the camera's axes.
vec3 position(ivec2 pixel, float depth) { return vec3(place(pixel) * (1.0 + depth * spread), -depth); }

// tangent goes by the neighbour nearer in depth, which is the likelier to be on the same face.
vec3 tangent(ivec2 pixel, vec3 p, ivec2 way) {
	float ahead = depthAt(pixel + way), behind = depthAt(pixel - way);
	if (!isHit(ahead) && !isHit(behind)) {
		return vec3(abs(way), 0.0);
	}
	return abs(ahead + p.z) <= abs(behind + p.z) ? position(pixel + way, ahead) - p : p - position(pixel - way, behind);
}

uvec4 draw(ivec2 pixel) {
	float depth = depthAt(pixel);
	if (!isHit(depth)) {
		return uvec4(0u);
	}
	vec3 p = position(pixel, depth), normal = normalAt(pixel);
	if (normal == vec3(0.0)) {
		normal = direction(cross(tangent(pixel, p, ivec2(1, 0)), tangent(pixel, p, ivec2(0, -1)))).xyz;
	}
	float ignored = pixelWidth / 3.0, sum = 0.0;
	for (int i = 0; i < 32; i++) {
		ivec4 pair = taps[(pixel.y & 3) * 16 + i / 2];
		ivec2 tap = pixel + (i % 2 == 0 ? pair.xy : pair.zw);
		float other = depthAt(tap);
		if (isHit(other)) {
			vec3 d = position(tap, other) - p;
			float distanceSq = dot(d, d);
			sum += max(dot(d, normal) - ignored, 0.0) * inversesqrt(distanceSq) / (1.0 + distanceSq / (reach * reach));
		}
	}
	return packNormal(normal, min(sum / 32.0, 1.0));
}
