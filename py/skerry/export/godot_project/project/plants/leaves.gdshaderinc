#include "res://colours.gdshaderinc"

uniform sampler2D atlas : filter_linear_mipmap, repeat_disable;

// The atlas's sRGB colour. Its alpha is raised with distance, or mipmaps would thin the leaves.
vec4 leaf_at(vec2 uv) {
	vec4 leaf = texture(atlas, uv);
	float texels = max(length(dFdx(uv)), length(dFdy(uv))) * float(textureSize(atlas, 0).x);
	return vec4(leaf.rgb, leaf.a * (1.0 + 0.12 * log2(max(texels, 1.0))));
}

// How far the wind moves the tip of a plant, in its own heights.
vec3 sway(vec3 foot, float time) {
	float phase = time * 1.3 + foot.x * 0.11 + foot.z * 0.07;
	return vec3(sin(phase) + 0.4 * sin(2.7 * phase), 0.0, cos(0.8 * phase));
}
