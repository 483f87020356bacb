@tool
class_name Land
extends StaticBody3D
## The ground and its collision, made from a picture of heights. Keep it at the origin.
## To level a site or raise a mound, add a Pad as its child.

signal reshaped

## A square picture whose red channel is metres above the sea, with north at the top.
@export var heights: Image:
	set(value):
		heights = value
		reshape_soon()
@export var width := 4000.0
## A flat grid with levels of detail, which the material lifts to the heights.
@export var chunk: Mesh
@export var material: Material

var side: int ## Heights across.
var cell: float ## Metres between heights.
var pads: Array[Node] = []

var _metres: PackedFloat32Array
var _texture: ImageTexture
var _parts: Array[Node] = []
var _is_stale := false


static func of(node: Node) -> Land:
	return node.get_tree().get_first_node_in_group("land")


func _ready() -> void:
	_reshape()


## The height of the very triangle that is drawn, and that bodies stand on.
func height_at(point: Vector3) -> float:
	var at := (Vector2(point.x, point.z) / cell + Vector2.ONE * (side - 1) / 2).clampf(0, side - 1)
	var corner := at.floor().minf(side - 2)
	var first := int(corner.y) * side + int(corner.x)
	var part := at - corner
	var beyond := part.x + part.y - 1
	return (
		_metres[first] * maxf(-beyond, 0)
		+ _metres[first + 1] * minf(part.x, 1 - part.y)
		+ _metres[first + side] * minf(part.y, 1 - part.x)
		+ _metres[first + side + 1] * maxf(beyond, 0)
	)


## The point, brought back if it is past the edge or has sunk through the ground.
func keep_on(point: Vector3) -> Vector3:
	var half := maxf(width / 2 - 1, 0)
	point = point.clamp(Vector3(-half, -INF, -half), Vector3(half, INF, half))
	var ground := height_at(point)
	return point if point.y > ground - 1 else Vector3(point.x, ground, point.z)


## Waits a moment, so that dragging a pad stays smooth.
func reshape_soon() -> void:
	if is_node_ready() and is_inside_tree() and not _is_stale:
		_is_stale = true
		get_tree().create_timer(0.3).timeout.connect(_reshape)


func _reshape() -> void:
	_is_stale = false
	if not heights or not is_inside_tree():
		return
	var image: Image = heights.duplicate()
	image.clear_mipmaps()
	image.convert(Image.FORMAT_RF)
	side = image.get_width()
	cell = width / (side - 1)
	pads = get_children().filter(func(child: Node) -> bool: return child is Pad)
	for pad: Pad in pads:
		pad.press_into(image, cell)
	_metres = image.get_data().to_float32_array()
	_texture = ImageTexture.create_from_image(image)
	RenderingServer.global_shader_parameter_set("land_heights", _texture)
	RenderingServer.global_shader_parameter_set("land_width", width)
	for part in _parts:
		part.free()
	_parts.clear()
	_add_chunks(_add_collision())
	reshaped.emit()


func _add_collision() -> HeightMapShape3D:
	var shape := HeightMapShape3D.new()
	shape.map_width = side
	shape.map_depth = side
	shape.map_data = _metres
	var collision := CollisionShape3D.new()
	collision.shape = shape
	collision.scale = Vector3(cell, 1, cell)
	_add(collision)
	return shape


func _add_chunks(shape: HeightMapShape3D) -> void:
	var cells := int(chunk.get_aabb().size.x)
	var low := shape.get_min_height()
	var bounds := AABB(Vector3(0, low, 0), Vector3(cells, shape.get_max_height() - low + 1, cells))
	for row in range(0, side - 1, cells):
		for column in range(0, side - 1, cells):
			var part := MeshInstance3D.new()
			part.mesh = chunk
			part.material_override = material
			part.position = Vector3(column * cell - width / 2, 0, row * cell - width / 2)
			part.scale = Vector3(cell, 1, cell)
			part.custom_aabb = bounds
			_add(part)


func _add(part: Node) -> void:
	_parts.append(part)
	add_child(part, false, INTERNAL_MODE_BACK)
