extends RefCounted
## One clock for every gait, so that a change of gait keeps each foot in its place in the stride.

const Body = preload("body.gd")
const Ladder = preload("ladder.gd")
const Mix = preload("mix.gd")
const Play = preload("play.gd")

## For bodies whose manifest has no `gaits`.
const FORWARD_CLIPS = ["crawl", "walk", "slither", "swim", "row", "jog", "run", "sprint"]
## Times its own rate: the slowest that the bottom gait plays. Under that, its steps shorten.
const SLOWEST = 0.6
## A share of the speed, or of the slowest gait's, that is too small to step for.
const DRIFT = 0.02
## While a gait fades in, the clock hurries to keep the feet still, by no more than this factor.
const HURRY = 2.0
## How far a body turns in one stride of its slowest gait.
const TURN_ON_TWO_LEGS = deg_to_rad(480.0)
const TURN_OTHERWISE = deg_to_rad(140.0)

var ahead: Ladder
var crouched: Ladder
var can_strafe: bool
## Metres a second, each second. It reaches its top speed in the time of one slow stride.
var acceleration: float
## Radians a second.
var turn_rate: float
## Strides taken since it last stood still.
var clock := 0.0
## From 0, standing, to 1, in whole strides.
var share := 0.0

var _back: Ladder
var _left: Ladder
var _right: Ladder
var _rungs: Array[Ladder.Rung]


func _init(body: Body) -> void:
	var gaits: Array = body.manifest.get("gaits", [])
	var listed := gaits.map(func(gait: Dictionary) -> String: return gait.clip)
	ahead = Ladder.new(body, listed if listed else FORWARD_CLIPS)
	var first: Ladder.Rung = ahead.rungs[0] if ahead.rungs else null
	crouched = Ladder.new(body, ["crouch_walk"], first)
	_back = Ladder.new(body, ["walk_back", "jog_back", "row_back"], first)
	_left = Ladder.new(body, ["strafe_left"], first)
	_right = Ladder.new(body, ["strafe_right"], first)
	_rungs = ahead.rungs + crouched.rungs + _back.rungs + _left.rungs + _right.rungs
	can_strafe = ahead.top * _back.top * _left.top * _right.top > 0.0
	# A body with no gait cannot set off, but it must still come to rest after a push.
	acceleration = ahead.top / _beat() if first else Body.EARTH_GRAVITY
	turn_rate = (TURN_ON_TWO_LEGS if body.manifest.legs == 2 else TURN_OTHERWISE) / _beat()


## The fastest that a body that can strafe goes along a unit vector of its own space.
func top_speed(way: Vector3) -> float:
	return 1.0 / Vector2(way.x / _across(way).top, way.z / _along(way).top).length()


## The blend of gaits and of `resting` whose feet go at a velocity in the body's own space.
func goals(own: Vector3, resting: Play, forward: Ladder) -> Dictionary:
	var speed := own.length()
	var parts: Dictionary[Ladder, float] = {forward: speed}
	if can_strafe and forward == ahead:
		parts = {_along(own): Vector2(own.y, own.z).length(), _across(own): absf(own.x)}
	var cadences := {}
	var total := 0.0
	var effort := 0.0
	for ladder in parts:
		if ladder.rungs and parts[ladder] > DRIFT * maxf(speed, ladder.rungs[0].play.speed):
			var rung := ladder.pick(speed)
			cadences[rung.play] = parts[ladder] / rung.length
			total += cadences[rung.play]
			effort += parts[ladder] / ladder.rungs[0].play.speed
	share = minf(1.0, effort / SLOWEST)
	for play: Play in cadences:
		cadences[play] /= total
	return Mix.over(cadences, resting, 1.0 - share)


## Runs the clock as far as the gaits, as they are now blended, need to cover `metres`.
func advance(metres: float, mix: Mix) -> void:
	var weight := 0.0
	var reach := Vector3.ZERO
	# Gaits that oppose each other cancel, in the moment that one fades into the other.
	var least := 0.0
	for rung in _rungs:
		var own: float = mix.weights.get(rung.play, 0.0)
		weight += own
		reach += own * rung.length * rung.play.direction
		least += own * rung.length / HURRY
	if weight == 0.0:
		clock = 0.0
	elif share > 0.0:
		clock += metres / (maxf(least, reach.length()) * maxf(1.0, share / HURRY / weight))
	for rung in _rungs:
		rung.play.time = (clock + rung.offset) / rung.strides * rung.play.duration


## Seconds in a stride of the slowest gait that is not a crawl: the measure of how nimble it is.
func _beat() -> float:
	for rung in ahead.rungs:
		if rung.play.name != "crawl":
			return rung.length / rung.play.speed
	return 1.0


func _along(way: Vector3) -> Ladder:
	return _back if way.z < 0.0 else ahead


func _across(way: Vector3) -> Ladder:
	return _left if way.x > 0.0 else _right
