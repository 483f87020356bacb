@tool
extends StaticBody3D
## Every tree, shrub or rock of one kind, as a MultiMesh for each level of detail.
## Each level holds the cells near the camera, and its shader hides what is out of its range.

const CELL := 48.0
const EVERYWHERE := 1000.0 ## A level that reaches further holds every cell, and casts no shadow.

## Eight numbers for each: x, y, z, size, turn, red, green and blue.
@export var rows: PackedFloat32Array
@export var meshes: Array[Mesh]
## How far from the camera each mesh gives way to the next.
@export var ranges: PackedFloat32Array
## The radius and height of what stops a body, at size 1. Only those near the camera do.
@export var trunk: Vector2

var _cells: Dictionary[Vector2i, PackedFloat32Array] = {} # as a MultiMesh's buffer has them
var _levels: Array[MultiMeshInstance3D] = []
var _trunks: Array[Shape3D] = []
var _here := Vector2i.MAX

@onready var _land := Land.of(self)


func _ready() -> void:
	for index in meshes.size():
		_levels.append(_add_level(index))
	_sort_into_cells()
	if _land:
		_land.reshaped.connect(_sort_into_cells)


func _physics_process(_delta: float) -> void:
	var view: Viewport = get_viewport()
	if Engine.is_editor_hint():
		view = Engine.get_singleton("EditorInterface").get_editor_viewport_3d()
	if not view.get_camera_3d() or _here == _cell_of(view.get_camera_3d().global_position):
		return
	_here = _cell_of(view.get_camera_3d().global_position)
	for index in _levels.size():
		if ranges[index] <= EVERYWHERE:
			_fill(_levels[index], _within(ranges[index]))
	if trunk:
		_place_trunks(_within(CELL))


func _add_level(index: int) -> MultiMeshInstance3D:
	var level := MultiMeshInstance3D.new()
	level.multimesh = MultiMesh.new()
	level.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	level.multimesh.use_colors = true
	level.multimesh.mesh = meshes[index]
	level.multimesh.custom_aabb = AABB(Vector3.ONE * -1e6, Vector3.ONE * 2e6)
	if ranges[index] > EVERYWHERE:
		level.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	var shown := Vector2(ranges[index - 1] if index else 0.0, ranges[index])
	level.set_instance_shader_parameter("shown", shown)
	add_child(level, false, INTERNAL_MODE_BACK)
	return level


func _sort_into_cells() -> void:
	_cells.clear()
	for first in range(0, rows.size(), 8):
		var at := Vector3(rows[first], rows[first + 1], rows[first + 2])
		if _land and _land.pads.any(func(pad: Pad) -> bool: return pad.hold_on(at) > 0):
			continue
		var size := rows[first + 3]
		var turn := Vector2.from_angle(rows[first + 4]) * size
		_cells.get_or_add(_cell_of(at), PackedFloat32Array()).append_array([
			turn.x, 0, turn.y, at.x, 0, size, 0, at.y, -turn.y, 0, turn.x, at.z,
			sqrt(rows[first + 5]), sqrt(rows[first + 6]), sqrt(rows[first + 7]), 1,
		])
	_here = Vector2i.MAX
	if ranges[-1] > EVERYWHERE:
		var all := PackedFloat32Array()
		for buffer: PackedFloat32Array in _cells.values():
			all.append_array(buffer)
		_fill(_levels[-1], all)


func _cell_of(point: Vector3) -> Vector2i:
	return Vector2i(floori(point.x / CELL), floori(point.z / CELL))


func _within(distance: float) -> PackedFloat32Array:
	var found := PackedFloat32Array()
	var reach := ceili(distance / CELL)
	for down in range(-reach, reach + 1):
		for across in range(-reach, reach + 1):
			found.append_array(_cells.get(_here + Vector2i(across, down), PackedFloat32Array()))
	return found


func _fill(level: MultiMeshInstance3D, buffer: PackedFloat32Array) -> void:
	level.multimesh.instance_count = buffer.size() >> 4
	if buffer:
		level.multimesh.buffer = buffer


func _place_trunks(buffer: PackedFloat32Array) -> void:
	PhysicsServer3D.body_clear_shapes(get_rid())
	_trunks.clear()
	for first in range(0, buffer.size(), 16):
		var shape := CylinderShape3D.new()
		shape.radius = trunk.x * buffer[first + 5]
		shape.height = trunk.y * buffer[first + 5] * 2 # half is underground, for slopes
		var foot := Vector3(buffer[first + 3], buffer[first + 7], buffer[first + 11])
		PhysicsServer3D.body_add_shape(get_rid(), shape.get_rid(), Transform3D(Basis(), foot))
		_trunks.append(shape)
