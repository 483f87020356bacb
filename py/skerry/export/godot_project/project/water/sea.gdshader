shader_type spatial;
render_mode world_vertex_coords, unshaded, cull_disabled, depth_draw_never;

#include "res://colours.gdshaderinc"
#include "res://land/land.gdshaderinc"
#include "res://looks/water.gdshaderinc"

global uniform vec3 to_sun;

varying vec3 point;

void vertex() {
	point = VERTEX;
	// Far off, depth is too coarse to tell the sea from its bed, so it is drawn a little nearer.
	VERTEX = mix(VERTEX, CAMERA_POSITION_WORLD, 0.004);
}

void fragment() {
	vec4 water = sea_colour(on_map(point), on_map(CAMERA_POSITION_WORLD), to_sun, TIME);
	bool is_on_map = max(abs(point.x), abs(point.z)) < 0.5 * land_width;
	ALBEDO = from_srgb(water.rgb);
	ALPHA = is_on_map && height_at(point.xz) > point.y ? 0.0 : water.a;
}
