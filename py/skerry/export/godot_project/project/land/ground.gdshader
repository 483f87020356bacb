shader_type spatial;
render_mode world_vertex_coords, diffuse_lambert, specular_disabled;

#include "res://colours.gdshaderinc"
#include "res://land/land.gdshaderinc"
#include "res://looks/ground.gdshaderinc"

uniform sampler2D colours : filter_linear_mipmap, repeat_disable;
uniform sampler2D sand_grass_forest_heath : filter_linear_mipmap, repeat_disable;
uniform sampler2D rock_snow_gravel_yard : filter_linear_mipmap, repeat_disable;
// The apron is the ground past the map's edge. Its mesh has its own heights.
instance uniform bool is_apron = false;

varying vec3 point;
varying vec3 mesh_normal;

void vertex() {
	VERTEX = is_apron ? VERTEX : on_land(VERTEX);
	point = VERTEX;
	mesh_normal = NORMAL;
}

void fragment() {
	vec2 uv = map_uv(point.xz, textureSize(colours, 0));
	Surface ground = ground_surface(
		on_map(point),
		is_apron ? normalize(mesh_normal) : normal_at(point.xz),
		on_map(CAMERA_POSITION_WORLD),
		texture(colours, uv).rgb,
		texture(sand_grass_forest_heath, uv),
		texture(rock_snow_gravel_yard, uv),
		TIME
	);
	ALBEDO = from_srgb(ground.colour);
	NORMAL = mat3(VIEW_MATRIX) * ground.normal;
}
