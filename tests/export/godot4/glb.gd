# Loads the imported glb, and drops a ray on its ground at one point.
extends SceneTree


func _initialize() -> void:
	var point: Array = JSON.parse_string(FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]))
	root.add_child(load("res://isle.glb").instantiate())
	for frame in 3:
		await physics_frame
	var ray := PhysicsRayQueryParameters3D.create(Vector3(point[0], 900, point[1]), Vector3(point[0], -900, point[1]))
	var hit := root.world_3d.direct_space_state.intersect_ray(ray)
	var material: BaseMaterial3D = hit.collider.get_parent().mesh.surface_get_material(0)
	print("ANSWER ", JSON.stringify({"summit": hit.position.y, "textured": material.albedo_texture != null}))
	quit()
