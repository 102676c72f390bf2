@tool
extends RefCounted
## Checks the parts of manifest.json that the add-on reads. It allows fields that it does not know.

const VERSION = 1

const TEXT = "text"
const FLAG = "true or false"
const NUMBER = "a number"
const SIZE = "a number of 0 or more"
const POSITIVE = "a number above 0"
const PAIR = "a list of 2 numbers"
const VECTOR = "a list of 3 numbers"

# An array stands for a list of its one item. A key that ends in "?" may be absent, and "*" stands
# for every key.
const CLIP = {
	"name": TEXT,
	"take?": TEXT,
	"duration": SIZE,
	"loop": FLAG,
	"speed?": SIZE,
	"direction?": VECTOR,
	"turn?": NUMBER,
	"rootMotion?": FLAG,
	"layer?": FLAG,
	"contacts?": [[PAIR]],
	"takeOff?": SIZE,
	"landing?": SIZE,
}
const SPRING = {
	"bones": [TEXT],
	"stiffness": SIZE,
	"drag": SIZE,
	"gravity": SIZE,
	"radius": SIZE,
	"colliders": [SIZE]
}
const CORRECTIVE = {
	"morph": TEXT,
	"bone": TEXT,
	"axis": VECTOR,
	"parent": TEXT,
	"target": VECTOR,
	"spread": POSITIVE
}
const SHAPE = {
	"legs": SIZE,
	"height": POSITIVE,
	"capsule": {"radius": POSITIVE, "height": POSITIVE, "center": VECTOR, "axis": TEXT},
	"feet": [TEXT],
	"bones": {"*": TEXT},
	"clips": [CLIP],
	"gaits?": [{"clip": TEXT}],
	"flight?":
	{"altitude": SIZE, "cruiseSpeed": POSITIVE, "stallSpeed": SIZE, "diveSpeed": POSITIVE},
	"radial?": {"kind": TEXT},
	"swim?": {"altitude": SIZE},
	"maw?": {"bones": [TEXT]},
	"face?": {"shapes": {"*": [TEXT]}},
	"springs?": [SPRING],
	"colliders?": [{"bone": TEXT, "from": VECTOR, "to": VECTOR, "radius": SIZE}],
	"correctives?": [CORRECTIVE],
}


## Why the add-on cannot use it, or "" if it can.
static func problem_with(data: Variant) -> String:
	if not (data is Dictionary and _is_number(data.get("version"))):
		return "it is not a Rigwright manifest: it has no version number"
	if data["version"] > VERSION:
		var versions := [data["version"], VERSION]
		return "it is of version %d, and this add-on reads version %d: update the add-on" % versions
	var damage: String = _mismatch(data, SHAPE, "")
	if damage == "":
		damage = _contradiction(data)
	return "" if damage == "" else "it is damaged: %s. Make the package again" % damage


static func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


static func clips_of(data: Dictionary) -> Array:
	return data["clips"].map(func(clip: Dictionary) -> String: return clip["name"])


## Every bone that it names, once.
static func bones_of(data: Dictionary) -> Array:
	var names: Array = data["feet"] + data["bones"].values() + data.get("maw", {}).get("bones", [])
	for spring: Dictionary in data.get("springs", []):
		names += spring["bones"]
	for collider: Dictionary in data.get("colliders", []):
		names.append(collider["bone"])
	for corrective: Dictionary in data.get("correctives", []):
		names += [corrective["bone"], corrective["parent"]]
	return _distinct(names)


## Every morph that it names, once.
static func morphs_of(data: Dictionary) -> Array:
	var names: Array = []
	for morphs: Array in data.get("face", {}).get("shapes", {}).values():
		names += morphs
	for corrective: Dictionary in data.get("correctives", []):
		names.append(corrective["morph"])
	return _distinct(names)


static func _distinct(names: Array) -> Array:
	var seen: Dictionary = {}
	for each: String in names:
		seen[each] = true
	return seen.keys()


static func _contradiction(data: Dictionary) -> String:
	if not data["capsule"]["axis"] in ["y", "z"]:
		return "capsule.axis should be y or z"
	for gait: Dictionary in data.get("gaits", []):
		if not gait["clip"] in clips_of(data):
			return "the gait %s is not among its clips" % gait["clip"]
	for clip: Dictionary in data["clips"]:
		if clip.get("rootMotion", false) and not data["bones"].has("root"):
			return "the clip %s has root motion, but bones.root is missing" % clip["name"]
	return _fault_of_springs(data)


static func _fault_of_springs(data: Dictionary) -> String:
	for spring: Dictionary in data.get("springs", []):
		if spring["bones"].size() < 2:
			return "a spring has fewer than 2 bones"
		for index: int in spring["colliders"]:
			if index >= data.get("colliders", []).size():
				return "a spring names collider %d, which is missing" % index
	return ""


static func _mismatch(value: Variant, shape: Variant, path: String) -> String:
	if shape is Dictionary:
		return (
			_fields_mismatch(value, shape, path)
			if value is Dictionary
			else "%s should be an object" % path
		)
	if shape is String:
		return "" if _fits(value, shape) else "%s should be %s" % [path, shape]
	if not (value is Array):
		return "%s should be a list" % path
	for at in range(value.size()):
		var found: String = _mismatch(value[at], shape[0], "%s[%d]" % [path, at])
		if found != "":
			return found
	return ""


static func _fields_mismatch(fields: Dictionary, shape: Dictionary, path: String) -> String:
	var keys: Array = fields.keys() if shape.has("*") else shape.keys()
	for key: String in keys:
		var field: String = key.trim_suffix("?")
		var inner: String = field if path == "" else path + "." + field
		if fields.has(field):
			var found: String = _mismatch(fields[field], shape.get(key, shape.get("*")), inner)
			if found != "":
				return found
		elif field == key:
			return "%s is missing" % inner
	return ""


static func _fits(value: Variant, kind: String) -> bool:
	if kind == TEXT:
		return value is String
	if kind == FLAG:
		return value is bool
	if kind == PAIR or kind == VECTOR:
		return _mismatch(value, [NUMBER], "") == "" and value.size() == (2 if kind == PAIR else 3)
	return _is_number(value) and (kind == NUMBER or value > 0 or (kind == SIZE and value == 0))


static func _is_number(value: Variant) -> bool:
	return value is float or value is int
