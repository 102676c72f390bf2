@tool
extends CollisionShape3D
## The manifest's collision capsule.

const Manifest = preload("manifest.gd")

## Seconds in which a standing capsule follows the head down or up.
const CROUCHING_SECONDS = 0.15

var center: Vector3

var _capsule := CapsuleShape3D.new()
var _is_lying: bool
var _full_height: float


func fit(figures: Dictionary) -> void:
	center = Manifest.vector(figures.center)
	_is_lying = figures.axis == "z"
	_full_height = figures.height
	_capsule.radius = figures.radius
	_capsule.height = figures.height
	shape = _capsule
	place(Transform3D.IDENTITY, 0.0)


## A lying capsule takes the model's `tilt`, and a standing one stays upright. `lift` raises it.
func place(tilt: Transform3D, lift: float) -> void:
	var lost := _full_height - _capsule.height
	var own := Transform3D(Basis.IDENTITY, center + (lift - lost / 2.0) * Vector3.UP)
	var placed := tilt * own.rotated_local(Vector3.RIGHT, PI / 2.0) if _is_lying else own
	if not transform.is_equal_approx(placed):
		transform = placed


## Shortens a standing capsule, from the top, towards `drop` less than its full height.
func duck(drop: float, delta: float) -> void:
	var goal := maxf(2.0 * _capsule.radius, _full_height - drop)
	if not _is_lying and not is_equal_approx(goal, _capsule.height):
		_capsule.height = move_toward(
			_capsule.height, goal, _full_height * delta / CROUCHING_SECONDS
		)


## Whether there is room overhead for its full height.
func can_stand(body: PhysicsBody3D) -> bool:
	var rise := (_full_height - _capsule.height) * body.global_basis.y
	return rise.is_zero_approx() or not body.test_move(body.global_transform, rise)
