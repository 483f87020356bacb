// The land's shape, for any shader. land.gd sets these two.
global uniform sampler2D land_heights : filter_linear, repeat_disable;
global uniform float land_width;

// Where a point lies on a map that has a texel on each of the land's corners.
vec2 map_uv(vec2 point, ivec2 size) {
	return ((point / land_width + 0.5) * vec2(size - 1) + 0.5) / vec2(size);
}

// The height of the very triangle that bodies stand on.
float height_at(vec2 point) {
	float last = float(textureSize(land_heights, 0).x - 1);
	vec2 at = clamp(point / land_width + 0.5, 0.0, 1.0) * last;
	ivec2 corner = ivec2(min(at, last - 1.0));
	vec2 part = at - vec2(corner);
	float beyond = part.x + part.y - 1.0;
	return texelFetch(land_heights, corner + (beyond > 0.0 ? 1 : 0), 0).r * abs(beyond)
		+ texelFetch(land_heights, corner + ivec2(1, 0), 0).r * min(part.x, 1.0 - part.y)
		+ texelFetch(land_heights, corner + ivec2(0, 1), 0).r * min(part.y, 1.0 - part.x);
}

vec3 normal_at(vec2 point) {
	ivec2 size = textureSize(land_heights, 0);
	vec2 uv = map_uv(point, size);
	vec2 texel = vec2(1.0 / float(size.x), 0.0);
	return normalize(vec3(
		textureLod(land_heights, uv - texel.xy, 0.0).r - textureLod(land_heights, uv + texel.xy, 0.0).r,
		2.0 * land_width / float(size.x - 1),
		textureLod(land_heights, uv - texel.yx, 0.0).r - textureLod(land_heights, uv + texel.yx, 0.0).r
	));
}

// Lays a chunk's vertex on the land. One that is past the edge is drawn back to it.
vec3 on_land(vec3 vertex) {
	vec2 point = clamp(vertex.xz, -0.5 * land_width, 0.5 * land_width);
	return vec3(point.x, height_at(point), point.y);
}
