extends RefCounted
## One playing of a clip, with the clip's figures from the manifest. Metres, seconds and radians.

const Manifest = preload("manifest.gd")

var name: String
var duration: float
var loops: bool
var speed: float
var direction: Vector3
var turn: float
var is_layer: bool
var contacts: Array
var take_off: float
var landing: float

## It runs on past the end.
var time := 0.0
var rate := 1.0


## `size` is the scale of the character.
func _init(clip: Dictionary, size: float) -> void:
	name = clip.name
	duration = clip.duration
	loops = clip.loop
	speed = size * clip.get("speed", 0.0)
	direction = Manifest.vector(clip.get("direction", [0, 0, 1]))
	turn = deg_to_rad(clip.get("turn", 0.0))
	is_layer = clip.get("layer", false)
	contacts = clip.get("contacts", [])
	take_off = clip.get("takeOff", 0.0)
	landing = clip.get("landing", 0.0)


func is_over() -> bool:
	return time >= duration


## Seconds, within the clip.
func position() -> float:
	return wrapf(time, 0.0, duration) if loops else clampf(time, 0.0, duration)
