extends RefCounted
## Blinking, expressions, and the morphs that mend what linear skinning does to a bent joint.

const Manifest = preload("manifest.gd")
const Model = preload("model.gd")

## Seconds: lids shut faster than they open, and people blink every few.
const SHUTTING = 0.07
const SHUT = 0.03
const OPENING = 0.14
const SOONEST_BLINK = 2.0
const LATEST_BLINK = 6.0
const LIDS = ["eyeBlinkLeft", "eyeBlinkRight"]

## The morphs of each shape of the face.
var shapes: Dictionary
## The weights that a game has given to shapes.
var expression: Dictionary[String, float] = {}

var _model: Model
var _lids: Array
## Seconds since the last blink began. It is negative before one.
var _since_blink := -randf_range(OPENING, LATEST_BLINK)


func _init(model: Model) -> void:
	_model = model
	shapes = model.manifest.get("face", {}).get("shapes", {})
	_lids = LIDS if shapes.has_all(LIDS) else ["blink"] if shapes.has("blink") else []


## The skeleton must be posed.
func step(delta: float, blinks: bool) -> void:
	_show_face(_blink(delta) if blinks else 0.0)
	for corrective: Dictionary in _model.manifest.get("correctives", []):
		var axis := _posed(corrective.bone, corrective.axis)
		var degrees := rad_to_deg(axis.angle_to(_posed(corrective.parent, corrective.target)))
		_model.set_morph(corrective.morph, maxf(0.0, 1.0 - degrees / corrective.spread))


## How far the lids are closed.
func _blink(delta: float) -> float:
	var end := SHUTTING + SHUT + OPENING
	_since_blink += delta
	if _since_blink > end:
		_since_blink = -randf_range(SOONEST_BLINK, LATEST_BLINK)
	return smoothstep(0.0, SHUTTING, _since_blink) - smoothstep(SHUTTING + SHUT, end, _since_blink)


## Each lid closes by what is left of its way, so that a wink and a blink do not add up.
func _show_face(closed: float) -> void:
	var weights := expression.duplicate()
	for lid: String in _lids:
		var own: float = expression.get(lid, 0.0)
		var both: float = 0.0 if lid == "blink" else expression.get("blink", 0.0)
		weights[lid] = own + closed * maxf(0.0, 1.0 - own - both)
	var totals: Dictionary[String, float] = {}
	for shape: String in weights:
		for morph: String in shapes[shape]:
			totals[morph] = totals.get(morph, 0.0) + weights[shape]
	for morph in totals:
		_model.set_morph(morph, minf(1.0, totals[morph]))


func _posed(bone: String, way: Array) -> Vector3:
	return _model.skeleton.get_bone_global_pose(_model.bone(bone)).basis * Manifest.vector(way)
