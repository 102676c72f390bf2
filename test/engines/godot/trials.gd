extends SceneTree
## Puts characters through the trials that are named, and prints what each measured as JSON.

const Soles = preload("res://addons/rigwright/check/soles.gd")
const Model = preload("res://addons/rigwright/core/model.gd")
const AHEAD = Vector3.MODEL_FRONT

var world: Node3D
var character: RigwrightCharacter
var model: Model
## The heaviest clip whenever that changed.
var shown: Array[String]


## As a game would write one, with no call to `super`.
class Follower:
	extends RigwrightCharacter

	var pace: float

	func _ready() -> void:
		pace = get_gaits().walk

	func _physics_process(_delta: float) -> void:
		wanted_velocity = pace * AHEAD


func _initialize() -> void:
	await physics_frame
	for trial in OS.get_cmdline_user_args():
		world = Node3D.new()
		root.add_child(world)
		add_box(Vector3(400, 1, 400), Vector3(0, -0.5, 0))
		print("measured ", JSON.stringify(await call(trial)))
		world.free()
	quit()


func add_box(size: Vector3, center: Vector3, pitch := 0.0) -> void:
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = size
	var box := StaticBody3D.new()
	box.add_child(shape)
	box.transform = Transform3D(Basis(Vector3.LEFT, pitch), center)
	world.add_child(box)


func spawn(folder: String, made := RigwrightCharacter.new(), manifest := "") -> void:
	var scene: Node3D = load("res://%s/character.glb" % folder).instantiate()
	character = made
	if manifest:
		character.manifest = load("res://manifests/%s.json" % manifest)
	character.add_child(scene)
	world.add_child(character)
	shown = []
	if not character.get_problem():
		model = Model.new(scene, character.manifest.data)


## Returns what `probe` gave after each step.
func run(seconds: float, probe := func() -> int: return 0) -> Array:
	var readings := []
	for step in roundi(seconds * Engine.physics_ticks_per_second):
		await physics_frame
		readings.append(probe.call())
		if shown.is_empty() or shown[-1] != character.get_clips()[0].name:
			shown.append(character.get_clips()[0].name)
	return readings


func place_of(role: String) -> Vector3:
	var bone := model.bone(model.manifest.bones[role])
	return model.skeleton.global_transform * model.skeleton.get_bone_global_pose(bone).origin


func slip_at(wanted: Vector3) -> float:
	var soles := Soles.new(character, model)
	character.wanted_velocity = wanted
	await run(1.0)
	soles.start()
	await run(1.0, soles.follow.bind(wanted.length() / Engine.physics_ticks_per_second))
	return soles.slip()


func morph(name: String) -> float:
	for mesh in model.meshes:
		if mesh.find_blend_shape_by_name(name) >= 0:
			return mesh.get_blend_shape_value(mesh.find_blend_shape_by_name(name))
	return NAN


func state() -> String:
	return RigwrightCharacter.State.find_key(character.get_state())


func ladder() -> Dictionary:
	spawn("humanoid")
	var gaits := character.get_gaits()
	var border := sqrt(gaits.walk * gaits.jog)
	var at_border := []
	var gaps := []
	for share: float in [1.0, 1.2, 1.0, 0.8]:
		character.wanted_velocity = share * border * AHEAD
		gaps += await run(1.0, phase_gap)
		at_border.append(shown[-1])
	return {"atBorder": at_border, "gaps": gaps.filter(is_finite)}


## While walk and jog are blended: how far apart they are, in strides from the left foot's mid-stance.
func phase_gap() -> float:
	var phases := []
	for playing in character.get_clips():
		for clip: Dictionary in model.manifest.clips:
			if clip.name == playing.name and clip.name in ["walk", "jog"]:
				var stance: Array = clip.contacts[0][0]
				phases.append(playing.time / clip.duration - (stance[0] + stance[1]) / 2.0)
	return absf(wrapf(phases[0] - phases[1], -0.5, 0.5)) if phases.size() == 2 else NAN


func directions() -> Dictionary:
	spawn("humanoid")
	character.wanted_facing = AHEAD
	var slips := {}
	for wanted: Vector3 in [Vector3(0.5, 0, 0), Vector3(0, 0, -0.7), Vector3(0, 0, 1.55)]:
		var slip := await slip_at(wanted)
		slips[shown[-1]] = slip
	character.crouching = true
	var crouched := await slip_at(0.5 * AHEAD)
	slips[shown[-1]] = crouched
	return slips


func scaled() -> Dictionary:
	var giant := RigwrightCharacter.new()
	giant.scale = 2.0 * Vector3.ONE
	spawn("humanoid", giant)
	var walk := character.get_gaits().walk as float
	return {"walk": walk, "slip": await slip_at(walk * AHEAD)}


func wall() -> Dictionary:
	add_box(Vector3(4, 4, 1), Vector3(0, 2, 2.5))
	spawn("humanoid", Follower.new())
	await run(3.5)
	return {"gap": 2.0 - character.position.z, "shown": shown}


func turn() -> Dictionary:
	spawn("humanoid")
	character.wanted_facing = Vector3.MODEL_LEFT
	await run(2.0)
	var faced := character.rotation_degrees.y
	character.wanted_facing = Vector3.ZERO
	character.play("turn_right")
	await run(1.5)
	return {"degrees": [faced, character.rotation_degrees.y], "shown": shown}


func tunnel() -> Dictionary:
	spawn("humanoid")
	add_box(Vector3(4, 1, 1), Vector3(0, 0.93 * model.manifest.height + 0.5, 1))
	character.wanted_velocity = AHEAD
	await run(1.0)
	var upright := character.position.z
	character.crouching = true
	await run(1.0)
	character.crouching = false
	await run(0.3)
	var inside := shown[-1]
	await run(2.0)
	return {"upright": upright, "inside": inside, "after": shown[-1]}


func leap() -> Dictionary:
	spawn("humanoid")
	await run(0.2)
	character.jump()
	var heights := await run(2.0, func() -> float: return character.position.y)
	character.teleport(Vector3(0, 4, 0))
	await run(2.0)
	return {"top": heights.max(), "shown": shown, "state": state()}


func slope() -> Dictionary:
	add_box(Vector3(4, 0.01, 20), Vector3(0, 0, 1), deg_to_rad(15.0))
	spawn("quadruped")
	character.wanted_velocity = AHEAD
	await run(3.0)
	return {"degrees": rad_to_deg(asin(model.scene.global_basis.z.y))}


func action() -> Dictionary:
	spawn("humanoid")
	var finished := []
	character.action_finished.connect(finished.append)
	var hand := func() -> float: return maxf(place_of("rightHand").y, place_of("leftHand").y)
	var hanging: float = (await run(0.1, hand)).max()
	character.play("wave")
	var slip := await slip_at(0.9 * AHEAD)
	var raised: float = hand.call() - hanging
	await run(1.5)
	return {"raised": raised, "slip": slip, "finished": finished, "after": hand.call() - hanging}


func maw() -> Dictionary:
	spawn("quadruped")
	var jaw := model.bone(model.manifest.bones.jaw)
	var shut := model.skeleton.get_bone_pose_rotation(jaw)
	var gape := func() -> float:
		return rad_to_deg(shut.angle_to(model.skeleton.get_bone_pose_rotation(jaw)))
	character.play("gape")
	character.wanted_velocity = AHEAD
	var clip := model.player.get_animation("gape")
	var track := clip.find_track(model.bone_track(jaw), Animation.TYPE_ROTATION_3D)
	var own := rad_to_deg(shut.angle_to(clip.rotation_track_interpolate(track, clip.length / 2.0)))
	return {"degrees": (await run(1.2, gape)).max(), "own": own}


func face() -> Dictionary:
	spawn("humanoid")
	character.set_expression("smile", 0.7)
	var lids := await run(6.5, morph.bind("eyeBlinkLeft"))
	var mended: String = model.manifest.correctives[0].morph
	character.wanted_velocity = 9.0 * AHEAD
	var weights := await run(1.0, morph.bind(mended))
	return {"smile": morph("smile"), "lids": [lids.min(), lids.max()], "corrective": weights.max()}


## Springs act only while the skeleton updates, so the tip is read then.
func hair() -> Dictionary:
	spawn("humanoid")
	var chain: Dictionary = model.manifest.springs[0]
	var collider: Dictionary = model.manifest.colliders[chain.colliders[0]]
	var tips := []
	var read := func() -> void:
		var head := model.skeleton.get_bone_global_pose(model.bone(collider.bone))
		tips.append(model.skeleton.get_bone_global_pose(model.bone(chain.bones[-1])).origin * head)
	model.skeleton.skeleton_updated.connect(read)
	await run(1.0)
	var hanging: Vector3 = tips[-1]
	character.wanted_facing = AHEAD
	character.wanted_velocity = -9.0 * AHEAD
	await run(1.5)
	var ends := [collider.from, collider.to].map(Model.Manifest.vector)
	var gap := func(tip: Vector3) -> float:
		var nearest := Geometry3D.get_closest_point_to_segment(tip, ends[0], ends[1])
		return tip.distance_to(nearest) - collider.radius
	var least: float = tips.map(gap).min()
	character.wanted_velocity = 9.0 * AHEAD
	await run(1.5)
	return {"trail": hanging.z - tips[-1].z, "gap": least}


func keys() -> Dictionary:
	var played := RigwrightCharacter.new()
	played.add_child(RigwrightPlayerInput.new())
	spawn("humanoid", played)
	for key: Key in [KEY_D, KEY_SHIFT]:
		var press := InputEventKey.new()
		press.physical_keycode = key
		press.pressed = true
		Input.parse_input_event(press)
	await run(1.5)
	return {"clip": shown[-1], "x": character.velocity.x}


func flight() -> Dictionary:
	spawn("quadruped", RigwrightCharacter.new(), "winged")
	character.flying = true
	character.wanted_velocity = Vector3(0, 2, 4)
	await run(4.0)
	var aloft := {"state": state(), "y": character.position.y}
	character.wanted_velocity = Vector3(0, -1, 5)
	await run(2.0)
	character.flying = false
	character.wanted_velocity = Vector3.ZERO
	await run(6.0)
	return {"aloft": aloft, "shown": shown, "state": state(), "y": character.position.y}


func swim() -> Dictionary:
	spawn("quadruped", RigwrightCharacter.new(), "finned")
	character.wanted_velocity = Vector3(0, 0.4, 0.4)
	await run(2.0)
	var degrees := rad_to_deg(asin(model.scene.global_basis.z.y))
	return {"state": state(), "degrees": degrees, "rising": character.velocity.y}


## The bones of Godot's humanoid that a targeted skeleton lacks, or has under the wrong parent.
func profile() -> Array:
	spawn("targeted")
	var humanoid := SkeletonProfileHumanoid.new()
	var misplaced := []
	for at in humanoid.bone_size:
		var bone := model.skeleton.find_bone(humanoid.get_bone_name(at))
		var parent := model.skeleton.find_bone(humanoid.get_bone_parent(at))
		if bone < 0 or (parent >= 0 and not model.is_under(bone, parent)):
			misplaced.append(humanoid.get_bone_name(at))
	return misplaced


func problems() -> Dictionary:
	var found := {}
	for manifest: String in ["newer", "damaged", "foreign", "clipless", "windows"]:
		spawn("quadruped", RigwrightCharacter.new(), manifest)
		found[manifest] = character.get_problem()
	character.play("waltz")
	var empty := RigwrightCharacter.new()
	world.add_child(empty)
	found.empty = empty.get_problem()
	var stray := RigwrightCharacter.new()
	stray.add_child(load("res://quadruped/character.glb").instantiate())
	stray.get_child(0).scene_file_path = "res://elsewhere/character.glb"
	world.add_child(stray)
	found.missing = stray.get_problem()
	return found
