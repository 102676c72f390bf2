@tool
extends RefCounted
## An imported character.glb, whose bones, morphs and clips are asked for by the manifest's names.

const Manifest = preload("manifest.gd")
const Names = preload("names.gd")

var scene: Node3D
var manifest: Dictionary
var skeleton: Skeleton3D
var player: AnimationPlayer
var meshes: Array[MeshInstance3D] = []

var _bones: Dictionary[String, int] = {}
var _clips: Dictionary[String, String] = {}
var _meshes_by_morph: Dictionary[String, Array] = {}


## The first child that holds a skeleton, or else the first that holds a mesh, as a prop does.
static func scene_under(parent: Node) -> Node3D:
	for type: String in ["Skeleton3D", "MeshInstance3D"]:
		for child in parent.get_children():
			if child is Node3D and _first(child, type):
				return child
	return null


static func _first(parent: Node, type: String) -> Node:
	return parent.find_children("*", type, true, false).pop_front()


func _init(imported: Node3D, checked_manifest: Dictionary) -> void:
	scene = imported
	manifest = checked_manifest
	skeleton = _first(scene, "Skeleton3D")
	player = _first(scene, "AnimationPlayer")
	if skeleton:
		_find_bones()
	if player:
		_find_clips()
	for instance: MeshInstance3D in scene.find_children("*", "MeshInstance3D", true, false):
		if instance.mesh is ArrayMesh:
			_add_mesh(instance)


## What the manifest names and the scene lacks, or "".
func problem() -> String:
	var lacks := (
		_lacking("clips", Manifest.clips_of(manifest), _clips)
		+ _lacking("bones", Manifest.bones_of(manifest), _bones)
		+ _lacking("morphs", Manifest.morphs_of(manifest), _meshes_by_morph)
	)
	if lacks.is_empty():
		return ""
	return "the model lacks %s. Take it and the manifest from one package" % "; ".join(lacks)


func bone(written: String) -> int:
	return _bones[written]


## From the skeleton's space to the model's.
func skeleton_space() -> Transform3D:
	return scene.global_transform.affine_inverse() * skeleton.global_transform


func is_under(index: int, top: int) -> bool:
	while index >= 0 and index != top:
		index = skeleton.get_bone_parent(index)
	return index >= 0


## The path by which the clips' tracks know a bone.
func bone_track(index: int) -> NodePath:
	var holder := player.get_node(player.root_node).get_path_to(skeleton)
	return NodePath("%s:%s" % [holder, skeleton.get_bone_name(index)])


func animation_name(clip: String) -> String:
	return _clips[clip]


## Sets a morph on every mesh that has it.
func set_morph(morph: String, weight: float) -> void:
	for instance: MeshInstance3D in _meshes_by_morph[morph]:
		var index := instance.find_blend_shape_by_name(morph)
		if not is_equal_approx(instance.get_blend_shape_value(index), weight):
			instance.set_blend_shape_value(index, weight)


func _find_bones() -> void:
	var names := Names.new(range(skeleton.get_bone_count()).map(skeleton.get_bone_name))
	for written: String in Manifest.bones_of(manifest):
		var found := names.index_of(written)
		if found >= 0:
			_bones[written] = found


func _find_clips() -> void:
	var names := Names.new(player.get_animation_list())
	for clip: Dictionary in manifest.clips:
		var found := names.clip_named(clip.get("take", clip.name))
		if found:
			_clips[clip.name] = found


func _add_mesh(instance: MeshInstance3D) -> void:
	meshes.append(instance)
	for index in instance.get_blend_shape_count():
		var morph := String((instance.mesh as ArrayMesh).get_blend_shape_name(index))
		_meshes_by_morph.get_or_add(morph, []).append(instance)


func _lacking(kind: String, wanted: Array, found: Dictionary) -> PackedStringArray:
	var absent := wanted.filter(func(name: String) -> bool: return not found.has(name))
	return ["the %s %s" % [kind, ", ".join(absent)]] if absent else []
