shader_type spatial;
render_mode diffuse_lambert, specular_disabled;

#include "res://plants/stand.gdshaderinc"
