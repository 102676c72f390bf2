extends RefCounted
## Everything that is seen of a character: its clips, actions, morphs and springs.

const Actions = preload("actions.gd")
const Animator = preload("animator.gd")
const Locomotion = preload("locomotion.gd")
const Mix = preload("mix.gd")
const Model = preload("model.gd")
const Morphs = preload("morphs.gd")
const Play = preload("play.gd")
const Springs = preload("springs.gd")

var actions := Actions.new()
var maw := Actions.new()
var morphs: Morphs

var _model: Model
var _springs: SpringBoneSimulator3D
var _animator: Animator
## The share of an action that the legs take.
var _legs := 1.0


func _init(model: Model) -> void:
	morphs = Morphs.new(model)
	_model = model
	_springs = Springs.attach(model)
	if model.manifest.clips and model.skeleton:
		_animator = Animator.new(model)


func step(locomotion: Locomotion, delta: float, blinks: bool) -> void:
	actions.step(delta)
	maw.step(delta)
	var are_legs_free := locomotion.is_standing() or actions.carrier() != null
	_legs = move_toward(_legs, 1.0 if are_legs_free else 0.0, delta / Locomotion.FADE)
	if _animator:
		_animator.set_layer(Animator.Layer.BODY, locomotion.mix)
		_animator.set_layer(Animator.Layer.LEGS, actions.mix, _legs)
		_animator.set_layer(Animator.Layer.UPPER_BODY, actions.mix)
		_animator.set_layer(Animator.Layer.MAW, maw.mix)
		_animator.pose()
	morphs.step(delta, blinks)


func settle_springs() -> void:
	if _springs:
		_springs.reset()


## Metres, in the model's space, by which a clip starts with the head lower than at rest.
func head_drop(play: Play) -> float:
	if not (play and _animator and _model.manifest.bones.has("head")):
		return 0.0
	var alone := Mix.new()
	alone.weights[play] = 1.0
	_animator.set_layer(Animator.Layer.BODY, alone)
	_animator.pose()
	var skeleton := _model.skeleton
	var head := _model.bone(_model.manifest.bones.head)
	var moved := (
		skeleton.get_bone_global_pose(head).origin - skeleton.get_bone_global_rest(head).origin
	)
	return maxf(0.0, -(_model.skeleton_space().basis * moved).y)
