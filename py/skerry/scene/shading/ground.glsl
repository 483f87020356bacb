// The map's colour for water of this depth.
vec3 sea_bed(float depth_m) {
	float root = sqrt(depth_m);
	vec3 colour = SEA_COLOURS[0];
	for (int i = 1; i < 6; i++) {
		float share = (root - SEA_ROOTS[i - 1]) / (SEA_ROOTS[i] - SEA_ROOTS[i - 1]);
		colour = mix(colour, SEA_COLOURS[i], clamp(share, 0.0, 1.0));
	}
	return colour;
}

// Bends the plane gently, so that a material's repeats never line up.
vec2 bent(vec2 place) {
	vec2 turns = place * (6.2831853 / PERIOD_M);
	return place + 0.9 * sin(67.0 * turns.yx + 2.0 * sin(41.0 * turns));
}

// A layer's colour and height, and its tilt. The steps are those of place from pixel to pixel.
vec4 layer_at(float layer, vec2 place, vec4 steps, out vec2 tilt) {
	float scale = 1.0 / LAYER_M[int(layer)];
	vec3 at = vec3(place * scale, layer);
	tilt = tilt_of(textureGrad(ground_normals, at, steps.xy * scale, steps.zw * scale));
	return textureGrad(ground_albedo, at, steps.xy * scale, steps.zw * scale);
}

// A cliff seen from one side, with its beds and joints again at a larger scale.
vec4 cliff_at(vec2 place, vec4 steps, out vec2 tilt) {
	vec2 large_tilt;
	vec4 small = layer_at(CLIFF_LAYER, place, steps, tilt);
	vec4 large = layer_at(CLIFF_LAYER, place / 8.0 + 5.0, steps / 8.0, large_tilt);
	tilt = 0.7 * tilt + 0.6 * large_tilt;
	return vec4(small.rgb * mix(vec3(1.0), large.rgb / MAP_COLOURS[int(ROCK_LAYER)], 0.45), large.a);
}

// The two heaviest layers, and the second one's share. The third's weight is taken from both, so
// that nothing jumps where the second and third change places.
vec3 heaviest(vec4 first, vec4 second) {
	vec3 top = vec3(0.0);
	vec2 layers = vec2(0.0);
	for (int i = 0; i < 8; i++) {
		vec4 four = i < 4 ? first : second;
		float weight = four[i % 4];
		if (weight > top.x) {
			top = vec3(weight, top.xy);
			layers = vec2(float(i), layers.x);
		} else if (weight > top.y) {
			top = vec3(top.x, weight, top.y);
			layers.y = float(i);
		} else {
			top.z = max(top.z, weight);
		}
	}
	return vec3(layers, (top.y - top.z) / (top.x + top.y - 2.0 * top.z + 0.0001));
}

// Wet sand, surf, and the bed as it is seen through the sea.
Surface shore(Surface dry, vec3 p, vec3 n, vec3 eye, vec4 broad, vec4 fine, float time) {
	float offshore_m = -p.y / (length(n.xz) + 0.035);
	float swell = sin(0.9 * time + 9.0 * broad.z);
	float edge_m = offshore_m + 0.9 * swell + 2.0 * fine.z + 0.6;
	float depth_m = max(-p.y, 0.0);
	vec3 colour = dry.colour * (1.0 - 0.2 * ramp(p.y + 0.25 * fine.y, 0.45, 0.2));

	float weed = ramp(broad.y + 0.5 * fine.y, 0.0, 0.4) * ramp(depth_m, 0.3, 1.2) * ramp(depth_m, 9.0, 1.0);
	float slant = 1.0 - abs(normalize(p - eye).y);  // a low glance passes through more water
	vec3 water = sea_bed(depth_m * (1.0 + 2.5 * pow(slant, 5.0))) * (1.0 - vec3(0.16, 0.13, 0.16) * weed);
	float murk = 1.0 - exp(-1.1 * depth_m);
	colour = mix(colour * mix(vec3(1.0), 1.12 * water / SEA_COLOURS[0], ramp(depth_m, 0.0, 0.2)), water, murk);

	float breakers = fract(0.11 * offshore_m + 0.143 * time + 1.4 * broad.z + 0.25 * fine.z);
	float froth = 0.8 * ramp(edge_m, 2.2, 0.0) + 0.7 * ramp(breakers, 0.45, 0.0) * ramp(offshore_m, 16.0, 2.0);
	float lace = 1.0 - 5.0 * abs(noises(p.xz + 0.3 * swell, 4.0).w);
	float foam = ramp(froth + 0.5 * lace + fine.w, 0.65, 1.15) * ramp(edge_m, -0.1, 0.1) * ramp(p.y, 0.3, 0.1);
	foam *= ramp(froth, 0.0, 0.2);
	vec3 normal = mix(dry.normal, vec3(0.0, 1.0, 0.0), max(ramp(depth_m, -0.2, 3.0), 0.7 * foam));
	return Surface(mix(colour, vec3(0.97), 0.85 * foam), 1.0, normalize(normal));
}

// n is the ground's smooth normal. The next three are its cover: a colour and eight weights.
Surface ground_surface(vec3 p, vec3 n, vec3 eye, vec3 colour, vec4 first, vec4 second, float time) {
	float away_m = distance(p, eye);
	vec4 broad = noises(p.xz, 256.0);
	vec4 fine = noises(p.xz + 0.4 * p.y, 16.0);
	vec3 right = dFdx(p);
	vec3 down = dFdy(p);

	// What the map's colour has beyond its biomes, such as damp and mottling, tints the materials.
	vec3 plain = vec3(0.001);
	for (int i = 0; i < 4; i++) {
		plain += first[i] * MAP_COLOURS[i] + second[i] * MAP_COLOURS[i + 4];
	}
	vec3 tint = colour / plain;

	vec3 top = heaviest(first, second);
	vec2 place = bent(p.xz);
	vec2 tilt;
	vec2 other_tilt;
	vec4 texel = layer_at(top.x, place, vec4(right.xz, down.xz), tilt);
	vec4 other = layer_at(top.y, place, vec4(right.xz, down.xz), other_tilt);
	float lead = 0.7 * (other.a - texel.a) + 0.6 * (fine.x + 0.5 * broad.x) * sign(top.y - top.x);
	// Plants run into each other, and from afar so does everything.
	float living = first.y + first.z + first.w;
	float soft = min(0.1 + 0.0004 * away_m + living * living * (0.27 + 0.003 * away_m), 0.5);
	float share = ramp(top.z + lead * min(3.0 * top.z, 1.0), 0.5 - soft, 0.5 + soft);
	vec3 near = mix(texel.rgb, other.rgb, share);
	tilt = mix(tilt, other_tilt, share);

	near *= tint * (1.0 + (0.05 + 0.15 * living) * fine.y + living * vec3(0.3, 0.16, 0.1) * (fine.z * 0.6 + broad.w));
	vec3 bump = vec3(tilt.x, 0.0, tilt.y) + (0.15 + 0.2 * living) * vec3(fine.z, 0.0, fine.w);
	vec3 albedo = mix(near, colour * (1.0 + 0.12 * fine.y), 0.9 * away_m * away_m / (away_m * away_m + 25000.0));

	// Steep ground is rock, drawn from the two sides that it faces.
	// In a gorge the smooth normal points up between two walls, so the triangle's own counts too.
	vec3 facet = abs(normalize(cross(right, down)));
	vec3 facing = mix(abs(n), facet, ramp(n.y - facet.y, 0.1, 0.3));
	float upright = facing.y + 0.12 * fine.x + 0.1 * (texel.a - 0.5) - 0.17 * second.x + 0.04 * second.y;
	float cliff = ramp(upright, 0.66, 0.6);
	if (cliff > 0.0) {
		float level = 0.7 * (place.x - p.x + place.y - p.z) - p.y;
		vec4 east = cliff_at(vec2(p.z, level), vec4(right.zy, down.zy), tilt);
		vec4 south = cliff_at(vec2(p.x, level), vec4(right.xy, down.xy), other_tilt);
		float side = ramp(facing.z - facing.x + 0.3 * (south.a - east.a), -0.12, 0.12);
		vec3 face = mix(east.rgb, south.rgb, side) * (1.04 + 0.2 * broad.w);
		albedo = mix(albedo, face, cliff * (1.0 - 0.6 * ramp(away_m, 800.0, 3000.0)));
		bump = mix(bump, mix(vec3(0.0, -tilt.y, tilt.x), vec3(other_tilt.x, -other_tilt.y, 0.0), side), cliff);
	}

	Surface dry = Surface(albedo, 1.0, normalize(n + bump - n * dot(n, bump)));
	return shore(dry, p, n, eye, broad, fine, time);
}
