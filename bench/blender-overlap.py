"""Poses a character on evenly spaced frames of one clip and finds its self-overlaps, as an audit in Blender would.

    blender -b -P blender-overlap.py -- character.glb walk 60

Prints one line of JSON: {secondsAFrame}. Loading the file is not timed.
"""

import json
import sys
import time

import bmesh
import bpy
import numpy
from mathutils.bvhtree import BVHTree

# The glTF importer of Blender 3.4 needs this name, which NumPy 1.24 dropped.
if "bool" not in vars(numpy):
    numpy.bool = bool

WELD_DISTANCE = 1e-6  # metres


def welded_body():
    """All skinned parts as one mesh without seams, since faces that meet at a seam would count as overlaps."""
    parts = [item for item in bpy.data.objects if item.type == "MESH" and item.find_armature()]
    bpy.ops.object.select_all(action="DESELECT")
    for part in parts:
        part.select_set(True)
    body = bpy.context.view_layer.objects.active = parts[0]
    if len(parts) > 1:
        bpy.ops.object.join()
    mesh = bmesh.new()
    mesh.from_mesh(body.data)
    bmesh.ops.remove_doubles(mesh, verts=mesh.verts, dist=WELD_DISTANCE)
    mesh.to_mesh(body.data)
    return body


def main(path, clip, frames):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=path)
    body = welded_body()
    action = next(action for action in bpy.data.actions if action.name.startswith(clip))
    body.find_armature().animation_data.action = action
    start = time.perf_counter()
    for frame in numpy.linspace(*action.frame_range, int(frames)):
        bpy.context.scene.frame_set(int(frame), subframe=frame % 1)
        tree = BVHTree.FromObject(body, bpy.context.evaluated_depsgraph_get())
        tree.overlap(tree)
    seconds = time.perf_counter() - start
    print(json.dumps({"secondsAFrame": seconds / int(frames)}))


main(*sys.argv[sys.argv.index("--") + 1 :])
