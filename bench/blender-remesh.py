"""Times Blender's voxel remesh, collapse decimation and Smart UV Project on one GLB, and prints them as JSON.

blender -b -P blender-remesh.py -- <mesh.glb> <cell in metres> <triangles>
"""

import json
import sys
import time

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's importer still uses this name.

path, cell, triangles = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=path)
body = next(item for item in bpy.data.objects if item.type == "MESH")
bpy.context.view_layer.objects.active = body
body.select_set(True)


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def apply(kind, **settings):
    modifier = body.modifiers.new(kind, kind)
    for name, value in settings.items():
        setattr(modifier, name, value)
    bpy.ops.object.modifier_apply(modifier=modifier.name)


def unwrap():
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.uv.smart_project(island_margin=0.002)
    bpy.ops.object.mode_set(mode="OBJECT")


report = {"solidify": seconds(lambda: apply("REMESH", mode="VOXEL", voxel_size=float(cell)))}
ratio = int(triangles) / (2 * len(body.data.polygons))
report["decimate"] = seconds(lambda: apply("DECIMATE", ratio=ratio, use_collapse_triangulate=True))
report["unwrap"] = seconds(unwrap)
print(json.dumps(report))
