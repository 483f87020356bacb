// Lakes, rivers and waterfalls.
shader_type spatial;
render_mode world_vertex_coords, unshaded, cull_disabled, depth_draw_never;

#include "res://colours.gdshaderinc"
#include "res://looks/water.gdshaderinc"
#include "res://looks/lifted.gdshaderinc"

global uniform vec3 to_sun;

varying vec3 point;

void vertex() {
	point = VERTEX;
	VERTEX = lifted(point, CAMERA_POSITION_WORLD);
}

void fragment() {
	vec4 water = fresh_colour(on_map(point), on_map(CAMERA_POSITION_WORLD), to_sun, UV, UV2, TIME);
	ALBEDO = from_srgb(water.rgb);
	ALPHA = water.a;
}
