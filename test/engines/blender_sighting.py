"""Runs inside Blender: imports a job's file with the default settings, and writes what it sees.

blender --background --python blender_sighting.py -- job.json sighting.json
"""

import base64
import json
import math
import sys
from pathlib import Path

import bpy
import numpy
from mathutils import Matrix

# Blender 3.4's importers use this alias, which Debian's NumPy no longer has.
numpy.bool = bool

# Blender has Z up and the front at -Y. A row vector times this has Y up and the front at +Z.
TO_Y_UP = numpy.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])
SOCKETS = {"baseColor": "Base Color", "normal": "Normal", "roughness": "Roughness"}


def packed(values):
    return base64.b64encode(numpy.asarray(values, dtype=numpy.float32).tobytes()).decode()


def rows(items, attribute, width, kind=numpy.float32):
    values = numpy.empty(width * len(items), dtype=kind)
    items.foreach_get(attribute, values)
    return values.reshape(-1, width)


def objects_of(kind):
    shapes = {bone.custom_shape for each in bpy.data.objects if each.pose for bone in each.pose.bones}
    return [each for each in bpy.data.objects if each.type == kind and each not in shapes]


def shapes_of(mesh):
    keys = mesh.data.shape_keys
    return keys.key_blocks[1:] if keys else []


def animated():
    return [each for each in [*bpy.data.objects, *bpy.data.shape_keys] if each.animation_data]


def gltf_clips():
    """That importer puts each clip's actions on tracks of the clip's name."""
    for owner in animated():
        for track in owner.animation_data.nla_tracks:
            yield track.name, owner, track.strips[0].action


def fbx_clips():
    """That importer calls an action "owner|take"."""
    owners = {owner.name: owner for owner in animated()}
    for action in bpy.data.actions:
        owner, take = action.name.split("|", 1)
        yield take, owners[owner], action


def load(file):
    """Returns the actions of each clip, with what they move."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    is_fbx = file.endswith(".fbx")
    (bpy.ops.import_scene.fbx if is_fbx else bpy.ops.import_scene.gltf)(filepath=file)
    clips = {}
    for name, owner, action in fbx_clips() if is_fbx else gltf_clips():
        clips.setdefault(name, []).append((owner, action))
    return clips


def frames_a_second():
    render = bpy.context.scene.render
    return render.fps / render.fps_base


def frame_span(actions):
    ranges = [action.frame_range for _, action in actions]
    return min(start for start, _ in ranges), max(end for _, end in ranges)


def stop_clips():
    for owner in animated():
        owner.animation_data.action = None
        owner.animation_data.use_nla = False
    for mesh in objects_of("MESH"):
        for shape in shapes_of(mesh):
            shape.value = 0


def show_rest(is_rest):
    for armature in objects_of("ARMATURE"):
        armature.data.pose_position = "REST" if is_rest else "POSE"


def clear_pose():
    for armature in objects_of("ARMATURE"):
        for bone in armature.pose.bones:
            bone.matrix_basis = Matrix()


def show(moment, clips):
    stop_clips()
    show_rest("clip" not in moment)
    for mesh in objects_of("MESH"):
        for shape in shapes_of(mesh):
            shape.value = moment.get("morphs", {}).get(shape.name, 0)
    actions = clips.get(moment.get("clip"), [])
    for owner, action in actions:
        owner.animation_data.action = action
    frame = frame_span(actions)[0] + moment["time"] * frames_a_second() if actions else 0
    bpy.context.scene.frame_set(math.floor(frame), subframe=frame % 1)


def skin_of(mesh):
    posed = mesh.evaluated_get(bpy.context.evaluated_depsgraph_get())
    world = numpy.array(posed.matrix_world)
    return packed((rows(posed.data.vertices, "co", 3) @ world[:3, :3].T + world[:3, 3]) @ TO_Y_UP)


def corners_of(mesh):
    data = mesh.data
    if hasattr(data, "calc_normals_split"):
        data.calc_normals_split()
    normals = rows(data.loops, "normal", 3) @ numpy.array(mesh.matrix_world)[:3, :3].T @ TO_Y_UP
    uvs = rows(data.uv_layers[0].data, "uv", 2) * [1, -1] + [0, 1] if data.uv_layers else []
    vertices = rows(data.loops, "vertex_index", 1, numpy.int32)
    return {"vertices": packed(vertices), "normals": packed(normals), "uvs": packed(uvs)}


def bones():
    for armature in objects_of("ARMATURE"):
        for bone in armature.data.bones:
            position = numpy.array(armature.matrix_world @ bone.head_local) @ TO_Y_UP
            yield {"name": bone.name, "parent": bone.parent and bone.parent.name, "position": position.tolist()}


def image_behind(socket):
    for link in socket.links:
        node = link.from_node
        images = [node.image] if node.type == "TEX_IMAGE" else map(image_behind, node.inputs)
        for image in filter(None, images):
            return image
    return None


def maps_of(material):
    """The size of each map. That of an image which Blender cannot find or decode is 0 by 0."""
    shaders = [node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED"]
    images = {role: image_behind(shader.inputs[name]) for shader in shaders for role, name in SOCKETS.items()}
    return {role: list(image.size) for role, image in images.items() if image}


def sight(file, moments):
    clips = load(file)
    meshes = objects_of("MESH")
    skins = []
    for moment in [{}, *moments]:
        # Blender leaves a bone without keys as it was. In glTF it is at rest, but an FBX's takes must key it.
        if not file.endswith(".fbx"):
            clear_pose()
        show(moment, clips)
        skins.append([skin_of(mesh) for mesh in meshes])
    show({}, clips)
    spans = {name: frame_span(actions) for name, actions in clips.items()}
    return {
        "bones": list(bones()),
        "clips": [
            {"name": name, "duration": (end - start) / frames_a_second()} for name, (start, end) in spans.items()
        ],
        "maps": {material.name: maps_of(material) for material in bpy.data.materials if material.node_tree},
        "meshes": [
            {
                "name": mesh.name,
                "morphs": [shape.name for shape in shapes_of(mesh)],
                "skins": [skin[at] for skin in skins],
                "corners": corners_of(mesh),
            }
            for at, mesh in enumerate(meshes)
        ],
    }


if __name__ == "__main__":
    job, output = map(Path, sys.argv[-2:])
    output.write_text(json.dumps(sight(**json.loads(job.read_text()))))
