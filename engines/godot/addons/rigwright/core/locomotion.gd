extends RefCounted
## Hands each step to the walker, the flyer or the swimmer, and blends the clips that they ask for.

const Body = preload("body.gd")
const Flyer = preload("flyer.gd")
const Mix = preload("mix.gd")
const Play = preload("play.gd")
const Stride = preload("stride.gd")
const Swimmer = preload("swimmer.gd")
const Walker = preload("walker.gd")

## Seconds of a cross-fade, and of one at a take-off or a landing.
const FADE = 0.18
const SUDDEN_FADE = 0.08

var mix := Mix.new()
var walker: Walker
var flyer: Flyer
var swimmer: Swimmer

var _body: Body
var _stride: Stride


func _init(body: Body) -> void:
	_body = body
	_stride = Stride.new(body)
	walker = Walker.new(body, _stride)
	var resting := walker.idle
	if body.manifest.has("flight"):
		flyer = Flyer.new(body)
		resting = flyer.flap if flyer.is_aloft else resting
	elif Swimmer.suits(body.manifest):
		swimmer = Swimmer.new(body, _stride)
		resting = swimmer.idle
	if resting:
		# So that a crowd does not breathe as one.
		resting.time = randf() * resting.duration
		mix.weights[resting] = 1.0


func step() -> void:
	mix.tick(_body.delta)
	if flyer and _body.flies and not flyer.is_aloft:
		flyer.start(walker.is_grounded())
		walker.reset()
	var goals := flyer.step() if is_aloft() else swimmer.step() if swimmer else walker.step()
	mix.fade(goals, _body.delta / (SUDDEN_FADE if walker.jumps.is_sudden() else FADE))
	_stride.advance(_body.delta * (_body.travel.length() if swimmer else walker.pace()), mix)


func is_aloft() -> bool:
	return flyer != null and flyer.is_aloft


## Whether the legs have nothing to do, so that an action may take them.
func is_standing() -> bool:
	return _stride.share == 0.0 and walker.is_grounded() and not (_body.crouches or is_aloft())


## Metres by which the capsule is raised, to stay round a body that its clips carry up.
func lift() -> float:
	return flyer.lift if is_aloft() else swimmer.altitude if swimmer else 0.0


func gaits() -> Dictionary[String, float]:
	if is_aloft():
		return {"flap": flyer.cruise}
	return walker.ladder().speeds()
