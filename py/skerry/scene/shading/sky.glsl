float cloud_corner(vec2 corner) {
	vec2 turned = fract(corner * vec2(0.3183, 0.3679) + 0.11) * 17.0;
	return fract(turned.x * turned.y * (turned.x + turned.y));
}

float cloud_noise(vec2 place) {
	vec2 corner = floor(place);
	vec2 share = smoothstep(0.0, 1.0, place - corner);
	float near = mix(cloud_corner(corner), cloud_corner(corner + vec2(1.0, 0.0)), share.x);
	float far = mix(cloud_corner(corner + vec2(0.0, 1.0)), cloud_corner(corner + 1.0), share.x);
	return mix(near, far, share.y);
}

vec3 sky_colour(vec3 direction, vec3 sun, float time) {
	float up = max(direction.y, 0.0);
	float sunward = max(dot(direction, sun), 0.0);
	float glow = 0.16 * pow(sunward, 10.0) + 0.5 * pow(sunward, 300.0);
	vec3 colour = mix(clear_sky(direction), SUNLIGHT, glow * ramp(up, 0.0, 0.15));
	colour = mix(colour, vec3(1.0), ramp(sunward, 0.9996, 0.9999));

	vec2 place = 2.2 * direction.xz / (up + 0.14) + vec2(0.008 * time, 3.0);
	float billows = 0.55 * cloud_noise(place) + 0.27 * cloud_noise(2.3 * place.yx + 5.0);
	float wisps = 0.11 * cloud_noise(5.1 * place) + 0.05 * cloud_noise(11.7 * place.yx);
	wisps += 0.025 * cloud_noise(27.0 * place);
	float thickness = billows + wisps - 0.74 + 0.36 * CLOUDS;
	vec3 cloud = mix(vec3(0.99), 0.9 * mix(HORIZON, vec3(1.0), 0.4), ramp(thickness, 0.06, 0.32));
	return mix(colour, cloud, 0.92 * ramp(thickness, 0.0, 0.14) * ramp(up, 0.01, 0.2));
}
