extends RefCounted
## Clips that play together, and the cross-fades between them.
## Goals are dictionaries from a play to the weight that it should have.

const Play = preload("play.gd")

var weights: Dictionary[Play, float] = {}


## Gives `share` of the weight to a play, if there is one, and the rest to the goals.
static func over(goals: Dictionary, play: Play, share: float) -> Dictionary:
	if not play:
		return goals
	var mixed := {}
	for other: Play in goals:
		mixed[other] = goals[other] * (1.0 - share)
	mixed[play] = share
	return mixed


func tick(delta: float) -> void:
	for play in weights:
		play.time += play.rate * delta


## Moves every weight towards its goal. `most` is the share of a whole change of clip to make.
func fade(goals: Dictionary, most: float) -> void:
	for play: Play in goals:
		weights.get_or_add(play, 0.0)
	var gained := 0.0
	var lost := 0.0
	for play in weights:
		var gap: float = goals.get(play, 0.0) - weights[play]
		gained += maxf(gap, 0.0)
		lost += maxf(-gap, 0.0)
	var share := most / maxf(most, maxf(gained, lost))
	for play: Play in weights.keys():
		weights[play] = lerpf(weights[play], goals.get(play, 0.0), share)
		if is_zero_approx(weights[play]):
			weights.erase(play)


## From the heaviest.
func plays() -> Array[Play]:
	var sorted: Array[Play] = weights.keys()
	sorted.sort_custom(func(a: Play, b: Play) -> bool: return weights[a] > weights[b])
	return sorted
