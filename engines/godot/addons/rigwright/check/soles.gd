extends RefCounted
## Follows the skin under each foot, on the skeleton as it is posed, and measures how it slips.

const Character = preload("../character.gd")
const Manifest = preload("../core/manifest.gd")
const Model = preload("../core/model.gd")

## Shares of the height: the thickness of a sole at rest, and how near the floor a planted one is.
## The latter is the audit's 4 mm on a body of 1.75 m.
const SOLE = 0.03
const PLANTED = 0.004 / 1.75

var _character: Character
var _model: Model
var _height: float
## For each foot, its points. A point is a list of influences.
var _feet: Array[Array] = []
var _before: Array[PackedVector3Array] = []
var _were_down: Array[bool] = []
## For each foot, while it was planted: how far it slid, and how far the body went.
var _slid: PackedFloat64Array
var _gone: PackedFloat64Array


class Influence:
	var bone: int
	var weight: float
	## In the bone's space.
	var place: Vector3


func _init(character: Character, model: Model) -> void:
	_character = character
	_model = model
	_height = model.manifest.height * model.scene.global_basis.get_scale().y
	var low := _low_points()
	for foot: int in model.manifest.feet.map(model.bone):
		_feet.append(
			low.filter(func(point: Array) -> bool: return model.is_under(point[0].bone, foot))
		)


func start() -> void:
	_before = _posed()
	_were_down = _feet_down()
	_slid = []
	_slid.resize(_feet.size())
	_gone = _slid.duplicate()


## After a step in which the body went `metres` over a floor at Y = 0.
func follow(metres: float) -> void:
	var now := _posed()
	var down := _feet_down()
	for foot in now.size():
		if now[foot].is_empty() or not (down[foot] and _were_down[foot]):
			continue
		var lowest := _lowest(_before[foot])
		var from := _before[foot][lowest]
		var to := now[foot][lowest]
		if maxf(from.y, to.y) < PLANTED * _height:
			_slid[foot] += (to - from).slide(Vector3.UP).length()
			_gone[foot] += metres
	_before = now
	_were_down = down


## The worst foot's speed while planted, as a share of the body's. NAN if none touched the floor.
func slip() -> float:
	var shares := []
	for foot in _feet.size():
		if _gone[foot] > 0.0:
			shares.append(_slid[foot] / _gone[foot])
	return shares.max() if shares else NAN


## By the manifest's contacts, if it has them. Nearness alone would take in the end of a swing.
func _feet_down() -> Array[bool]:
	var playing := _character.get_clips()[0]
	var clip: Dictionary = _model.manifest.clips[Manifest.clips_of(_model.manifest).find(
		playing.name
	)]
	var share: float = playing.time / clip.duration
	var is_within := func(span: Array) -> bool: return span[0] <= share and share <= span[1]
	var contacts: Array = clip.get("contacts", [])
	var down: Array[bool] = []
	for foot in _feet.size():
		down.append(foot >= contacts.size() or contacts[foot].any(is_within))
	return down


func _lowest(places: PackedVector3Array) -> int:
	var lowest := 0
	for at in places.size():
		if places[at].y < places[lowest].y:
			lowest = at
	return lowest


func _posed() -> Array[PackedVector3Array]:
	var poses: Array[Transform3D] = []
	for bone in _model.skeleton.get_bone_count():
		poses.append(_model.skeleton.global_transform * _model.skeleton.get_bone_global_pose(bone))
	var feet: Array[PackedVector3Array] = []
	for points in _feet:
		var places := PackedVector3Array()
		for point: Array in points:
			var place := Vector3.ZERO
			for influence: Influence in point:
				place += poses[influence.bone] * influence.place * influence.weight
			places.append(place)
		feet.append(places)
	return feet


func _low_points() -> Array:
	var points := {}
	for instance in _model.meshes:
		for surface in instance.mesh.get_surface_count() if instance.skin else 0:
			var arrays := instance.mesh.surface_get_arrays(surface)
			var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
			for vertex in vertices.size():
				if vertices[vertex].y < SOLE * _model.manifest.height:
					points[vertices[vertex]] = _influences(arrays, vertex, instance.skin)
	return points.values()


## From the heaviest.
func _influences(arrays: Array, vertex: int, skin: Skin) -> Array[Influence]:
	var influences: Array[Influence] = []
	var count: int = arrays[Mesh.ARRAY_BONES].size() / arrays[Mesh.ARRAY_VERTEX].size()
	var slots := range(vertex * count, (vertex + 1) * count)
	var weights: PackedFloat32Array = arrays[Mesh.ARRAY_WEIGHTS]
	# Weights are stored in 16 bits, and what they lack of 1 would count as slip.
	var total: float = slots.reduce(
		func(sum: float, at: int) -> float: return sum + weights[at], 0.0
	)
	for slot: int in slots.filter(func(at: int) -> bool: return weights[at] > 0.0):
		var bind: int = arrays[Mesh.ARRAY_BONES][slot]
		var influence := Influence.new()
		var name := skin.get_bind_name(bind)
		influence.bone = _model.skeleton.find_bone(name) if name else skin.get_bind_bone(bind)
		influence.weight = weights[slot] / total
		influence.place = skin.get_bind_pose(bind) * arrays[Mesh.ARRAY_VERTEX][vertex]
		influences.append(influence)
	influences.sort_custom(func(a: Influence, b: Influence) -> bool: return a.weight > b.weight)
	return influences
