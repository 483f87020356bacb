// A far tree is a few crossed cards, which must not shade each other.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled, shadows_disabled;

#include "res://plants/stand.gdshaderinc"
