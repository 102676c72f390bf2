extends RefCounted
## A body that lives in water: a fish, a whale or a jellyfish.

const Body = preload("body.gd")
const Mix = preload("mix.gd")
const Play = preload("play.gd")
const Stride = preload("stride.gd")
const Turns = preload("turns.gd")

## The most of a turning clip that is blended in, to bend the body into a turn.
const BEND = 0.8

var idle: Play
## Metres by which the clips carry the body up.
var altitude: float

var _body: Body
var _stride: Stride
var _turns: Turns
var _left: Play
var _right: Play


static func suits(manifest: Dictionary) -> bool:
	return manifest.has("swim") or manifest.get("radial", {}).get("kind", "") == "medusa"


func _init(body: Body, stride: Stride) -> void:
	_body = body
	_stride = stride
	_turns = Turns.new(body)
	_left = body.play_of("turn_left")
	_right = body.play_of("turn_right")
	idle = body.loop_of(["idle"])
	altitude = body.size * body.manifest.get("swim", {}).get("altitude", 0.0)
	body.node.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING


## Moves the body by one step, and returns the clips that it should show.
func step() -> Dictionary:
	var gaits := _stride.ahead
	if not is_nan(_body.facing) and _stride.share == 0.0:
		_turns.step(_stride.turn_rate)
	else:
		_turns.stop()
	_body.steer(_body.wanted.limit_length(gaits.top), _stride.acceleration, _stride.turn_rate)
	_body.move()
	var goals := _stride.goals(_body.travel.length() * Vector3.MODEL_FRONT, idle, gaits)
	# A jellyfish's clip goes upwards.
	var own_slope := asin(gaits.rungs[0].play.direction.y) if gaits.rungs else 0.0
	_body.tilt_towards(_stride.share * (_body.climb() - own_slope), 0.0)
	return _turns.over(_bent(goals))


func _bent(goals: Dictionary) -> Dictionary:
	for bend: Play in [_left, _right]:
		if bend:
			bend.rate = 0.0
			bend.time = _stride.clock * bend.duration
	var turning := clampf(_body.turning / _stride.turn_rate, -1.0, 1.0)
	return Mix.over(goals, _left if turning > 0.0 else _right, BEND * _stride.share * absf(turning))
