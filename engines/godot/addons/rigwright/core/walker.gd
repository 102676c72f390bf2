extends RefCounted
## A body on the ground, and in the air between one footing and the next.

const Body = preload("body.gd")
const Jumps = preload("jumps.gd")
const Ladder = preload("ladder.gd")
const Play = preload("play.gd")
const Stride = preload("stride.gd")
const Turns = preload("turns.gd")

## The share of its acceleration and turning that a body keeps in the air.
const AIR_CONTROL = 0.4
## The share of their rate at which the legs go on striding in the air.
const AIR_STRIDE = 0.3
## Seconds for which a lost footing still counts, and for which a wish to jump is remembered.
const GRACE = 0.12
## The share of the balancing angle by which a body leans into a turn, and the most.
const LEAN_SHARE = 0.3
const STEEPEST_LEAN = deg_to_rad(14.0)
## A crouching body keeps its upright gait while it goes this many times its crouched top speed.
const TOO_FAST_TO_CROUCH = 1.05

var jumps: Jumps
var idle: Play

var _body: Body
var _stride: Stride
var _turns: Turns
var _crouching: Play
## Seconds left: of its footing, of a wish to jump, and of a crouch before the push.
var _footing := GRACE
var _wish := 0.0
var _wind_up := INF


func _init(body: Body, stride: Stride) -> void:
	_body = body
	_stride = stride
	_turns = Turns.new(body)
	jumps = Jumps.new(body)
	idle = body.loop_of(["idle"])
	_crouching = body.loop_of(["crouch_idle", "crouch", "idle"])


func is_grounded() -> bool:
	return _footing > 0.0


## Metres a second for the stride clock.
func pace() -> float:
	return _ground_travel().length() * (1.0 if is_grounded() else AIR_STRIDE)


func jump() -> void:
	if _body.manifest.legs > 0:
		_wish = GRACE


## Forgets any jump or turn, and stands.
func reset() -> void:
	_footing = GRACE
	_wish = 0.0
	_wind_up = INF
	jumps.cancel()
	_turns.stop()


func ladder() -> Ladder:
	return _stride.crouched if _body.crouches and _stride.crouched.rungs else _stride.ahead


## Moves the body by one step, and returns the clips that it should show.
func step() -> Dictionary:
	_body.node.motion_mode = CharacterBody3D.MOTION_MODE_GROUNDED
	_steer()
	_push()
	_travel()
	_tilt()
	var own := _ground_travel().rotated(Vector3.UP, -_body.heading())
	var gaits := ladder() if own.length() <= ladder().top * TOO_FAST_TO_CROUCH else _stride.ahead
	var goals := _stride.goals(own, _crouching if _body.crouches else idle, gaits)
	return jumps.over(_turns.over(goals), _stride.share)


func _ground_travel() -> Vector3:
	var flat := Body.level(_body.travel)
	if not _body.node.is_on_floor():
		return flat
	var normal := _body.node.get_floor_normal()
	return flat + Vector3.DOWN * flat.dot(normal) / normal.y


func _top_speed() -> float:
	var creeps := _body.crouches and ladder() == _stride.ahead and ladder().top > 0.0
	return ladder().rungs[0].play.speed if creeps else ladder().top


func _steer() -> void:
	var control := 1.0 if is_grounded() else AIR_CONTROL
	var wanted := Body.level(_body.wanted).limit_length(_top_speed())
	var is_still := wanted.is_zero_approx()
	var may_face := is_still or (_stride.can_strafe and not _body.crouches)
	var faces := may_face and not is_nan(_body.facing)
	if faces and is_still and is_grounded() and _stride.share == 0.0 and not _body.crouches:
		_turns.step(_stride.turn_rate)
	else:
		_turns.stop()
		if faces:
			_body.turn_towards(_body.facing, control * _stride.turn_rate)
	var rising := _body.node.velocity.y * Vector3.UP
	if faces and not is_still:
		var way := wanted.normalized().rotated(Vector3.UP, -_body.heading())
		var limited := wanted.limit_length(_stride.top_speed(way))
		_body.accelerate(limited + rising, control * _stride.acceleration)
	else:
		_body.steer(wanted + rising, control * _stride.acceleration, control * _stride.turn_rate)


## A body that is moving leaves at once, for its feet would slide in a crouch.
func _push() -> void:
	if _wish > 0.0 and is_grounded() and is_inf(_wind_up):
		jumps.cancel()
		_wind_up = jumps.wind_up() if _stride.share < 1.0 and _body.node.is_on_floor() else 0.0
	_wish -= _body.delta
	_wind_up -= _body.delta
	if _wind_up <= 0.0:
		_body.node.velocity.y = _launch_speed()
		_footing = 0.0
		_wish = 0.0
		_wind_up = INF


func _launch_speed() -> float:
	return sqrt(2.0 * _body.node.get_gravity().length() * _body.jump_height)


## Half of the step's gravity comes before the move and half after, which keeps the arc exact.
func _travel() -> void:
	var node := _body.node
	var pull := node.get_gravity() * _body.delta / 2.0
	if not (node.is_on_floor() and is_grounded()):
		node.velocity += pull
	_body.move()
	if node.is_on_floor():
		if not is_grounded():
			jumps.land()
		_footing = GRACE
		return
	node.velocity += pull
	_footing -= _body.delta
	if not is_grounded():
		jumps.fly(node.velocity.y / _launch_speed() if _launch_speed() > 0.0 else 0.0)


## Two legs stand upright on a slope. Four pitch with it, and any other number roll with it too.
func _tilt() -> void:
	var legs: int = _body.manifest.legs
	var lean := STEEPEST_LEAN * tanh(LEAN_SHARE * _body.bank() / STEEPEST_LEAN) if legs else 0.0
	if legs == 2 or not _body.node.is_on_floor():
		_body.tilt_towards(0.0, lean)
		return
	var normal := _body.node.get_floor_normal().rotated(Vector3.UP, -_body.heading())
	_body.tilt_towards(atan2(-normal.z, normal.y), lean if legs == 4 else asin(normal.x))
