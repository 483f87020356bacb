extends MeshInstance3D
## Gives the water's surface collision on the Water layer, by which the player knows to swim.


func _ready() -> void:
	var collision := CollisionShape3D.new()
	collision.shape = mesh.create_trimesh_shape()
	collision.shape.backface_collision = true
	var body := StaticBody3D.new()
	body.collision_layer = 2
	body.add_child(collision)
	add_child(body)
