extends RefCounted
## Prints a line for each check, and counts the failures.
## A script that breaks only returns to its caller, so the report listens for errors too.

var _failures := 0
var _errors := ErrorCount.new()


class ErrorCount:
	extends Logger

	var count := 0

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		_code: String,
		_rationale: String,
		_editor_notify: bool,
		error_type: int,
		_script_backtraces: Array[ScriptBacktrace]
	) -> void:
		if error_type != ERROR_TYPE_WARNING:
			count += 1


func _init() -> void:
	OS.add_logger(_errors)


func add(subject: String, passes: bool, finding: String) -> void:
	print("%-4s  %s: %s" % ["ok" if passes else "FAIL", subject, finding])
	if not passes:
		_failures += 1


## Returns whether everything passed.
func conclude() -> bool:
	OS.remove_logger(_errors)
	if _errors.count and not _failures:
		add("errors", false, "Godot reported %d, above" % _errors.count)
	print("Failed checks: %d" % _failures if _failures else "Every check passed")
	return _failures == 0
