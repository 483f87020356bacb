// The Compatibility renderer takes colours in sRGB, and the others take them linear.
vec3 from_srgb(vec3 colour) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return colour;
#else
	return mix(colour / 12.92, pow((colour + 0.055) / 1.055, vec3(2.4)), step(0.04045, colour));
#endif
}

// A mesh's vertex colours are stored as half their roots. This makes a factor for an sRGB colour.
vec3 vertex_tint(vec3 stored) {
	return pow(2.0 * stored, vec3(2.0 / 2.2));
}
