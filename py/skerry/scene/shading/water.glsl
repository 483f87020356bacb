vec2 ripples(vec2 place, float size_m) {
	return tilt_of(texture(ground_normals, vec3(place / size_m, NOISE_LAYER)));
}

// Water of a colour and an opacity, under the sky and the sun that it mirrors.
vec4 mirroring(vec4 body, vec2 tilt, vec3 p, vec3 eye, vec3 sun) {
	vec3 view = normalize(p - eye);
	vec3 normal = normalize(vec3(tilt.x, 1.0, tilt.y));
	vec3 bounced = reflect(view, normal);
	// Waves hide their far sides, so even distant water mirrors sky from well above the horizon.
	vec3 sky = clear_sky(vec3(0.0, abs(bounced.y) + 0.13, 0.0));
	float mirror = 0.03 + 0.55 * pow(1.0 - min(abs(dot(view, normal)), 1.0), 5.0);
	float sunward = max(dot(bounced, sun), 0.0);
	// From afar, ripples too small to see spread the sun into a sheen.
	float far = ramp(distance(p, eye), 50.0, 900.0);
	float glint = (1.0 - far) * pow(sunward, 700.0) + (0.06 + 0.1 * far) * pow(sunward, 50.0);
	vec4 sum = mix(vec4(body.rgb * body.a, body.a), vec4(sky, 1.0), mirror);
	sum = mix(sum, vec4(SUNLIGHT, 1.0), 0.85 * glint);
	return vec4(sum.rgb / sum.a, sum.a);
}

// The ground's shader colours the bed by its depth, so the surface itself is nearly clear.
vec4 sea_colour(vec3 p, vec3 eye, vec3 sun, float time) {
	vec2 tilt = ripples(p.xz + vec2(0.25, 0.4) * time, 16.0) + ripples(p.zx - vec2(0.5, 0.7) * time, 64.0);
	tilt += 0.35 * ripples(p.xz + time, 512.0) + 0.15 * ripples(p.zx + p.xz * vec2(1.0, -1.0), 2048.0);
	float slant = 1.0 - abs(normalize(p - eye).y);
	float veil = 0.06 + 0.5 * pow(slant, 8.0) * ramp(distance(p, eye), 15.0, 250.0);
	return mirroring(vec4(SEA_COLOURS[3] * (1.0 + tilt.y), veil), 0.9 * tilt, p, eye, sun);
}

// uv is metres across and downstream. uv2 is the depth, and the rush from 0 (still) to 1 (white).
vec4 fresh_colour(vec3 p, vec3 eye, vec3 sun, vec2 uv, vec2 uv2, float time) {
	float rush = uv2.y;
	float flowing = ramp(rush, 0.0, 0.1);
	vec2 still = 0.5 * ripples(p.xz + 0.2 * time, 8.0) + 0.4 * ripples(p.zx - 0.3 * time, 32.0);
	vec2 tilt = still + flowing * ripples(vec2(uv.x, uv.y - 1.1 * time), 4.0);
	vec4 drifting = noises(vec2(2.0 * uv.x, uv.y - 1.6 * time), 8.0);
	vec4 falling = noises(vec2(5.0 * uv.x, 0.5 * uv.y - 3.5 * time), 16.0);

	float depth_m = max(uv2.x, 0.0);
	float murk = 1.0 - exp(-depth_m * (1.5 + 0.02 * distance(p, eye)));
	vec3 colour = mix(mix(FRESH, MAP_COLOURS[int(FOREST_LAYER)], 0.3), 0.85 * FRESH, ramp(depth_m, 0.0, 2.0));
	vec4 water = mirroring(vec4(colour, 0.94 * murk), tilt, p, eye, sun);

	float sheer = ramp(abs(normalize(cross(dFdx(p), dFdy(p))).y), 0.85, 0.55);
	float streaks = mix(drifting.x, falling.x + 0.5 * drifting.y, sheer);
	float foam = flowing * ramp(max(rush, 0.9 * sheer) + 1.2 * streaks, 0.4, 1.0);
	vec3 white = mix(HORIZON, vec3(0.98), ramp(streaks + 0.8 * sheer * falling.y, -0.3, 0.35));
	water = mix(water, vec4(white, 1.0), 0.92 * foam);
	return vec4(water.rgb, water.a * ramp(depth_m + 0.7 * foam * min(streaks, 0.0), 0.0, 0.1));
}
