shader_type spatial;
render_mode diffuse_lambert, specular_disabled;

#include "res://colours.gdshaderinc"

uniform sampler2D sheet : filter_linear_mipmap_anisotropic, repeat_enable;

void fragment() {
	ALBEDO = from_srgb(texture(sheet, UV).rgb * vertex_tint(COLOR.rgb));
}
