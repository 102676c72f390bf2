extends RefCounted
## The gaits that go one way, from the slowest.

const Body = preload("body.gd")
const Play = preload("play.gd")

## Gaits change this share above and below the geometric mean of their speeds.
const HYSTERESIS = 0.08
## Times its own rate: the fastest that the top gait plays.
const FASTEST = 1.25
## A contact within this share of a clip's end touches it.
const SEAM = 0.001

var rungs: Array[Rung] = []
## Metres a second; 0 with no gaits.
var top := 0.0

var _at := 0


class Rung:
	var play: Play
	## Strides in the clip: a capture may hold several.
	var strides := 1
	## Metres in one.
	var length: float
	## Strides to add to the clock, to put its feet in step with those of the other gaits.
	var offset := 0.0

	## With no neighbour, the clock reads 0 with the first foot under the body, as when standing.
	func _init(gait: Play, neighbour: Rung) -> void:
		play = gait
		play.rate = 0.0
		var counts := play.contacts.map(func(spans: Array) -> int: return _middles(spans).size())
		strides = maxi(1, counts.min()) if counts else 1
		length = play.speed * play.duration / strides
		var gaps := Vector2.ZERO
		for foot in play.contacts.size() if neighbour else 1:
			var gap := beat(foot) - (neighbour.beat(foot) if neighbour else 0.0)
			if not is_nan(gap):
				gaps += Vector2.from_angle(TAU * gap)
		offset = gaps.angle() / TAU

	## When a foot is in mid-stance, by the clock, or NAN.
	func beat(foot: int) -> float:
		var middles := _middles(play.contacts[foot] if foot < play.contacts.size() else [])
		return middles[0] * strides - offset if middles else NAN

	## The middle of each of a foot's contacts. One across the loop's seam is given as two.
	func _middles(spans: Array) -> Array:
		var middles := spans.map(func(span: Array) -> float: return (span[0] + span[1]) / 2.0)
		if spans.size() > 1 and spans[0][0] < SEAM and spans[-1][1] > 1.0 - SEAM:
			return [(spans[-1][0] - 1.0 + spans[0][1]) / 2.0] + middles.slice(1, -1)
		return middles


func _init(body: Body, names: Array, in_step_with: Rung = null) -> void:
	var gaits := names.map(body.play_of).filter(
		func(play: Play) -> bool: return play and play.loops and play.speed * play.duration > 0.0
	)
	gaits.sort_custom(func(a: Play, b: Play) -> bool: return a.speed < b.speed)
	for gait: Play in gaits:
		rungs.append(Rung.new(gait, rungs[-1] if rungs else in_step_with))
		top = FASTEST * gait.speed


func pick(speed: float) -> Rung:
	while _at + 1 < rungs.size() and speed > _change_above(_at) * (1.0 + HYSTERESIS):
		_at += 1
	while _at > 0 and speed < _change_above(_at - 1) * (1.0 - HYSTERESIS):
		_at -= 1
	return rungs[_at]


## Metres a second by the name of each gait.
func speeds() -> Dictionary[String, float]:
	var by_name: Dictionary[String, float] = {}
	for rung in rungs:
		by_name[rung.play.name] = rung.play.speed
	return by_name


func _change_above(at: int) -> float:
	return sqrt(rungs[at].play.speed * rungs[at + 1].play.speed)
