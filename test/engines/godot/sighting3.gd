extends SceneTree
# For Godot 3: prints the bones and the clips' lengths of the imported character.glb as JSON.


func _initialize() -> void:
	var seen := {"bones": [], "clips": {}}
	var scene: Node = load("res://character.glb").instance()
	look_at(scene, seen)
	print("measured ", JSON.print(seen))
	scene.free()
	quit()


func look_at(node: Node, seen: Dictionary) -> void:
	if node is Skeleton:
		for bone in node.get_bone_count():
			seen.bones.append(node.get_bone_name(bone))
	if node is AnimationPlayer:
		for clip in node.get_animation_list():
			seen.clips[clip] = node.get_animation(clip).length
	for child in node.get_children():
		look_at(child, seen)
