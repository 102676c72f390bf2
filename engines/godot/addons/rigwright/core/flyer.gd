extends RefCounted
## A winged body, from its take-off to its landing.

const Body = preload("body.gd")
const Mix = preload("mix.gd")
const Play = preload("play.gd")

## Seconds from still to cruising.
const GATHERING = 2.5
## Radians a second.
const TURN_RATE = deg_to_rad(150.0)
const STEEPEST_BANK = deg_to_rad(50.0)
## It glides when it sinks more steeply than the one, and dives than the other.
const GLIDING = deg_to_rad(4.0)
const DIVING = deg_to_rad(35.0)
## The share of those slopes, and of the stall speed, that keeps a glide or a dive going.
const HYSTERESIS = 0.8
## Times their own rate at which the wings beat in a hover, and how far the body rears.
const HOVERING_BEAT = 1.2
const HOVERING_PITCH = deg_to_rad(18.0)
## It comes down at the height that it has left in these seconds, but no slower than its own height
## in one.
const DESCENT_SECONDS = 0.6
## It starts its landing when it is no faster than this many of its heights a second.
const LANDING_SPEED = 4.0
## Seconds in which the capsule rises to the body in flight, or goes back to its feet.
const LIFTING_SECONDS = 0.5

var is_aloft: bool
var flap: Play
## Metres a second.
var cruise: float
## Metres by which the clips of flight carry the body up, and by which its capsule has followed.
var altitude: float
var lift := 0.0

var _body: Body
var _stall: float
var _fastest: float
var _glide: Play
var _dive: Play
var _wings: Play
var _take_off: Play
var _landing: Play


func _init(body: Body) -> void:
	_body = body
	var flight: Dictionary = body.manifest.flight
	cruise = body.size * flight.cruiseSpeed
	altitude = body.size * flight.altitude
	_stall = body.size * flight.stallSpeed
	_fastest = body.size * flight.diveSpeed
	is_aloft = body.manifest.legs == 0
	flap = body.loop_of(["flap"])
	_glide = body.loop_of(["glide"])
	_dive = body.loop_of(["dive"])
	_wings = flap


## From the ground, or straight into flight from a jump or a fall.
func start(is_grounded: bool) -> void:
	is_aloft = true
	_take_off = _body.play_of("take_off") if is_grounded else null
	_wings = flap


## Moves the body by one step, and returns the clips that it should show.
func step() -> Dictionary:
	var stays_up: bool = (_body.flies or _body.manifest.legs == 0) and not _landing
	var is_pushing_off := _take_off and _take_off.time < _take_off.take_off
	var is_free := stays_up and not is_pushing_off
	lift = move_toward(lift, altitude if is_free else 0.0, altitude * _body.delta / LIFTING_SECONDS)
	_travel(is_free)
	_change_phase(stays_up)
	_choose_wings()
	var leaving_or_arriving := _take_off if _take_off else _landing
	if leaving_or_arriving:
		_body.tilt_towards(0.0, 0.0)
		return {leaving_or_arriving: 1.0}
	_ride_the_air()
	return Mix.over({}, _wings, 1.0)


func _travel(is_free: bool) -> void:
	var node := _body.node
	node.motion_mode = node.MOTION_MODE_FLOATING if is_free else node.MOTION_MODE_GROUNDED
	var wanted := _body.wanted.limit_length(_fastest) if is_free else _descent()
	if is_free and not is_nan(_body.facing) and is_nan(Body.heading_of(wanted)):
		_body.turn_towards(_body.facing, TURN_RATE)
	_body.steer(wanted, cruise / GATHERING, TURN_RATE)
	_body.move()


func _descent() -> Vector3:
	var reach := DESCENT_SECONDS * _stall / 2.0
	var ground := KinematicCollision3D.new()
	var is_near := _body.node.test_move(_body.node.global_transform, reach * Vector3.DOWN, ground)
	var clearance := ground.get_travel().length() if is_near else reach
	return Vector3.DOWN * maxf(_body.height, clearance / DESCENT_SECONDS)


func _change_phase(stays_up: bool) -> void:
	if _take_off and _take_off.is_over():
		_take_off = null
		if flap:
			flap.time = 0.0
	if _landing:
		is_aloft = not _landing.is_over()
		_landing = _landing if is_aloft else null
	elif not stays_up and not _take_off and _can_land():
		_landing = _body.play_of("land")
		is_aloft = _landing != null


## A landing starts at the top of a beat.
func _can_land() -> bool:
	var is_at_top := not flap or flap.position() < flap.duration / 4.0
	var is_slow := _body.speed() <= LANDING_SPEED * _body.height
	return _body.node.is_on_floor() and lift == 0.0 and is_slow and is_at_top


func _choose_wings() -> void:
	var sinking := -_body.climb()
	var ease_of_gliding := 1.0 if _wings == flap else HYSTERESIS
	if _body.travel.length() < _stall * ease_of_gliding or sinking < GLIDING * ease_of_gliding:
		_wings = flap
	elif _dive and sinking > DIVING * (HYSTERESIS if _wings == _dive else 1.0):
		_wings = _dive
	else:
		_wings = _glide if _glide else flap


## A dive's clip has a slope of its own.
func _ride_the_air() -> void:
	var under_way := smoothstep(0.0, cruise / 2.0, _body.speed()) if _wings == flap else 1.0
	if flap:
		flap.rate = lerpf(HOVERING_BEAT, 1.0, under_way)
	var own_slope := asin(_wings.direction.y) if _wings else 0.0
	var pitch := lerpf(HOVERING_PITCH, _body.climb() - own_slope, under_way)
	_body.tilt_towards(pitch, clampf(_body.bank(), -STEEPEST_BANK, STEEPEST_BANK))
