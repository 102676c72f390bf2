@tool
extends GLTFDocumentExtension
## Godot samples a glTF's clips anew, by default 30 times a second, which makes quick feet slide.

## The rate of the densest clips that Rigwright makes.
const KEYS_A_SECOND = 120.0
## Marks an imported scene for the step that follows.
const MARK = &"rigwright"


func _import_preflight(state: GLTFState, _extensions: PackedStringArray) -> Error:
	var generator: String = str(state.json.get("asset", {}).get("generator", ""))
	return OK if generator.to_lower().begins_with("rigwright") else ERR_SKIP


func _import_pre_generate(state: GLTFState) -> Error:
	state.bake_fps = maxf(state.bake_fps, KEYS_A_SECOND)
	return OK


func _import_post(_state: GLTFState, root: Node) -> Error:
	root.set_meta(MARK, true)
	return OK
