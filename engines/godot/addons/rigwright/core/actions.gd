extends RefCounted
## One clip at a time that a game asks for by name, played over whatever the body is doing.

signal finished(clip: String)

const Mix = preload("mix.gd")
const Play = preload("play.gd")

## Seconds, and at most this share of a clip that plays once.
const FADE = 0.2
const FADE_SHARE = 0.15

var mix := Mix.new()
var current: Play

var _holds := false


func start(play: Play, holds: bool) -> void:
	current = play
	_holds = holds
	mix.weights[play] = 0.0


## Stops the clip of that name, or any for "".
func stop(clip: String) -> void:
	if current and clip in ["", current.name]:
		current = null


## The clip that is playing, if it has a travel or a turn of its own, which the body must make.
func carrier() -> Play:
	var travels := current and (current.speed > 0.0 or current.turn != 0.0)
	return current if travels and (current.loops or not current.is_over()) else null


func step(delta: float) -> void:
	mix.tick(delta)
	if current and current.is_over() and not (current.loops or _holds):
		var clip := current.name
		current = null
		finished.emit(clip)
	var seconds := FADE
	if current and not current.loops:
		seconds = clampf(FADE_SHARE * current.duration, delta, FADE)
	mix.fade(Mix.over({}, current, 1.0), delta / seconds)
