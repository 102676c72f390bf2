@tool
extends GLTFDocumentExtension
## Adjusts how Godot reads a glTF that Rigwright wrote.

const Keys = preload("keys.gd")

## Marks an imported scene for the step that follows.
const MARK = &"rigwright"


func _import_preflight(state: GLTFState, _extensions: PackedStringArray) -> Error:
	var generator: String = str(state.json.get("asset", {}).get("generator", ""))
	if not generator.begins_with("Rigwright"):
		return ERR_SKIP
	_add_blank_uvs(state.json)
	return OK


func _import_post(state: GLTFState, root: Node) -> Error:
	for player: AnimationPlayer in root.find_children("*", "AnimationPlayer"):
		Keys.restore(state, player)
	root.set_meta(MARK, true)
	return OK


## Godot reports an error for each morph of a mesh without UVs, since it cannot make its tangents.
func _add_blank_uvs(json: Dictionary) -> void:
	for mesh: Dictionary in json.get("meshes", []):
		for primitive: Dictionary in mesh.primitives:
			if primitive.has("targets") and not primitive.attributes.has("TEXCOORD_0"):
				var positions: Dictionary = json.accessors[primitive.attributes.POSITION]
				primitive.attributes["TEXCOORD_0"] = json.accessors.size()
				# An accessor without a buffer reads as zeros.
				json.accessors.append(
					{
						"type": "VEC2",
						"componentType": positions.componentType,
						"count": positions.count
					}
				)
