// A square of tufts that keeps the camera at its middle. Each finds its own place, so no script moves them.
shader_type spatial;
render_mode skip_vertex_transform, diffuse_lambert, specular_disabled;

#include "res://land/land.gdshaderinc"
#include "res://plants/leaves.gdshaderinc"

// Each channel is how thickly one kind of tuft grows, and `kind` picks this one's.
uniform sampler2D cover : filter_linear, repeat_disable;
uniform vec4 kind;
uniform int across; // the root of the MultiMesh's instance count
uniform float spacing;
uniform float height;

varying vec3 tint;

vec4 luck_of(ivec2 square) {
	uvec4 bits = uvec4(uint(square.x) * 1597334673u ^ uint(square.y) * 3812015801u);
	bits = (bits ^ bits >> 15u) * uvec4(2246822519u, 3266489917u, 668265263u, 374761393u);
	return vec4((bits ^ bits >> 13u) * 2654435761u >> 8u) / 16777216.0;
}

void vertex() {
	vec3 eye = CAMERA_POSITION_WORLD;
	ivec2 square = ivec2(floor(eye.xz / spacing)) + ivec2(INSTANCE_ID % across, INSTANCE_ID / across) - across / 2;
	vec4 luck = luck_of(square + int(dot(kind, vec4(0.0, 1e4, 2e4, 3e4))));
	vec2 point = (vec2(square) + luck.xy) * spacing;
	vec3 foot = on_land(vec3(point.x, 0.0, point.y));
	float thickness = dot(textureLod(cover, map_uv(point, textureSize(cover, 0)), 0.0), kind);
	float nearness = 1.0 - smoothstep(0.33, 0.48, distance(foot, eye) / (spacing * float(across)));
	float size = height * (0.7 + 0.6 * luck.z) * nearness * float(luck.w < thickness && foot.xz == point);
	float turn = 100.0 * luck.z;
	mat3 turned = mat3(vec3(cos(turn), 0.0, -sin(turn)), vec3(0.0, 1.0, 0.0), vec3(sin(turn), 0.0, cos(turn)));
	vec3 blown = turned * VERTEX + 0.07 * VERTEX.y * VERTEX.y * sway(foot, TIME);
	VERTEX = (VIEW_MATRIX * vec4(foot + size * blown, 1.0)).xyz;
	NORMAL = mat3(VIEW_MATRIX) * normal_at(point);
	tint = vertex_tint(COLOR.rgb) * (0.92 + 0.16 * luck.x);
}

void fragment() {
	vec4 leaf = leaf_at(UV);
	ALBEDO = from_srgb(leaf.rgb * tint);
	ALPHA = leaf.a;
	ALPHA_SCISSOR_THRESHOLD = 0.5;
}
