extends RefCounted
## The clips of a jump or a fall, timed to a body that the physics flies.

const Body = preload("body.gd")
const Mix = preload("mix.gd")
const Play = preload("play.gd")

## A player will not wait for a whole crouch: this last share of it plays in these seconds.
const WIND_UP_SHARE = 0.6
const WIND_UP_SECONDS = 0.16
## The share of a gait that a moving body keeps in the air, so that its legs stay apart.
const STRIDING = 0.45
## The share of a landing that a moving body shows, and the seconds for which it does.
const RUNNING_LANDING_SHARE = 0.35
const RUNNING_LANDING_SECONDS = 0.16
## It is falling, not jumping, once it comes down this many times as fast as a jump goes up.
const FALLING = 1.2
## In the air, the jump's flight is played up to this share and held.
const HELD = 0.85

var _body: Body
var _fall: Play
var _leap: Play
var _landing: Play
var _is_falling := false


func _init(body: Body) -> void:
	_body = body
	_fall = body.loop_of(["fall"])


## Starts the crouch, and returns the seconds until the feet should leave the ground.
func wind_up() -> float:
	_leap = _jump_clip()
	if not _leap:
		return 0.0
	_leap.time = (1.0 - WIND_UP_SHARE) * _leap.take_off
	_leap.rate = WIND_UP_SHARE * _leap.take_off / WIND_UP_SECONDS
	return WIND_UP_SECONDS


## `rising` is the speed upwards, as a share of that at which a jump starts.
func fly(rising: float) -> void:
	_landing = null
	_is_falling = rising < -FALLING
	if not _leap:
		_leap = _jump_clip()
	if _leap:
		_leap.rate = 0.0
		_leap.time = lerpf(_leap.take_off, _leap.landing, clampf((1.0 - rising) / 2.0, 0.0, HELD))


func land() -> void:
	# A winged body has no `fall`, and its `land` comes down from flight.
	var hard := _body.play_of("land") if _is_falling and _fall else null
	cancel()
	_landing = hard if hard else _jump_clip()
	if _landing:
		_landing.time = _landing.landing


func cancel() -> void:
	_leap = null
	_landing = null
	_is_falling = false


## Whether the feet have only just left or met the ground, when clips must change quickly.
func is_sudden() -> bool:
	if _landing:
		return _landing.time - _landing.landing < RUNNING_LANDING_SECONDS
	return _leap != null and not _is_falling


## `moving` is from 0, standing, to 1.
func over(goals: Dictionary, moving: float) -> Dictionary:
	if _is_falling and _fall:
		return {_fall: 1.0}
	if _leap:
		return Mix.over(goals, _leap, 1.0 - STRIDING * moving)
	if _landing and (_landing.is_over() or (moving > 0.0 and not is_sudden())):
		_landing = null
	if not _landing:
		return goals
	var left := smoothstep(0.0, WIND_UP_SECONDS, _landing.duration - _landing.time)
	return Mix.over(goals, _landing, left * lerpf(1.0, RUNNING_LANDING_SHARE, moving))


## Metres by which the jump's clip lifts the body in a flight of its own, which is to be undone.
func lift(mix: Mix) -> float:
	var metres := 0.0
	for play in mix.weights:
		if play.name == "jump" and play.landing > play.take_off:
			var at := clampf(play.time, play.take_off, play.landing)
			var arc := Body.EARTH_GRAVITY * (at - play.take_off) * (play.landing - at) / 2.0
			metres += mix.weights[play] * _body.size * arc
	return metres


func _jump_clip() -> Play:
	var play := _body.play_of("jump")
	return play if play and play.landing > play.take_off else null
