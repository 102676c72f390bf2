extends RefCounted
## Compares the imported model at rest, and its clips, with the manifest.

const Model = preload("../core/model.gd")
const Report = preload("report.gd")

## A share of the height.
const HEIGHT_TOLERANCE = 0.005
## A body with no limbs may rest in a curve, so its head need only be ahead.
const LIMB_TOLERANCE = deg_to_rad(20.0)
const HEAD_TOLERANCE = deg_to_rad(90.0)
## Seconds.
const LENGTH_TOLERANCE = 0.002
## The most that a bone may turn between a loop's end and its start.
const SEAM_TOLERANCE = deg_to_rad(3.0)

var _model: Model
var _report: Report


func _init(model: Model, report: Report) -> void:
	_model = model
	_report = report


func check() -> void:
	_check_height()
	_check_facing()
	_check_bones()
	_check_morphs()
	_check_lengths()
	_check_loops()


func _check_height() -> void:
	var top := -INF
	for instance in _model.meshes:
		for surface in instance.mesh.get_surface_count():
			var vertices: PackedVector3Array = instance.mesh.surface_get_arrays(surface)[
				Mesh.ARRAY_VERTEX
			]
			for vertex in instance.global_transform * vertices:
				top = maxf(top, vertex.y)
	var stated: float = _model.manifest.height
	var finding := "%.3f m, and the manifest says %.3f" % [top, stated]
	_report.add("height", absf(top - stated) <= HEIGHT_TOLERANCE * stated, finding)


## By its left and right limbs, or with none by its head. A body with neither has no front.
func _check_facing() -> void:
	var bones: Dictionary = _model.manifest.bones
	var front := Vector3.ZERO
	for role: String in bones:
		var opposite := role.replace("left", "right")
		if role.begins_with("left") and bones.has(opposite):
			front += (_resting(role) - _resting(opposite)).cross(Vector3.UP)
	var tolerance := LIMB_TOLERANCE if front else HEAD_TOLERANCE
	if not front and bones.has_all(["head", "pelvis"]) and not _model.manifest.has("radial"):
		front = (_resting("head") - _resting("pelvis")).slide(Vector3.UP)
	if front:
		var angle := front.angle_to(Vector3.MODEL_FRONT)
		_report.add("facing", angle < tolerance, "%.0f degrees from +Z" % rad_to_deg(angle))


## The character has already found those that the manifest names.
func _check_bones() -> void:
	var skinned := _model.meshes.filter(
		func(each: MeshInstance3D) -> bool: return each.skin != null
	)
	var count := _model.skeleton.get_bone_count() if _model.skeleton else 0
	var finding := "%d, which move %d of %d meshes" % [count, skinned.size(), _model.meshes.size()]
	_report.add("bones", not skinned.is_empty() or _model.manifest.clips.is_empty(), finding)


func _check_morphs() -> void:
	var moves: Dictionary[StringName, bool] = {}
	for instance in _model.meshes:
		var mesh := instance.mesh as ArrayMesh
		for surface in mesh.get_surface_count() if mesh.get_blend_shape_count() else 0:
			var resting: PackedVector3Array = mesh.surface_get_arrays(surface)[Mesh.ARRAY_VERTEX]
			var shapes := mesh.surface_get_blend_shape_arrays(surface)
			for at in shapes.size():
				var name := mesh.get_blend_shape_name(at)
				moves[name] = moves.get(name, false) or shapes[at][Mesh.ARRAY_VERTEX] != resting
	if moves.is_empty():
		return
	var named := Model.Manifest.morphs_of(_model.manifest)
	var idle := named.filter(func(name: String) -> bool: return not moves[name])
	_list("morphs", idle, "%d, and those that are named move the skin" % moves.size())


func _check_lengths() -> void:
	var faults := []
	for clip: Dictionary in _model.manifest.clips:
		var length := _animation(clip).length
		if absf(length - clip.duration) > LENGTH_TOLERANCE:
			faults.append("%s lasts %.3f s, not %.3f" % [clip.name, length, clip.duration])
	_list("clips", faults, "%d, at the manifest's lengths" % _model.manifest.clips.size())


## The importer marks loops only in a package made with `--target godot`.
func _check_loops() -> void:
	var loops := 0
	var faults := []
	for clip: Dictionary in _model.manifest.clips:
		var is_marked := _animation(clip).loop_mode != Animation.LOOP_NONE
		if _model.manifest.get("target") == "godot" and is_marked != clip.loop:
			faults.append(
				"%s is imported %s" % [clip.name, "looping" if is_marked else "to play once"]
			)
		var seam := _seam_of(clip) if clip.loop else 0.0
		if seam > SEAM_TOLERANCE:
			faults.append("%s ends %.0f degrees from its start" % [clip.name, rad_to_deg(seam)])
		loops += int(clip.loop)
	_list("loops", faults, "%d, which end as they start" % loops)


func _seam_of(clip: Dictionary) -> float:
	var animation := _animation(clip)
	var travelling := NodePath()
	if clip.get("rootMotion", false):
		travelling = _model.bone_track(_model.bone(_model.manifest.bones.root))
	var widest := 0.0
	for track in animation.get_track_count():
		var turns := animation.track_get_type(track) == Animation.TYPE_ROTATION_3D
		if turns and animation.track_get_path(track) != travelling:
			var first: Quaternion = animation.track_get_key_value(track, 0)
			var last := animation.track_get_key_count(track) - 1
			widest = maxf(widest, first.angle_to(animation.track_get_key_value(track, last)))
	return widest


func _list(subject: String, faults: Array, otherwise: String) -> void:
	_report.add(subject, faults.is_empty(), "; ".join(faults) if faults else otherwise)


func _animation(clip: Dictionary) -> Animation:
	return _model.player.get_animation(_model.animation_name(clip.name))


func _resting(role: String) -> Vector3:
	var bone := _model.bone(_model.manifest.bones[role])
	return _model.skeleton.global_transform * _model.skeleton.get_bone_global_rest(bone).origin
