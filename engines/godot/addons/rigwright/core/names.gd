@tool
extends RefCounted
## Finds what Godot's importer made of a name in the file.

# The importer loops a clip whose name ends in one of these, before any digits, and drops it.
static var _loop_ending := RegEx.create_from_string("(?i)[-_](loop_mode|loop|cycle)(?=[0-9_ ]*$)")
static var _punctuation := RegEx.create_from_string("[\\s[:punct:]]")

var _imported: PackedStringArray
var _keys: PackedStringArray


func _init(imported: PackedStringArray) -> void:
	_imported = imported
	for name in imported:
		_keys.append(_key(name))


## Its place among the imported names, or -1. Punctuation may differ: `mixamorig:Hips` is imported
## as `mixamorig_Hips`.
func index_of(written: String) -> int:
	var exact := _imported.find(written.replace(":", "_"))
	return exact if exact >= 0 else _keys.find(_key(written))


## The imported name of a clip, or "".
func clip_named(written: String) -> String:
	for candidate: String in [written, _loop_ending.sub(written, "")]:
		var at := index_of(candidate)
		if at >= 0:
			return _imported[at]
	return ""


func _key(text: String) -> String:
	return _punctuation.sub(text, "", true)
