extends RefCounted
## Drives a character from rest through each gait to the fastest and back, and watches its feet.

const Character = preload("../character.gd")
const Gltf = preload("../import/gltf.gd")
const Model = preload("../core/model.gd")
const Report = preload("report.gd")
const Soles = preload("soles.gd")

## Shares of the speed.
const MOST_SLIP = 0.02
const SPEED_TOLERANCE = 0.02
## Seconds allowed for a change of gait, beside two of the slowest gait's loops.
const PATIENCE = 3.0
## How many of a gait's loops are measured.
const LOOPS = 2

var _character: Character
var _model: Model
var _report: Report
var _soles: Soles
var _delta: float


func _init(character: Character, model: Model, report: Report) -> void:
	_character = character
	_model = model
	_report = report
	_delta = character.get_physics_process_delta_time()


func check() -> void:
	var gaits := _character.get_gaits()
	if gaits.is_empty():
		return
	_soles = Soles.new(_character, _model)
	var patience := PATIENCE + 2.0 * _duration_of(gaits.keys()[0])
	var down := gaits.keys().slice(0, -1)
	down.reverse()
	for gait: String in gaits.keys() + down:
		if await _settles(gait, gaits[gait], patience):
			await _measure(gait, gaits[gait])
	var resting := "flap" if _character.get_state() == Character.State.FLIGHT else "idle"
	if await _settles(resting, 0.0, patience):
		_report.add("rest", true, "it has stopped")


## Whether it comes to go at that speed by that clip alone. If not, that is reported.
func _settles(clip: String, speed: float, patience: float) -> bool:
	_character.wanted_velocity = speed * Vector3.MODEL_FRONT
	for step in ceili(patience / _delta):
		await _character.get_tree().physics_frame
		var clips := _character.get_clips()
		var is_alone: bool = clips.size() == 1 and clips[0].name == clip
		if is_alone and _character.velocity.is_equal_approx(_character.wanted_velocity):
			return true
	var names := _character.get_clips().map(func(each: Dictionary) -> String: return each.name)
	var found := [speed, _character.get_real_velocity().length(), ", ".join(names)]
	_report.add(clip, false, "asked for %.2f m/s, it goes at %.2f and plays %s" % found)
	return false


func _measure(gait: String, speed: float) -> void:
	var steps := ceili(LOOPS * _duration_of(gait) / _delta)
	var start := _character.global_position
	_soles.start()
	for step in steps:
		await _character.get_tree().physics_frame
		_soles.follow(speed * _delta)
	var made := (_character.global_position - start).z / (steps * _delta)
	var passes := absf(made - speed) <= SPEED_TOLERANCE * speed
	var finding := "%.2f m/s" % made
	if _model.manifest.feet and _character.get_state() == Character.State.GROUND:
		var slip := _soles.slip()
		passes = passes and slip < MOST_SLIP
		finding += (
			", no foot stays on the floor" if is_nan(slip) else ", feet slip %.2f %%" % (100 * slip)
		)
		if not passes and not _model.scene.has_meta(Gltf.MARK):
			finding += ". Godot has thinned the clips: enable the Rigwright plugin and import again"
	_report.add(gait, passes, finding)


func _duration_of(clip: String) -> float:
	return _model.player.get_animation(_model.animation_name(clip)).length
