// Roads, streets, squares and fields. They follow the land when a pad reshapes it.
shader_type spatial;
render_mode world_vertex_coords, diffuse_lambert, specular_disabled, depth_draw_never;

#include "res://colours.gdshaderinc"
#include "res://land/land.gdshaderinc"
#include "res://looks/way.gdshaderinc"
#include "res://looks/lifted.gdshaderinc"

varying vec3 point;

void vertex() {
	point = on_land(VERTEX);
	VERTEX = lifted(point, CAMERA_POSITION_WORLD);
}

void fragment() {
	vec3 eye = on_map(CAMERA_POSITION_WORLD);
	Surface way = way_surface(on_map(point), normal_at(point.xz), eye, UV, UV2);
	ALBEDO = from_srgb(way.colour);
	ALPHA = way.alpha;
	NORMAL = mat3(VIEW_MATRIX) * way.normal;
}
