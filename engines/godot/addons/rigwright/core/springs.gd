extends RefCounted
## Hands the manifest's springs to SpringBoneSimulator3D, which shares VRM's figures.

const Manifest = preload("manifest.gd")
const Model = preload("model.gd")

## VRM's figures depend on the step, and are tuned for this many a second.
const TUNED_RATE = 60.0


## Returns null for a package without springs.
static func attach(model: Model) -> SpringBoneSimulator3D:
	var springs: Array = model.manifest.get("springs", [])
	if springs.is_empty():
		return null
	var simulator := SpringBoneSimulator3D.new()
	model.skeleton.modifier_callback_mode_process = (
		Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_PHYSICS
	)
	model.skeleton.add_child(simulator, true)
	var paths: Array[NodePath] = []
	for collider: Dictionary in model.manifest.get("colliders", []):
		paths.append(_add_capsule(simulator, model, collider))
	simulator.setting_count = springs.size()
	for at in springs.size():
		_set_chain(simulator, at, model, springs[at])
		var colliders: Array = springs[at].colliders
		simulator.set_enable_all_child_collisions(at, false)
		simulator.set_collision_count(at, colliders.size())
		for place in colliders.size():
			simulator.set_collision_path(at, place, paths[int(colliders[place])])
	return simulator


static func _add_capsule(simulator: Node, model: Model, collider: Dictionary) -> NodePath:
	var from := Manifest.vector(collider.from)
	var axis := Manifest.vector(collider.to) - from
	var capsule := SpringBoneCollisionCapsule3D.new()
	simulator.add_child(capsule, true)
	capsule.bone = model.bone(collider.bone)
	capsule.radius = collider.radius
	capsule.height = axis.length() + 2.0 * collider.radius
	capsule.position_offset = from + axis / 2.0
	capsule.rotation_offset = Quaternion(Vector3.UP, axis.normalized() if axis else Vector3.UP)
	return simulator.get_path_to(capsule)


static func _set_chain(
	simulator: SpringBoneSimulator3D, at: int, model: Model, spring: Dictionary
) -> void:
	var tuned_steps := TUNED_RATE / Engine.physics_ticks_per_second
	simulator.set_root_bone(at, model.bone(spring.bones[0]))
	simulator.set_end_bone(at, model.bone(spring.bones[-1]))
	simulator.set_stiffness(at, spring.stiffness * tuned_steps)
	simulator.set_gravity(at, spring.gravity * tuned_steps)
	simulator.set_drag(at, 1.0 - pow(maxf(0.0, 1.0 - spring.drag), tuned_steps))
	simulator.set_radius(at, spring.radius)
