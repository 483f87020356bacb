#include "res://plants/leaves.gdshaderinc"

uniform float wind = 0.012;
// The distances from the camera between which this level of detail is shown. stand.gd sets them.
instance uniform vec2 shown = vec2(0.0, 1e9);

varying vec3 tint;

void vertex() {
	vec3 foot = MODEL_MATRIX[3].xyz;
	float away = distance(foot, MAIN_CAM_INV_VIEW_MATRIX[3].xyz);
	VERTEX += wind * VERTEX.y * VERTEX.y * sway(foot, TIME);
	VERTEX *= float(away >= shown.x && away < shown.y);
	tint = vertex_tint(COLOR.rgb);
}

void fragment() {
	vec4 leaf = leaf_at(UV);
	ALBEDO = from_srgb(leaf.rgb * tint);
	ALPHA = leaf.a;
	ALPHA_SCISSOR_THRESHOLD = 0.5;
}
