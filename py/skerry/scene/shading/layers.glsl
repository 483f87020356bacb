// Four smooth noises about 0, with blobs an eighth of size_m across.
vec4 noises(vec2 place, float size_m) {
	return texture(ground_albedo, vec3(place / size_m, NOISE_LAYER)) - 0.5;
}

// The slopes that a layer's normal map gives, along its two axes.
vec2 tilt_of(vec4 texel) {
	return (texel.xy - 0.5) / max(texel.z - 0.5, 0.2);
}
