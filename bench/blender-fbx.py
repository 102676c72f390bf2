"""Times Blender's export of a GLB as an FBX with every clip and embedded maps, and prints that as JSON.

blender -b -P blender-fbx.py -- character.glb out.fbx
"""

import json
import sys
import time

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's importer still uses this name.

source, output = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.context.scene.render.fps = 30
bpy.ops.import_scene.gltf(filepath=source)

start = time.perf_counter()
# Each clip is both an action and a strip, and by default would be written twice.
bpy.ops.export_scene.fbx(filepath=output, path_mode="COPY", embed_textures=True, bake_anim_use_nla_strips=False)
print(json.dumps({"seconds": time.perf_counter() - start}))
