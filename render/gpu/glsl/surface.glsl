// What the shading passes keep for a pixel. Its depth is infinite if it has no hit. Its normal is
// right, up and towards the eye, in 16 bits each, and the last 16 bits are the shade that it is in.

float depthAt(ivec2 pixel) {
	bool isInPicture = all(lessThan(uvec2(pixel), uvec2(size.xy)));
	return isInPicture ? uintBitsToFloat(fetch(depths, pixel).x) : INFINITY;
}

// wallAt is a depth just inside a thin wall, or infinity. Only if mode is 1 are there any.
float wallAt(ivec2 pixel) { return mode == 1 ? uintBitsToFloat(fetch(walls, pixel).x) : INFINITY; }

bool isHit(float depth) { return depth < 3e38; }

uvec4 packNormal(vec3 normal, float shade) {
	uvec3 n = uvec3(ivec3(normal * 32767.0)) & 0xffffu;
	return uvec4(n.x | n.y << 16, n.z | uint(shade * 65535.0) << 16, 0u, 0u);
}

vec3 normalAt(ivec2 pixel) {
	ivec2 words = ivec2(fetch(normals, pixel).xy);
	return vec3(words.x << 16 >> 16, words.x >> 16, words.y << 16 >> 16) / 32767.0;
}

float shadeAt(ivec2 pixel) { return float(fetch(normals, pixel).y >> 16) / 65535.0; }

// upward is the z of a normal, in the model.
float upward(vec3 normal) { return normal.y * up.z - normal.z * forward.z; }

// tinted lays the colour of the settings over a pixel's earlier ones, if it is marked.
uvec4 tinted(ivec2 pixel, bool isMarked) {
	vec4 under = isFirst != 0 ? vec4(0.0) : vec4(unpackBytes(fetch(tints, pixel).x)) / 255.0;
	return uvec4(packBytes(bytes(mix(under, vec4(tint.rgb, 1.0), isMarked ? tint.a : 0.0))));
}
