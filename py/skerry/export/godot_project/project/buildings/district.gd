extends StaticBody3D
## Makes the upright boxes that stop a body at houses, hedges, wells and parapets.

## Seven numbers for each: x, z, half its length, half its depth, turn, bottom and top.
@export var walls: PackedFloat32Array


func _ready() -> void:
	for first in range(0, walls.size(), 7):
		var wall := walls.slice(first, first + 7)
		var box := BoxShape3D.new()
		box.size = Vector3(2 * wall[2], wall[6] - wall[5], 2 * wall[3])
		var middle := Vector3(wall[0], (wall[5] + wall[6]) / 2, wall[1])
		var holder := create_shape_owner(self)
		shape_owner_set_transform(holder, Transform3D(Basis(Vector3.UP, wall[4]), middle))
		shape_owner_add_shape(holder, box)
