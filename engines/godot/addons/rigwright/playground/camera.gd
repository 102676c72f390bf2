extends Camera3D
## Follows a character at a distance that suits its extent. Dragging the mouse goes round it.

## In the character's heights.
const DISTANCE = 2.6
const AIM_HEIGHT = 0.6
## Radians for each pixel of a drag, and the steepest view.
const SENSITIVITY = 0.006
const STEEPEST = deg_to_rad(80.0)

@export var character: RigwrightCharacter


func _physics_process(_delta: float) -> void:
	if character.get_problem():
		return
	var figures: Dictionary = character.manifest.data
	var extent: float = maxf(figures.height, figures.capsule.height) * character.scale.y
	var aim := character.global_position + AIM_HEIGHT * extent * Vector3.UP
	global_position = aim + DISTANCE * extent * global_basis.z


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask:
		rotation.y -= SENSITIVITY * motion.relative.x
		rotation.x = clampf(rotation.x - SENSITIVITY * motion.relative.y, -STEEPEST, 0.0)
