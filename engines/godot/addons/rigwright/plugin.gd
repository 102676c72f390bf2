@tool
extends EditorPlugin
## Has Godot import Rigwright's clips with all their keys. Other files are imported as before.

const Optimizer = preload("import/optimizer.gd")
const Gltf = preload("import/gltf.gd")

var _optimizer := Optimizer.new()
var _gltf := Gltf.new()


func _enter_tree() -> void:
	GLTFDocument.register_gltf_document_extension(_gltf)
	add_scene_post_import_plugin(_optimizer)


func _exit_tree() -> void:
	remove_scene_post_import_plugin(_optimizer)
	GLTFDocument.unregister_gltf_document_extension(_gltf)


## Packages that were copied in before the plugin was turned on are imported again.
func _enable_plugin() -> void:
	var files := EditorInterface.get_resource_filesystem()
	var models := _models_under(files.get_filesystem())
	if models:
		files.reimport_files(models)


func _models_under(folder: EditorFileSystemDirectory) -> PackedStringArray:
	var models := PackedStringArray()
	if (
		folder.find_file_index("character.glb") >= 0
		and folder.find_file_index("manifest.json") >= 0
	):
		models.append(folder.get_path().path_join("character.glb"))
	for at in folder.get_subdir_count():
		models += _models_under(folder.get_subdir(at))
	return models
