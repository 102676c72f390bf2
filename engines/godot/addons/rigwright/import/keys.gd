@tool
extends RefCounted
## Gives bones the file's own keys back. Godot samples them anew, 30 times a second by default,
## and between its keys quick feet slide.

const TRACK_TYPES = {
	"translation": Animation.TYPE_POSITION_3D, "rotation": Animation.TYPE_ROTATION_3D
}
const WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}
const FLOAT_BYTES = 4


static func restore(state: GLTFState, player: AnimationPlayer) -> void:
	var imported := state.get_animations()
	var nodes := state.get_nodes()
	for at in imported.size():
		var written: Dictionary = state.json.animations[at]
		var animation := player.get_animation(imported[at].resource_name)
		for channel: Dictionary in written.channels:
			var sampler: Dictionary = written.samplers[channel.sampler]
			var bone := nodes[channel.target.node].resource_name
			var track := _track_of(animation, bone, TRACK_TYPES.get(channel.target.path, -1))
			if track >= 0 and sampler.get("interpolation", "LINEAR") == "LINEAR":
				_fill(
					animation, track, _floats(state, sampler.input), _floats(state, sampler.output)
				)


## -1 for what is no bone, and for a track that Godot dropped because it never moves.
static func _track_of(animation: Animation, bone: String, type: int) -> int:
	for track in animation.get_track_count():
		var path := animation.track_get_path(track)
		if animation.track_get_type(track) == type and path.get_concatenated_subnames() == bone:
			return track
	return -1


## Nothing for numbers that are packed in another way, as in a file that was compressed.
static func _floats(state: GLTFState, index: int) -> PackedFloat32Array:
	var accessor: Dictionary = state.json.accessors[index]
	var is_plain := accessor.has("bufferView") and not accessor.has("sparse")
	if accessor.componentType != GLTFAccessor.COMPONENT_TYPE_SINGLE_FLOAT or not is_plain:
		return []
	var view: Dictionary = state.json.bufferViews[accessor.bufferView]
	var start: int = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
	var count: int = accessor.count * WIDTHS[accessor.type]
	return state.buffers[view.buffer].slice(start, start + FLOAT_BYTES * count).to_float32_array()


static func _fill(
	animation: Animation, track: int, times: PackedFloat32Array, values: PackedFloat32Array
) -> void:
	if times.is_empty() or values.is_empty():
		return
	for key in range(animation.track_get_key_count(track) - 1, -1, -1):
		animation.track_remove_key(track, key)
	var turns := animation.track_get_type(track) == Animation.TYPE_ROTATION_3D
	var width: int = WIDTHS["VEC4" if turns else "VEC3"]
	for key in times.size():
		var value := values.slice(key * width, (key + 1) * width)
		if turns:
			var turn := Quaternion(value[0], value[1], value[2], value[3])
			animation.rotation_track_insert_key(track, times[key], turn.normalized())
		else:
			animation.position_track_insert_key(
				track, times[key], Vector3(value[0], value[1], value[2])
			)
