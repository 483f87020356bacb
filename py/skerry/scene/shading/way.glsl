// uv is metres across and along. uv2 is the layer, and the half width, or 0 for a field or a square.
Surface way_surface(vec3 p, vec3 n, vec3 eye, vec2 uv, vec2 uv2) {
	float layer = floor(uv2.x + 0.5);
	vec2 place = uv / LAYER_M[int(layer)];
	if (layer == ROAD_LAYER) {
		place.x = 0.5 + uv.x / (2.0 * ROAD_SPAN * uv2.y);
	}
	vec4 texel = texture(ground_albedo, vec3(place, layer));
	vec2 tilt = tilt_of(texture(ground_normals, vec3(place, layer)));
	vec4 fine = noises(p.xz, 16.0);
	vec4 broad = noises(p.xz, 256.0);

	// The way that each coordinate grows along the ground.
	vec3 after_x = cross(dFdy(p), n);
	vec3 after_y = cross(n, dFdx(p));
	vec2 growth = vec2(dot(tilt, dFdx(uv)), dot(tilt, dFdy(uv)));
	float area = dot(dFdx(p), after_x);
	vec3 bump = (growth.x * after_x + growth.y * after_y) * area / (area * area + 1e-20);

	float alpha = 1.0;
	if (uv2.y > 0.0) {
		float inside_m = uv2.y - length(vec2(uv.x, max(1.3 * uv2.y - uv.y, 0.0)));
		float frayed_m = inside_m + uv2.y * (0.3 * fine.x + 0.25 * (texel.a - 0.5));
		float soft_m = (layer == ROAD_LAYER ? 0.16 : 0.03) + 0.5 * min(fwidth(uv.x), 0.3 * uv2.y);
		alpha = ramp(frayed_m, -soft_m, soft_m);
	}
	vec3 colour = texel.rgb * (1.0 + 0.13 * fine.y + 0.16 * broad.w);
	return Surface(colour, alpha, normalize(n + bump));
}
