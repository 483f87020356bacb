# Takes the player along each trip's points, by its input actions alone, and says how it went.
# A trip may give a place to start from, and actions to hold down all the way.
extends SceneTree

const NEAR := 0.7
const STUCK_AFTER := 120 # frames in which it comes no nearer to the next point

var player: CharacterBody3D


func _initialize() -> void:
	var trips: Array = JSON.parse_string(FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]))
	root.add_child(load("res://main.tscn").instantiate())
	player = root.get_node("World/Player")
	await process_frame
	var reports := []
	for trip: Dictionary in trips:
		if trip.has("start"):
			player.position = _vector(trip.start)
			player.velocity = Vector3.ZERO
		for box: Array in trip.get("boxes", []):
			_add_box(_vector(box[0]), _vector(box[1]))
		for frame in 40:
			await physics_frame
		for action: String in trip.get("hold", []):
			Input.action_press(action)
		reports.append(await _follow(trip.points, trip.get("near", NEAR)))
		for action in InputMap.get_actions():
			Input.action_release(action)
	print("ANSWER ", JSON.stringify(reports))
	quit()


func _follow(points: Array, near: float) -> Dictionary:
	var report := {"start": _numbers(player.position), "reached": 0, "frames": 0, "fall": 0.0, "swam": 0, "top": -INF}
	var last_floor := player.position.y
	for point: Array in points:
		var nearest := INF
		var idle := 0
		while nearest > near and idle < STUCK_AFTER:
			var way := Vector3(point[0], player.position.y, point[1]) - player.position
			idle = 0 if way.length() < nearest - 0.005 else idle + 1
			nearest = minf(nearest, way.length())
			_steer(way.normalized() * player.basis)
			await physics_frame
			report.frames += 1
			report.top = maxf(report.top, player.position.y)
			report.swam += int(player.get_node("WaterAbove").is_colliding())
			if last_floor - player.position.y > report.fall:
				report.fall = last_floor - player.position.y
				report.fell_at = _numbers(player.position)
			if player.is_on_floor():
				last_floor = player.position.y
		if nearest > near:
			report.against = _touched()
			break
		report.reached += 1
	report.end = _numbers(player.position)
	return report


# The names of the bodies in its way, but for the land.
func _touched() -> Array:
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = CylinderShape3D.new()
	query.shape.radius = 0.4
	query.transform = player.get_node("Shape").global_transform
	query.exclude = [player.get_rid(), root.get_node("World/Land").get_rid()]
	return root.world_3d.direct_space_state.intersect_shape(query).map(func(hit): return hit.collider.name)


func _steer(way: Vector3) -> void:
	var pushes := {"move_right": way.x, "move_left": -way.x, "move_back": way.z, "move_forward": -way.z}
	pushes.merge({"look_right": way.x, "look_left": -way.x})
	for action: String in pushes:
		Input.action_press(action, maxf(pushes[action], 0))


func _add_box(middle: Vector3, size: Vector3) -> void:
	var box := StaticBody3D.new()
	var collision := CollisionShape3D.new()
	collision.shape = BoxShape3D.new()
	collision.shape.size = size
	box.position = middle
	box.add_child(collision)
	root.add_child(box)


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func _numbers(vector: Vector3) -> Array:
	return [vector.x, vector.y, vector.z]
