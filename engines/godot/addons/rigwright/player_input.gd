class_name RigwrightPlayerInput
extends Node
## Steers its parent, a [RigwrightCharacter], by keyboard or gamepad, relative to the camera.
##
## It adds each of its actions that the project's Input Map lacks, so define one there to rebind it.

const _KEYS = {
	"rigwright_left": [KEY_A, KEY_LEFT],
	"rigwright_right": [KEY_D, KEY_RIGHT],
	"rigwright_forward": [KEY_W, KEY_UP],
	"rigwright_back": [KEY_S, KEY_DOWN],
	"rigwright_sprint": [KEY_SHIFT],
	"rigwright_walk": [KEY_Z],
	"rigwright_jump": [KEY_SPACE],
	"rigwright_crouch": [KEY_C],
	"rigwright_strafe": [KEY_Q],
	"rigwright_fly": [KEY_F],
}
const _STICK = {
	"rigwright_left": [JOY_AXIS_LEFT_X, -1.0],
	"rigwright_right": [JOY_AXIS_LEFT_X, 1.0],
	"rigwright_forward": [JOY_AXIS_LEFT_Y, -1.0],
	"rigwright_back": [JOY_AXIS_LEFT_Y, 1.0],
}
const _BUTTONS = {
	"rigwright_sprint": JOY_BUTTON_RIGHT_SHOULDER,
	"rigwright_jump": JOY_BUTTON_A,
	"rigwright_crouch": JOY_BUTTON_B,
	"rigwright_strafe": JOY_BUTTON_LEFT_SHOULDER,
	"rigwright_fly": JOY_BUTTON_Y,
}
## Up or down, in flight and in water, as a share of the speed ahead.
const _CLIMB = 0.5

@onready var _character := get_parent() as RigwrightCharacter


func _ready() -> void:
	if not _character:
		push_error("%s: its parent must be a RigwrightCharacter." % name)
		set_physics_process(false)
		return
	process_physics_priority = _character.process_physics_priority - 1
	for action: String in _KEYS:
		if not InputMap.has_action(action):
			_bind(action)


func _physics_process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	var view := Basis(Vector3.UP, camera.global_rotation.y if camera else 0.0)
	var stick := Input.get_vector(
		"rigwright_left", "rigwright_right", "rigwright_forward", "rigwright_back"
	)
	var way := view * Vector3(stick.x, 0.0, stick.y)
	var floats := _character.get_state() in [_character.State.FLIGHT, _character.State.WATER]
	if floats:
		way.y = _CLIMB * Input.get_axis("rigwright_crouch", "rigwright_jump")
	elif Input.is_action_just_pressed("rigwright_jump"):
		_character.jump()
	if Input.is_action_just_pressed("rigwright_fly"):
		_character.flying = not _character.flying
	_character.crouching = not floats and Input.is_action_pressed("rigwright_crouch")
	_character.wanted_velocity = way.limit_length() * _speed()
	_character.wanted_facing = (
		-view.z if Input.is_action_pressed("rigwright_strafe") else Vector3.ZERO
	)


## That of the middle gait, unless the player asks for the fastest or the slowest.
func _speed() -> float:
	var speeds := _character.get_gaits().values()
	if speeds.is_empty():
		return 0.0
	if Input.is_action_pressed("rigwright_sprint"):
		return speeds[-1]
	return speeds[0 if Input.is_action_pressed("rigwright_walk") else (speeds.size() - 1) >> 1]


func _bind(action: String) -> void:
	InputMap.add_action(action)
	for key: Key in _KEYS[action]:
		var press := InputEventKey.new()
		press.physical_keycode = key
		InputMap.action_add_event(action, press)
	if _STICK.has(action):
		var push := InputEventJoypadMotion.new()
		push.axis = _STICK[action][0]
		push.axis_value = _STICK[action][1]
		InputMap.action_add_event(action, push)
	if _BUTTONS.has(action):
		var button := InputEventJoypadButton.new()
		button.button_index = _BUTTONS[action]
		InputMap.action_add_event(action, button)
