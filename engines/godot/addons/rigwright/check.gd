extends SceneTree
## Checks a package as this project imports it, and exits with 1 if it fails or 2 if it is misused:
##
##     godot --headless --import
##     godot --headless --fixed-fps 60 --script addons/rigwright/check.gd -- res://hero

const Character = preload("character.gd")
const Drive = preload("check/drive.gd")
const Likeness = preload("check/likeness.gd")
const Model = preload("core/model.gd")
const Report = preload("check/report.gd")

const USAGE = "Name the folder that holds character.glb and manifest.json, as in: -- res://hero"


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var misuse := USAGE if arguments.size() != 1 else _why_unreadable(arguments[0])
	if misuse:
		printerr(misuse)
		quit(2)
		return
	await physics_frame
	var report := Report.new()
	await _check(arguments[0].path_join("character.glb"), report)
	quit(0 if report.conclude() else 1)


func _why_unreadable(folder: String) -> String:
	var file := folder.path_join("character.glb")
	if ResourceLoader.exists(file) and load(file):
		return ""
	if FileAccess.file_exists(file):
		return "%s is not imported: run `godot --headless --import` first" % file
	return "%s is not in this project. %s" % [file, USAGE]


func _check(file: String, report: Report) -> void:
	var scene: Node3D = load(file).instantiate()
	var character := Character.new()
	character.name = "Character"
	character.add_child(scene)
	root.add_child(_floor())
	root.add_child(character)
	var problem := character.get_problem()
	report.add("package", not problem, problem if problem else "the model has all that is named")
	if not problem:
		var model := Model.new(scene, character.manifest.data)
		Likeness.new(model, report).check()
		await Drive.new(character, model, report).check()


func _floor() -> StaticBody3D:
	var shape := CollisionShape3D.new()
	shape.shape = WorldBoundaryShape3D.new()
	var ground := StaticBody3D.new()
	ground.add_child(shape)
	return ground
