@tool
extends EditorPlugin
## Lists the add-on in the project's settings. Its nodes register themselves by `class_name`.
