extends CharacterBody3D
## A first-person walker. Its keys are in Project Settings > Input Map.

const RADIANS_PER_PIXEL := 0.0025
const RADIANS_PER_SECOND := 2.5
const STRIDE := 0.2 ## How far on to a step the player is put, in metres.

@export var walk_speed := 4.5
@export var run_speed := 11.0
@export var jump_speed := 5.0
@export var swim_speed := 3.0
@export var step_height := 0.45

@onready var _camera: Camera3D = $Camera
@onready var _water_above: RayCast3D = $WaterAbove
@onready var _land := Land.of(self)


func _ready() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_look(event.screen_relative * RADIANS_PER_PIXEL)
	elif event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _process(delta: float) -> void:
	var stick := Input.get_vector("look_left", "look_right", "look_up", "look_down")
	_look(stick * RADIANS_PER_SECOND * delta)


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	var heading := global_basis * Vector3(stick.x, 0, stick.y)
	var speed := run_speed if Input.is_action_pressed("run") else walk_speed
	var rise := velocity.y + get_gravity().y * delta
	if _water_above.is_colliding():
		var depth := _water_above.get_collision_point().y - _water_above.global_position.y
		speed = swim_speed
		rise = minf(depth * 4, swim_speed)
	if Input.is_action_pressed("jump") and (is_on_floor() or _water_above.is_colliding()):
		rise = jump_speed
	velocity = heading * speed + Vector3.UP * rise
	move_and_slide()
	if is_on_wall() and is_on_floor() and heading:
		_step_up(heading.normalized() * STRIDE)
	if _land:
		global_position = _land.keep_on(global_position)


func _look(angles: Vector2) -> void:
	rotate_y(-angles.x)
	_camera.rotation.x = clampf(_camera.rotation.x - angles.y, -1.5, 1.5)


## Tries going up, forward and down again, and takes that way if it ends on a floor.
func _step_up(stride: Vector3) -> void:
	var up := Vector3.UP * step_height
	if test_move(global_transform, up) or test_move(global_transform.translated(up), stride):
		return
	var landing := KinematicCollision3D.new()
	if test_move(global_transform.translated(up + stride), -up, landing):
		if landing.get_angle() < floor_max_angle:
			global_position += up + stride + landing.get_travel()
