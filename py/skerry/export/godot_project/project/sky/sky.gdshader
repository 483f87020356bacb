shader_type sky;

#include "res://colours.gdshaderinc"
#include "res://looks/sky.gdshaderinc"

void sky() {
	COLOR = from_srgb(sky_colour(EYEDIR, LIGHT0_DIRECTION, 0.0));
}
