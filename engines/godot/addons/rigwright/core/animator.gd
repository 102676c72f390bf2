extends RefCounted
## Shows mixes through an AnimationTree. The tree keeps no time: each clip is sought at every step.

## Each is laid over those before it. An action takes the legs only while they are free.
enum Layer { BODY, LEGS, UPPER_BODY, MAW }

const Mix = preload("mix.gd")
const Model = preload("model.gd")

## How many clips each layer can blend.
const SLOTS: Array[int] = [6, 2, 2, 2]

var _model: Model
var _tree := AnimationTree.new()
var _graph := AnimationNodeBlendTree.new()
var _layers: Array[Array] = []


## A clip behind a seek, blended over the slots before it.
class Slot:
	var source := AnimationNodeAnimation.new()
	var time_parameter: StringName
	var share_parameter: StringName


func _init(model: Model) -> void:
	_model = model
	_build_graph()
	_tree.tree_root = _graph
	_tree.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	# The tree holds this track still, and the body makes the same travel from the manifest.
	if model.manifest.clips.any(
		func(clip: Dictionary) -> bool: return clip.get("rootMotion", false)
	):
		_tree.root_motion_track = model.bone_track(model.bone(model.manifest.bones.root))
	model.player.add_sibling(_tree)
	_tree.anim_player = _tree.get_path_to(model.player)


## `strength` scales the mix's weights. What they leave of 1 goes to the layers beneath.
func set_layer(layer: Layer, mix: Mix, strength := 1.0) -> void:
	var plays := mix.plays()
	var slots := _layers[layer]
	var left := 1.0
	# From the top slot, which takes the lightest clip, down to the heaviest.
	for at in range(slots.size() - 1, -1, -1):
		var slot: Slot = slots[at]
		var weight := strength * mix.weights[plays[at]] if at < plays.size() else 0.0
		if slot.share_parameter:
			_tree.set(slot.share_parameter, minf(1.0, weight / left) if weight > 0.0 else 0.0)
		if weight > 0.0:
			slot.source.animation = _model.animation_name(plays[at].name)
			_tree.set(slot.time_parameter, plays[at].position())
		left -= weight


func pose() -> void:
	_tree.advance(0.0)


func _build_graph() -> void:
	var last := ""
	for layer: Layer in Layer.values():
		var slots: Array[Slot] = []
		for at in SLOTS[layer]:
			var id := "%d_%d" % [layer, at]
			slots.append(_add_slot(id))
			if last:
				_graph.add_node("blend" + id, _blend_for(layer))
				_graph.connect_node("blend" + id, 0, last)
				_graph.connect_node("blend" + id, 1, "seek" + id)
				slots[-1].share_parameter = "parameters/blend%s/blend_amount" % id
			last = ("blend" if last else "seek") + id
		_layers.append(slots)
	_graph.connect_node("output", 0, last)


func _add_slot(id: String) -> Slot:
	var slot := Slot.new()
	# One slot without a clip would stop the whole tree.
	slot.source.animation = _model.animation_name(_model.manifest.clips[0].name)
	slot.time_parameter = "parameters/seek%s/seek_request" % id
	_graph.add_node("clip" + id, slot.source)
	_graph.add_node("seek" + id, AnimationNodeTimeSeek.new())
	_graph.connect_node("seek" + id, 0, "clip" + id)
	return slot


func _blend_for(layer: Layer) -> AnimationNodeBlend2:
	var blend := AnimationNodeBlend2.new()
	blend.filter_enabled = layer != Layer.BODY
	var maw: Array = _model.manifest.get("maw", {}).get("bones", []).map(_model.bone)
	var top := _top_of_upper_body()
	for bone in _model.skeleton.get_bone_count():
		var is_upper := top < 0 or _model.is_under(bone, top)
		var own := Layer.MAW if bone in maw else Layer.UPPER_BODY if is_upper else Layer.LEGS
		blend.set_filter_path(_model.bone_track(bone), own == layer)
	if layer == Layer.UPPER_BODY:
		for track in _morph_tracks():
			blend.set_filter_path(track, true)
	return blend


func _morph_tracks() -> Array[NodePath]:
	var tracks: Array[NodePath] = []
	for name in _model.player.get_animation_list():
		var animation := _model.player.get_animation(name)
		for track in animation.get_track_count():
			if animation.track_get_type(track) == Animation.TYPE_BLEND_SHAPE:
				tracks.append(animation.track_get_path(track))
	return tracks


## Where the body above the legs starts: a person's spine or a beast's neck. -1 with no legs.
func _top_of_upper_body() -> int:
	var bones: Dictionary = _model.manifest.bones
	var roles := bones.keys().filter(func(role: String) -> bool: return "UpperLeg" in role)
	if roles.is_empty() or not bones.has("head"):
		return -1
	var hips := roles.map(func(role: String) -> int: return _model.bone(bones[role]))
	var top := _model.bone(bones.head)
	var parent := _model.skeleton.get_bone_parent(top)
	while parent >= 0 and not hips.any(_model.is_under.bind(parent)):
		top = parent
		parent = _model.skeleton.get_bone_parent(top)
	return top
