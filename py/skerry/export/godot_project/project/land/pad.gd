@tool
class_name Pad
extends Marker3D
## As a child of the Land, it brings a circle of ground to its own height, and clears the trees.

@export_range(0, 200, 0.5, "or_greater", "suffix:m") var radius := 15.0:
	set(value):
		radius = value
		_tell_land()
## The width of the slope round it.
@export_range(0.5, 200, 0.5, "or_greater", "suffix:m") var bank := 15.0:
	set(value):
		bank = value
		_tell_land()


func _init() -> void:
	set_notify_local_transform(true)


func _notification(what: int) -> void:
	if what in [NOTIFICATION_LOCAL_TRANSFORM_CHANGED, NOTIFICATION_PARENTED, NOTIFICATION_EXIT_TREE]:
		_tell_land()


## 1 inside the radius, falling to 0 across the bank.
func hold_on(point: Vector3) -> float:
	var distance := Vector2(point.x - position.x, point.z - position.z).length()
	return 1 - smoothstep(radius, radius + bank, distance)


func press_into(heights: Image, cell: float) -> void:
	var middle := (heights.get_width() - 1) / 2.0
	var centre := Vector2(position.x, position.z) / cell + Vector2(middle, middle)
	var reach := Rect2i(centre, Vector2i.ONE).grow(ceili((radius + bank) / cell))
	reach = reach.intersection(Rect2i(Vector2i.ZERO, heights.get_size()))
	for row in range(reach.position.y, reach.end.y):
		for column in range(reach.position.x, reach.end.x):
			var hold := hold_on(Vector3(column - middle, 0, row - middle) * cell)
			var height := lerpf(heights.get_pixel(column, row).r, position.y, hold)
			heights.set_pixel(column, row, Color(height, 0, 0))


func _tell_land() -> void:
	if get_parent() is Land:
		get_parent().reshape_soon()
