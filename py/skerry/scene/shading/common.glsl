struct Surface {
	vec3 colour;
	float alpha;
	vec3 normal;
};

vec3 to_linear(vec3 c) {
	return c * (c * (c * 0.305306 + 0.682171) + 0.012523);
}

// Eases from 0 at start to 1 at end, which may be the lower of the two.
float ramp(float value, float start, float end) {
	return smoothstep(0.0, 1.0, (value - start) / (end - start));
}

vec3 clear_sky(vec3 direction) {
	float up = 1.0 - max(direction.y, 0.0);
	return mix(ZENITH, HORIZON, up * up * up * up);
}
