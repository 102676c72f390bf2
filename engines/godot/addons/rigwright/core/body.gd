extends RefCounted
## What a character wants, and how it steers its CharacterBody3D. Metres, seconds and radians.

const Play = preload("play.gd")

## Metres a second, each second: that under which the clips leap.
const EARTH_GRAVITY = 9.81
## Braking, as a multiple of acceleration.
const BRAKING = 1.5
## The most that a turn pulls sideways, in gravities.
const GRIP = 2.0
## The least share of its speed that a body keeps while it faces the wrong way.
const TIGHTEST = 0.2
## Seconds: how softly a turn ends, and how far the tilt lags.
const TURN_LAG = 0.07
const TILT_LAG = 0.12
const STEEPEST_PITCH = deg_to_rad(60.0)

var node: CharacterBody3D
var manifest: Dictionary
## Times the size that it was made at.
var size: float
var height: float
## The length of this step.
var delta := 0.0

var wanted := Vector3.ZERO
## A heading to keep, or NAN.
var facing := NAN
var crouches := false
var flies := false
var jump_height := 0.0
var agility := 1.0

## The velocity that it really made in the last step, over whatever it stands on.
var travel := Vector3.ZERO
## Radians a second to the left.
var turning := 0.0
## Nose up.
var pitch := 0.0
## Left side down.
var roll := 0.0

var _is_carried := false


static func level(vector: Vector3) -> Vector3:
	return Vector3(vector.x, 0.0, vector.z)


## To the left of +Z, or NAN for a vector that is upright or zero.
static func heading_of(way: Vector3) -> float:
	return NAN if level(way).is_zero_approx() else atan2(way.x, way.z)


func _init(character: CharacterBody3D, checked_manifest: Dictionary) -> void:
	node = character
	manifest = checked_manifest
	size = node.global_basis.get_scale().y
	height = size * manifest.height


## A new playing of a clip, or null if the package lacks it.
func play_of(name: String) -> Play:
	for clip: Dictionary in manifest.clips:
		if clip.name == name:
			return Play.new(clip, size)
	return null


## The first of these clips, to be played round and round even if it was not made to loop.
func loop_of(names: Array[String]) -> Play:
	for name in names:
		var play := play_of(name)
		if play:
			play.loops = true
			return play
	return null


func heading() -> float:
	return node.global_rotation.y


## Over the ground.
func speed() -> float:
	return level(travel).length()


## The angle of its travel above level.
func climb() -> float:
	return atan2(travel.y, speed())


## The roll that would balance its turn.
func bank() -> float:
	return atan(speed() * turning / EARTH_GRAVITY)


## Starts a step. A `carrier` is a clip whose own travel and turn take the place of what is wanted.
func begin(seconds: float, carrier: Play) -> void:
	delta = seconds
	turning = 0.0
	_is_carried = carrier != null
	if not carrier:
		return
	wanted = Vector3.ZERO
	facing = NAN
	var played := delta if carrier.loops else minf(delta, carrier.duration - carrier.time)
	turn_by(carrier.turn * played / maxf(carrier.duration, delta))
	var carried := carrier.speed * carrier.direction.rotated(Vector3.UP, heading())
	var is_falling_freely := node.motion_mode == CharacterBody3D.MOTION_MODE_GROUNDED
	node.velocity = Vector3(
		carried.x, node.velocity.y if is_falling_freely else carried.y, carried.z
	)


func turn_by(angle: float) -> void:
	node.rotate_y(angle)
	turning += angle / delta


## Returns the angle that it turned by.
func turn_towards(goal: float, turn_rate: float) -> float:
	var most := delta * minf(agility * turn_rate, agility * GRIP * EARTH_GRAVITY / speed())
	var angle := clampf(angle_difference(heading(), goal) * _easing(TURN_LAG), -most, most)
	turn_by(angle)
	return angle


func accelerate(goal: Vector3, acceleration: float) -> void:
	if _is_carried:
		return
	var is_braking := (goal - node.velocity).dot(node.velocity) < 0.0
	var most := delta * agility * acceleration * (BRAKING if is_braking else 1.0)
	node.velocity = node.velocity.move_toward(goal, most)


## Turns towards a velocity and goes the way that it faces, more slowly while the two differ.
func steer(goal: Vector3, acceleration: float, turn_rate: float) -> void:
	var ahead := Vector3.ZERO
	var way := heading_of(goal)
	if not is_nan(way):
		node.velocity = node.velocity.rotated(Vector3.UP, turn_towards(way, turn_rate))
		var pace := level(goal).length() * maxf(TIGHTEST, cos(way - heading()))
		ahead = pace * Vector3.MODEL_FRONT.rotated(Vector3.UP, heading())
	accelerate(ahead + goal.y * Vector3.UP, acceleration)


func move() -> void:
	var carried_along := node.get_platform_velocity()
	node.move_and_slide()
	travel = node.get_real_velocity() - carried_along
	# A floating body keeps the part of its velocity that a wall stopped.
	if node.motion_mode == CharacterBody3D.MOTION_MODE_FLOATING and node.is_on_wall():
		node.velocity = node.velocity.slide(node.get_wall_normal())


func tilt_towards(new_pitch: float, new_roll: float) -> void:
	pitch = lerpf(pitch, clampf(new_pitch, -STEEPEST_PITCH, STEEPEST_PITCH), _easing(TILT_LAG))
	roll = lerpf(roll, new_roll, _easing(TILT_LAG))


## The share of a gap that is closed in a step, by something that closes 63 % of it in `lag`.
func _easing(lag: float) -> float:
	return 1.0 - exp(-delta / lag)
