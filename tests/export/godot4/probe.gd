# Lists the markers, and drops a ray on the land at each point, before and after adding any pad.
extends SceneTree


func _initialize() -> void:
	var asked: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]))
	root.add_child(load("res://main.tscn").instantiate())
	for frame in 60:
		await physics_frame
	var player: Node3D = root.get_node("World/Player")
	var answer := {"player": [player.position.x, player.position.y, player.position.z]}
	answer.hits = asked.points.map(_drop_ray)
	answer.heights = asked.points.map(_height_at)
	answer.markers = root.find_children("*", "Marker3D", true, false).map(_described)
	if asked.has("pad"):
		var pad: Node3D = load("res://land/pad.gd").new()
		pad.position = Vector3(asked.pad[0], asked.pad[1], asked.pad[2])
		root.get_node("World/Land").add_child(pad)
		for frame in 30:
			await physics_frame
		answer.hits_with_pad = asked.points.map(_drop_ray)
	print("ANSWER ", JSON.stringify(answer))
	quit()


func _drop_ray(point: Array) -> Variant:
	var ray := PhysicsRayQueryParameters3D.create(Vector3(point[0], 4000, point[1]), Vector3(point[0], -1000, point[1]), 1)
	var others := root.find_children("*", "PhysicsBody3D", true, false).filter(func(body): return body.name != "Land")
	ray.exclude = others.map(func(body): return body.get_rid())
	var hit := root.world_3d.direct_space_state.intersect_ray(ray)
	return hit.position.y if hit else null


func _height_at(point: Array) -> float:
	return root.get_node("World/Land").height_at(Vector3(point[0], 0, point[1]))


func _described(marker: Node3D) -> Dictionary:
	var properties := {}
	for key in marker.get_meta_list():
		properties[key] = marker.get_meta(key)
	var at := marker.global_position
	return {"node": marker.name, "groups": marker.get_groups(), "properties": properties, "at": [at.x, at.y, at.z]}
