// For heights that are no land, and so have only their picture.
shader_type spatial;
render_mode world_vertex_coords, diffuse_lambert, specular_disabled;

#include "res://land/land.gdshaderinc"

uniform sampler2D colours : source_color, filter_linear_mipmap, repeat_disable;

varying vec2 point;

void vertex() {
	VERTEX = on_land(VERTEX);
	point = VERTEX.xz;
}

void fragment() {
	ALBEDO = texture(colours, map_uv(point, textureSize(colours, 0))).rgb;
	NORMAL = mat3(VIEW_MATRIX) * normal_at(point);
}
