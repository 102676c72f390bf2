extends RefCounted
## Turning on the spot, with the clips that step round.

const Body = preload("body.gd")
const Mix = preload("mix.gd")
const Play = preload("play.gd")

const CLIPS = ["turn_left", "turn_right", "turn_180"]
## A smaller turn is made without a step.
const LEAST_ANGLE = deg_to_rad(8.0)
## Times their own rate.
const RATE = 1.3
## How far a clip that does not loop is stretched, before a second turn is left to follow it.
const STRETCH = 1.35

var _body: Body
var _play: Play
## Of the clip's own angle. It is blended with standing to make less than that.
var _share := 0.0
var _ends := 0.0


func _init(body: Body) -> void:
	_body = body


func stop() -> void:
	_play = null


## Turns the body by one step towards the way that it should face.
func step(turn_rate: float) -> void:
	if not _play or _play.time >= _ends:
		_start(angle_difference(_body.heading(), _body.facing))
	if _play:
		var seconds := minf(_play.rate * _body.delta, _ends - _play.time)
		_body.turn_by(_share * _play.turn * seconds / _play.duration)
	else:
		_body.turn_towards(_body.facing, turn_rate)


func over(goals: Dictionary) -> Dictionary:
	return Mix.over(goals, _play, minf(1.0, _share))


func _start(angle: float) -> void:
	var before := _play
	_play = _nearest_clip(angle) if absf(angle) >= LEAST_ANGLE else null
	if not _play:
		return
	if before and before.loops and before.name == _play.name:
		_play = before
	_play.rate = RATE * _body.agility
	_share = minf(_needed(_play, angle) / _play.turn, 1.0 if _play.loops else STRETCH)
	_ends = _play.time + _play.duration


func _nearest_clip(angle: float) -> Play:
	var best: Play = null
	var least := INF
	for play: Play in CLIPS.map(_body.play_of):
		if play and play.turn != 0.0:
			var needed := _needed(play, angle)
			var cost := absf(needed) + 2.0 * absf(needed - play.turn)
			if cost < least:
				best = play
				least = cost
	return best


## The angle, when it is gone round the way that the clip turns.
func _needed(play: Play, angle: float) -> float:
	return angle if play.turn * angle > 0.0 else angle + TAU * signf(play.turn)
