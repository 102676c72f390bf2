@tool
class_name RigwrightCharacter
extends CharacterBody3D
## Moves and animates a Rigwright character. Give it the package's character.glb as a child.
##
## Say what it should do with [member wanted_velocity] and the members beside it. It faces +Z.

## A clip that [method play] started has come to its end.
signal action_finished(clip: String)

enum State { GROUND, AIR, FLIGHT, WATER }

const Body = preload("core/body.gd")
const Capsule = preload("core/capsule.gd")
const Locomotion = preload("core/locomotion.gd")
const Manifest = preload("core/manifest.gd")
const Model = preload("core/model.gd")
const Puppet = preload("core/puppet.gd")

## The package's manifest.json. If it is empty, the one beside the model is taken.
@export var manifest: JSON:
	set(value):
		manifest = value
		_preview.call_deferred()
## As a share of the character's height.
@export_range(0.0, 2.0, 0.01, "or_greater") var jump_height := 0.4
## Scales how fast it speeds up, brakes and turns.
@export_range(0.1, 4.0, 0.05, "or_greater") var agility := 1.0
@export var blinks := true

## Metres a second, in the world. Y counts only in flight and in water.
var wanted_velocity := Vector3.ZERO
## A direction in the world to keep facing. With none, it faces the way that it goes.
var wanted_facing := Vector3.ZERO
var crouching := false
## A winged body takes off when this is set, and comes down when it is not.
var flying := false

var _problem := "it is not ready yet: wait for its `ready` signal"
var _model: Model
var _capsule: Capsule
var _body: Body
var _locomotion: Locomotion
var _puppet: Puppet
## Metres, in the model's space, by which a crouch lowers the head.
var _crouch_drop := 0.0


# Not `_ready` and `_physics_process`, which a script that extends this one would replace.
func _notification(what: int) -> void:
	if what == NOTIFICATION_POST_ENTER_TREE and not is_node_ready():
		_start()
	elif what == NOTIFICATION_PHYSICS_PROCESS and _body:
		_step(get_physics_process_delta_time())


func _get_configuration_warnings() -> PackedStringArray:
	return ["It cannot play: %s." % _problem] if _problem else []


## Why it cannot play, or "" if it can.
func get_problem() -> String:
	return _problem


func get_state() -> State:
	if not _can_play():
		return State.GROUND
	if _locomotion.is_aloft():
		return State.FLIGHT
	if _locomotion.swimmer:
		return State.WATER
	return State.GROUND if _locomotion.walker.is_grounded() else State.AIR


## Metres a second by the name of each gait that it now goes forwards by, from the slowest.
func get_gaits() -> Dictionary[String, float]:
	var none: Dictionary[String, float] = {}
	return _locomotion.gaits() if _can_play() else none


## The clips under any action, from the heaviest. Each has a name, a weight and a time in seconds.
func get_clips() -> Array[Dictionary]:
	var clips: Array[Dictionary] = []
	if _can_play():
		for each in _locomotion.mix.plays():
			var weight := _locomotion.mix.weights[each]
			clips.append({"name": each.name, "weight": weight, "time": each.position()})
	return clips


## Jumps if it has legs and is on the ground, or is within a moment of it.
func jump() -> void:
	if _can_play() and not _locomotion.is_aloft():
		_locomotion.walker.jump()


## Plays a clip once, or until [method stop] if it loops or if [param hold] keeps its last frame.
## A clip with a speed or a turn of its own carries the body meanwhile.
func play(clip: String, hold := false) -> void:
	if not _can_play():
		return
	var action := _body.play_of(clip)
	if action:
		(_puppet.maw if action.is_layer else _puppet.actions).start(action, hold)
	else:
		_refuse("clip", clip, Manifest.clips_of(_body.manifest))


## Fades out a clip that [method play] started, or all of them.
func stop(clip := "") -> void:
	if _can_play():
		_puppet.actions.stop(clip)
		_puppet.maw.stop(clip)


## Gives one of the manifest's shapes of the face a weight from 0 to 1.
func set_expression(shape: String, weight: float) -> void:
	if not _can_play():
		return
	if _puppet.morphs.shapes.has(shape):
		_puppet.morphs.expression[shape] = clampf(weight, 0.0, 1.0)
	else:
		_refuse("shape of the face", shape, _puppet.morphs.shapes.keys())


## Puts it at a point of the world, at rest, without a jerk of its hair.
func teleport(to: Vector3) -> void:
	global_position = to
	velocity = Vector3.ZERO
	reset_physics_interpolation()
	if _can_play():
		_locomotion.walker.reset()
		_puppet.settle_springs()


func _start() -> void:
	_problem = _open()
	if Engine.is_editor_hint():
		child_order_changed.connect(_preview, CONNECT_DEFERRED)
		return
	if _problem:
		_complain(_problem)
		return
	_body = Body.new(self, manifest.data)
	_locomotion = Locomotion.new(_body)
	_puppet = Puppet.new(_model)
	_crouch_drop = _puppet.head_drop(_body.loop_of(["crouch_walk", "crouch_idle", "crouch"]))
	_puppet.actions.finished.connect(action_finished.emit, CONNECT_DEFERRED)
	_puppet.maw.finished.connect(action_finished.emit, CONNECT_DEFERRED)
	_puppet.step(_locomotion, 1.0 / Engine.physics_ticks_per_second, blinks)
	set_physics_process(true)


func _step(delta: float) -> void:
	if delta == 0.0:
		return
	_read_intent()
	_body.begin(delta, _puppet.actions.carrier())
	_locomotion.step()
	_place(delta)
	_puppet.step(_locomotion, delta, blinks)


## Finds the model and the manifest and makes the capsule. Returns why it cannot, or "".
func _open() -> String:
	var scene := Model.scene_under(self)
	if not scene:
		return "it has no model: give it the package's character.glb as a child"
	if not scene.transform.is_equal_approx(Transform3D.IDENTITY):
		return "the model is moved, turned or scaled: reset its transform, and change the character's"
	var beside := scene.scene_file_path.get_base_dir().path_join("manifest.json")
	var json: JSON = load(beside) if not manifest and ResourceLoader.exists(beside) else manifest
	if not json:
		return "it has no manifest: set Manifest, for %s is missing or is not JSON" % beside
	var fault := Manifest.problem_with(json.data)
	if fault:
		return "%s cannot be used: %s" % [json.resource_path, fault]
	# The editor would save it, and it would then outlast a change of model.
	if not Engine.is_editor_hint():
		manifest = json
	_model = Model.new(scene, json.data)
	_fit_capsule()
	return _model.problem()


## A shape of the game's own takes the place of the manifest's.
func _fit_capsule() -> void:
	if not _capsule:
		_capsule = Capsule.new()
		add_child(_capsule, false, INTERNAL_MODE_BACK)
	_capsule.fit(_model.manifest.capsule)
	_capsule.disabled = get_children().any(
		func(child: Node) -> bool: return child is CollisionShape3D
	)


func _preview() -> void:
	if not (Engine.is_editor_hint() and is_inside_tree()):
		return
	_problem = _open()
	update_configuration_warnings()


func _read_intent() -> void:
	if not (wanted_velocity.is_finite() and wanted_facing.is_finite()):
		_complain("wanted_velocity and wanted_facing must be finite, so both are cleared")
		wanted_velocity = Vector3.ZERO
		wanted_facing = Vector3.ZERO
	_body.wanted = wanted_velocity
	_body.facing = Body.heading_of(wanted_facing)
	_body.crouches = crouching or (_body.crouches and not _capsule.can_stand(self))
	_body.flies = flying
	_body.jump_height = jump_height * _body.height
	_body.agility = agility


## A body on its feet tilts about them, and one that floats about its middle.
func _place(delta: float) -> void:
	var lift := _locomotion.lift() / _body.size
	var floats := motion_mode == MOTION_MODE_FLOATING
	var pivot := _capsule.center + lift * Vector3.UP if floats else Vector3.ZERO
	var turn := Basis.from_euler(Vector3(-_body.pitch, 0.0, -_body.roll))
	var tilt := Transform3D(turn, pivot - turn * pivot)
	var sink := _locomotion.walker.jumps.lift(_locomotion.mix) / _body.size
	_model.scene.transform = tilt.translated(sink * Vector3.DOWN)
	_capsule.duck(_crouch_drop if _body.crouches else 0.0, delta)
	_capsule.place(tilt, lift)


## A fault in the package has been reported once already.
func _can_play() -> bool:
	if not (_body or is_node_ready()):
		_complain(_problem)
	return _body != null


func _refuse(kind: String, wanted: String, known: Array) -> void:
	var listed := ", ".join(known) if known else "none"
	_complain('the package has no %s named "%s"; it has %s' % [kind, wanted, listed])


func _complain(fault: String) -> void:
	push_error("%s: %s." % [name, fault])
