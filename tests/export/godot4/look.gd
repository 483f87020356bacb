# Draws the main scene from each view's eye towards its target, and counts the draw calls.
extends SceneTree


func _initialize() -> void:
	var question := OS.get_cmdline_user_args()[0]
	var asked: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(question))
	RenderingServer.render_loop_enabled = false # software GL takes seconds over a frame
	if not asked.is_smooth:
		root.msaa_3d = Viewport.MSAA_DISABLED
		root.anisotropic_filtering_level = Viewport.ANISOTROPY_DISABLED
	var world: Node = load("res://main.tscn").instantiate()
	root.add_child(world)
	await process_frame
	var camera: Camera3D = world.get_node("Player/Camera")
	world.get_node("Player").process_mode = Node.PROCESS_MODE_DISABLED
	var calls := {}
	for name: String in asked.views:
		var view: Array = asked.views[name]
		if view:
			camera.look_at_from_position(_vector(view[0]), _vector(view[1]))
		for frame in 3:
			await physics_frame
		RenderingServer.force_draw()
		calls[name] = RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME)
		root.get_texture().get_image().save_png(question.get_base_dir().path_join(name + ".png"))
	print("ANSWER ", JSON.stringify(calls))
	quit()


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])
