@tool
extends EditorScenePostImportPlugin
## Turns off the importer's thinning of keys, which makes feet slide, unless the project has set it.

const Gltf = preload("gltf.gd")


func _pre_process(scene: Node) -> void:
	if not scene.has_meta(Gltf.MARK):
		return
	var nodes: Dictionary = get_option_value("_subresources").get_or_add("nodes", {})
	for player in scene.find_children("*", "AnimationPlayer"):
		var options: Dictionary = nodes.get_or_add("PATH:%s" % scene.get_path_to(player), {})
		options.get_or_add("optimizer/enabled", false)
