@tool
extends DirectionalLight3D
## Tells the water where the sun is, and keeps the light the same in every renderer.

const GAMMA := 2.2

## Set this in place of the light's own Energy, which follows from it.
@export var energy := 1.0


func _process(_delta: float) -> void:
	RenderingServer.global_shader_parameter_set("to_sun", global_basis.z)
	light_energy = energy * _share()


## Compatibility adds a light that casts shadows in sRGB, so less of it is needed.
func _share() -> float:
	var environment := get_world_3d().environment
	var sun := light_color.srgb_to_linear().get_luminance() * energy * global_basis.z.y
	var is_in_srgb := RenderingServer.get_current_rendering_method() == "gl_compatibility"
	if not (is_in_srgb and shadow_enabled and environment and sun > 0):
		return 1
	var shade := environment.ambient_light_color.srgb_to_linear().get_luminance()
	shade *= environment.ambient_light_energy
	return pow(pow(shade + sun, 1 / GAMMA) - pow(shade, 1 / GAMMA), GAMMA) / sun
